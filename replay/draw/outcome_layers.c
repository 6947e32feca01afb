#include "replay/draw/outcome_layers.h"

#include "replay/draw/actors.h"
#include "replay/draw/grid.h"
#include "replay/draw/marks.h"
#include "replay/draw/plan_layers.h"

#include <stdlib.h>

enum { OTHERS_TRAIL_TICKS = 30 };

static const double NAMED_START_DISTANCE = 4;
static const double NEAREST_RADIUS = 0.3;
static const double TELEPORT_DISTANCE = 5; /* in one tick */

bool has_motion(const scene *source, const layer *self)
{
    (void)self;
    return source->recording->last_tick > 0 && source->recording->actors.count > 0;
}

static void draw_others_trails(const render_pass *pass, color hue)
{
    size_t count = pass->recording->actors.count;
    nav_vec3 *later = allocate(count, sizeof *later);
    uint32_t now = pass->view->tick;
    for (uint32_t age = 0; age <= OTHERS_TRAIL_TICKS && age <= now; age += 2) {
        const replay_state *states = player_frame(pass->scene->playback, now - age).states;
        for (size_t actor = 0; actor < count; actor++) {
            nav_vec3 at = states[actor].body.position;
            double step = nav_distance(at, later[actor]);
            if (age > 0 && (int32_t)actor != pass->view->agent && !pass->states[actor].absent &&
                step > 0 && step < TELEPORT_DISTANCE)
                mark_line(pass, at, later[actor], (mark_style){hue, 1.5, .subtle = true});
            later[actor] = at;
        }
    }
    free(later);
}

void draw_trails(render_pass *pass, const layer *self)
{
    if (pass->recording->actors.count > 1)
        draw_others_trails(pass, self->color);
    const history *past = &pass->scene->past;
    const history_sample *samples = past->samples.items;
    for (size_t i = 1; i < past->samples.count && i * past->stride <= pass->view->tick; i++) {
        double step = nav_distance(samples[i - 1].position, samples[i].position);
        if (step > 0 && step < TELEPORT_DISTANCE * past->stride && !samples[i].absent)
            mark_line(pass, samples[i - 1].position, samples[i].position,
                      (mark_style){self->color, .width = 2});
    }
    if (past->samples.count &&
        nav_distance(samples[0].position, pass->states[past->actor].body.position) >
            NAMED_START_DISTANCE)
        mark_label(pass, box_grown((nav_box){samples[0].position, samples[0].position}, 0.1),
                   self->color, "start");
}

bool has_failed_move(const scene *source, const layer *self)
{
    (void)self;
    for (size_t i = 0; i < source->incidents.count; i++)
        if (source->incidents.items[i].move.kind != NAV_MOVE_NONE)
            return true;
    return false;
}

void draw_failed_move(render_pass *pass, const layer *self)
{
    const incident *ongoing = pass->ongoing;
    if (!ongoing || ongoing->move.kind == NAV_MOVE_NONE)
        return;
    nav_vec3 points[ARC_POINTS];
    size_t count = move_polyline(ongoing->from.position, ongoing->move, points);
    const replay_actor *actor = &pass->recording->actors.items[ongoing->actor];
    nav_vec3 end = ongoing->move.to.position;
    nav_box ghost =
        replay_actor_box(actor, replay_pose_at(pass->world, actor, end, REPLAY_ROUNDING), end);
    actor_outline(pass, ongoing->actor, ghost, (mark_style){self->color, 1.2, .dashed = true});
    mark_arrow(pass, points, count, (mark_style){self->color, 4, .outlined = true, .on_top = true});
    char *words = text_format("planned %s", nav_move_name(ongoing->move.kind));
    mark_label(pass, ghost, self->color, words);
    free(words);
}

/* A jam has a layer of its own. */
static bool names_a_shape(const incident *failure)
{
    return failure->hit.kind != NAV_HIT_NOTHING && failure->cause != CAUSE_JAM;
}

bool has_blocker(const scene *source, const layer *self)
{
    (void)self;
    for (size_t i = 0; i < source->incidents.count; i++)
        if (names_a_shape(&source->incidents.items[i]) ||
            source->incidents.items[i].impasse.has_places)
            return true;
    return false;
}

static void draw_shape_at_fault(render_pass *pass, const layer *self, const incident *ongoing)
{
    nav_box box = ongoing->hit.box;
    if (ongoing->hit.kind == NAV_HIT_WALL) {
        box = box_moved((nav_box){{0, 0, 0}, {1, GRID_WALL_HEIGHT, 1}},
                        cell_corner(ongoing->hit.cell));
    }
    mark_style rim = {self->color, 3, .on_top = true};
    if (ongoing->hit.kind == NAV_HIT_THREAT) {
        mark_ring(pass, box_centre(box), (box.max.x - box.min.x) / 2, rim);
    } else {
        mark_box(pass, box, (paint){self->color, .transparency = 0.4});
        mark_outline(pass, box, rim);
    }
    text words = {0};
    if (ongoing->hit.kind == NAV_HIT_BLOCK)
        text_add(&words, nav_world_block_def(pass->world, ongoing->hit.block).name);
    else
        explain_hit(pass->recording, &ongoing->hit, &words);
    text_add(&words, ongoing->cause == CAUSE_HARM ? ": harmful" : ": in the way");
    mark_label(pass, box, self->color, text_string(&words));
    free(words.bytes);
}

static void draw_impasse(render_pass *pass, const layer *self, const incident *told)
{
    const replay_impasse *shown = &told->impasse;
    nav_box spot = box_grown((nav_box){shown->nearest, shown->nearest}, NEAREST_RADIUS);
    mark_line(pass, shown->nearest, shown->goal,
              (mark_style){HUE_YELLOW, 1.5, .dashed = true, .on_top = true});
    mark_ring(pass, shown->nearest, NEAREST_RADIUS,
              (mark_style){HUE_YELLOW, 3, .outlined = true, .on_top = true});
    if (told->actor == REPLAY_NO_ACTOR) /* an agent's goal has a layer of its own */
        mark_label(pass, (nav_box){shown->goal, shown->goal}, HUE_GREEN, "goal");
    mark_label(pass, spot, HUE_YELLOW, "nearest it can get");
    if (nav_distance(shown->from, shown->to) > 0)
        mark_arrow(pass, (nav_vec3[]){shown->from, shown->to}, 2,
                   (mark_style){self->color, 4, .outlined = true, .on_top = true});
}

void draw_blocker(render_pass *pass, const layer *self)
{
    const replay_impasse *barred = pass_impasse(pass);
    const incident *told = barred ? pass->headline : pass->ongoing;
    if (told && names_a_shape(told))
        draw_shape_at_fault(pass, self, told);
    if (told && barred)
        draw_impasse(pass, self, told);
}
