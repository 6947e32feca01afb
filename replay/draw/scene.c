#include "replay/draw/cutaway.h"
#include "replay/draw/grid.h"
#include "replay/draw/layers.h"
#include "replay/draw/marks.h"
#include "replay/draw/panels.h"
#include "replay/draw/surfaces.h"

#include <stdlib.h>
#include <string.h>

enum { HISTORY_LIMIT = 1 << 16, FOLLOW_SMOOTHING = 6, FINE_PIXEL_LIMIT = 2560 * 1600 };

static const double INCIDENT_LEAD_SECONDS = 0.3;
static const double PICK_DEPTH = 1024;
static const double PICK_WIDTH = 12; /* the least for an actor, in units of the interface */

scene *scene_create(const replay *recording)
{
    scene *self = allocate(1, sizeof *self);
    self->recording = recording;
    self->playback = player_create(recording);
    self->incidents = explain_incidents(recording);
    self->states = allocate(recording->actors.count + 1, sizeof *self->states);
    self->past.actor = REPLAY_NO_ACTOR;
    self->floor = floor_plan_make(recording);
    const nav_world *world = player_world(self->playback, 0);
    self->edit_count = player_edit_count(self->playback);
    if (nav_world_kind_of(world) == NAV_WORLD_BLOCKS)
        self->land = scenery_create(world);
    return self;
}

void scene_destroy(scene *self)
{
    canvas_free(&self->fine);
    font_set_free(&self->fonts);
    texture_cache_free(&self->patterns);
    scenery_destroy(self->land);
    floor_plan_free(&self->floor);
    free(self->past.samples.items);
    free(self->states);
    free(self->incidents.items);
    player_destroy(self->playback);
    free(self);
}

const replay *scene_replay(const scene *self)
{
    return self->recording;
}

bool scene_has_incident(const scene *self)
{
    return self->incidents.count > 0;
}

/* ---- Bringing the caches up to date ---------------------------------------------------------- */

static void note_status(scene *self, uint32_t tick)
{
    history *past = &self->past;
    nav_status status = player_frame(self->playback, tick).states[past->actor].agent.status;
    if (status != past->last_status)
        past->last_status_tick = tick;
    past->last_status = status;
}

static void update_history(scene *self, int32_t actor)
{
    history *past = &self->past;
    if (past->actor == actor)
        return;
    free(past->samples.items);
    const replay *recording = self->recording;
    *past = (history){.actor = actor, .stride = recording->last_tick / HISTORY_LIMIT + 1};
    for (uint64_t tick = 0; actor != REPLAY_NO_ACTOR && tick <= recording->last_tick;
         tick += past->stride) {
        const replay_state *state = &player_frame(self->playback, (uint32_t)tick).states[actor];
        nav_vec3 position = state->body.position;
        nav_vec3 before = tick ? past->samples.items[past->samples.count - 1].position : position;
        double speed = hypot(position.x - before.x, position.z - before.z) * recording->tick_rate /
                       past->stride;
        *LIST_ADD(&past->samples) =
            (history_sample){position, speed, state->agent.status, state->absent};
        past->top_speed = fmax(past->top_speed, speed);
        note_status(self, (uint32_t)tick);
    }
    if (actor != REPLAY_NO_ACTOR)
        note_status(self, recording->last_tick);
}

static const nav_world *update_world(scene *self, uint32_t tick)
{
    const nav_world *world = player_world(self->playback, tick);
    size_t now = player_edit_count(self->playback), before = self->edit_count;
    size_t first = now < before ? now : before, end = now < before ? before : now;
    const replay_edit *edits = self->recording->edits.items;
    for (size_t i = first; self->land && i < end; i++)
        scenery_touch(self->land, edits[i].from, edits[i].to);
    self->edit_count = now;
    return world;
}

/* ---- Shots ----------------------------------------------------------------------------------- */

static bool is_happening(const replay *recording, const incident *ongoing, uint32_t tick)
{
    return tick + INCIDENT_LEAD_SECONDS * recording->tick_rate >= ongoing->tick &&
           (!ongoing->recovered || tick <= ongoing->end_tick);
}

const incident *scene_worst_incident(const scene *self, int32_t actor)
{
    for (size_t i = 0; i < self->incidents.count; i++)
        if (self->incidents.items[i].actor == actor)
            return &self->incidents.items[i];
    return NULL;
}

static const incident *happening_to(const scene *self, int32_t actor, uint32_t tick)
{
    for (size_t i = 0; actor != REPLAY_NO_ACTOR && i < self->incidents.count; i++) {
        const incident *ongoing = &self->incidents.items[i];
        if (ongoing->actor == actor && is_happening(self->recording, ongoing, tick))
            return ongoing;
    }
    return NULL;
}

/* The worst that concerns the agent or the whole run. Of its own, one that is happening comes
 * first. */
static const incident *choose_headline(const scene *self, int32_t agent, const incident *ongoing)
{
    const incident *own = scene_worst_incident(self, agent);
    const incident *general = scene_worst_incident(self, REPLAY_NO_ACTOR);
    if (general && (!own || general < own))
        return general;
    return ongoing ? ongoing : own;
}

/* An average over nearby ticks, so that the camera does not bob with every jump. */
static nav_vec3 followed_point(const scene *self, const view *seen)
{
    const history *past = &self->past;
    int64_t last = (int64_t)past->samples.count - 1, now = seen->tick / past->stride;
    nav_vec3 here = self->states[seen->agent].body.position, drift = {0};
    for (int64_t at = now - FOLLOW_SMOOTHING; at <= now + FOLLOW_SMOOTHING; at++) {
        nav_vec3 there = past->samples.items[at < 0 ? 0 : at > last ? last : at].position;
        if (nav_distance(here, there) < FOLLOW_SMOOTHING) /* not across a teleport */
            drift = vec3_add(drift, vec3_subtract(there, here));
    }
    return vec3_raised(vec3_add(here, vec3_scale(drift, 1.0 / (2 * FOLLOW_SMOOTHING + 1))),
                       self->recording->actors.items[seen->agent].size.y / 2);
}

void pass_begin(render_pass *pass, scene *self, const view *seen)
{
    font_set_scale(&self->fonts, seen->ui_scale);
    update_history(self, seen->agent);
    if (self->recording->actors.count)
        memcpy(self->states, player_frame(self->playback, seen->tick).states,
               self->recording->actors.count * sizeof *self->states);
    *pass = (render_pass){.scene = self,
                          .recording = self->recording,
                          .view = seen,
                          .world = update_world(self, seen->tick),
                          .states = self->states,
                          .ongoing = happening_to(self, seen->agent, seen->tick)};
    pass->headline = choose_headline(self, seen->agent, pass->ongoing);
    panels_lay_out(pass);

    camera_pose pose = seen->pose;
    if (seen->follows && seen->agent != REPLAY_NO_ACTOR)
        pose.target = followed_point(self, seen);
    if (seen->top_down)
        pose = (camera_pose){pose.target, 0, 90, pose.span};
    pass->eye = camera_at(pose, pass->panels.world);
}

int pass_pixels(const render_pass *pass, double length)
{
    return (int)lround(length * pass->view->ui_scale);
}

nav_box pass_actor_box(const render_pass *pass, int32_t actor)
{
    return replay_actor_box(&pass->recording->actors.items[actor], pass->states[actor].body.pose,
                            pass->states[actor].body.position);
}

const replay_impasse *pass_impasse(const render_pass *pass)
{
    const incident *told = pass->headline;
    if (!told || !told->impasse.has_places ||
        !is_happening(pass->recording, told, pass->view->tick))
        return NULL;
    /* A script may go on to another goal. */
    bool is_past = told->actor != REPLAY_NO_ACTOR && pass->view->tick > told->end_tick &&
                   pass->states[told->actor].agent.status != NAV_STATUS_UNREACHABLE;
    return is_past ? NULL : &told->impasse;
}

static bool looks_at_impasse(const render_pass *pass)
{
    return pass_impasse(pass) && (!pass->view->follows || pass->view->agent == REPLAY_NO_ACTOR);
}

nav_vec3 pass_subject_feet(const render_pass *pass)
{
    return looks_at_impasse(pass) ? pass_impasse(pass)->from
                                  : pass->states[pass->view->agent].body.position;
}

nav_box pass_subject_box(const render_pass *pass)
{
    static const replay_actor anybody = {.size = {0.5, 1, 0.5}};
    int32_t agent = pass->view->agent;
    if (!looks_at_impasse(pass))
        return pass_actor_box(pass, agent);
    const replay_actor *actor =
        agent == REPLAY_NO_ACTOR ? &anybody : &pass->recording->actors.items[agent];
    return replay_actor_box(actor, NAV_POSE_STANDING, pass_subject_feet(pass));
}

nav_box pass_world_bounds(const render_pass *pass)
{
    if (nav_world_surfaces(pass->world))
        return nav_world_bounds(pass->world);
    const nav_grid_def *grid = nav_world_grid(pass->world);
    return grid ? (nav_box){{0, 0, 0}, {grid->columns, 0, grid->rows}}
                : scenery_bounds(pass->scene->land);
}

bool pass_shows_ground(const render_pass *pass, nav_vec3 feet)
{
    return cut_effect_on(&pass->cut, nav_cell_at(vec3_raised(feet, -CUT_STUB_HEIGHT / 2)), true) ==
           CUT_NOT;
}

const replay_route *pass_route(const render_pass *pass)
{
    const view *seen = pass->view;
    return seen->agent == REPLAY_NO_ACTOR
               ? NULL
               : replay_route_at(pass->recording, seen->agent, seen->tick);
}

nav_vec3 pass_trip_sample(const render_pass *pass, size_t index)
{
    const replay_route *route = pass->view->still ? pass_route(pass) : NULL;
    nav_path path = route ? route->stages[NAV_STAGE_PATH] : (nav_path){0};
    if (path.count)
        return path.moves[index * (path.count - 1) / (TRIP_SAMPLES - 1)].to.position;
    const history *past = &pass->scene->past;
    return past->samples.items[index * (past->samples.count - 1) / (TRIP_SAMPLES - 1)].position;
}

/* ---- Drawing and picking --------------------------------------------------------------------- */

static void draw_world(render_pass *pass)
{
    scene *self = pass->scene;
    canvas_clear(pass->image, THEME_SKY_TOP, THEME_SKY_BOTTOM);
    texture_cache_zoom(&self->patterns, pass->eye.scale);
    if (self->land) {
        pass->cut = cutaway_choose(pass);
        scenery_draw(self->land, pass->image, &pass->eye, &pass->cut, &self->patterns);
    } else if (nav_world_surfaces(pass->world)) {
        surfaces_draw(pass);
    } else {
        grid_draw(nav_world_grid(pass->world), pass->image, &pass->eye, &self->patterns);
    }
}

void scene_draw(scene *self, const view *seen, canvas *image)
{
    render_pass pass;
    pass_begin(&pass, self, seen);
    pass.image = image;
    canvas_resize(image, seen->width, seen->height);
    canvas_clip(image, pass.panels.world);
    draw_world(&pass);
    layers_draw(&pass);
    mark_place_labels(&pass);
    canvas_unclip(image);
    panels_draw(&pass);
}

void scene_draw_finely(scene *self, const view *seen, canvas *image)
{
    if (seen->width * seen->height > FINE_PIXEL_LIMIT) {
        scene_draw(self, seen, image);
        return;
    }
    render_pass pass;
    pass_begin(&pass, self, seen);

    /* The world alone is drawn large and shrunk. Text is sharper when drawn at its own size. */
    view doubled = *seen;
    doubled.ui_scale *= 2;
    render_pass large = pass;
    rectangle area = pass.panels.world;
    large.view = &doubled;
    large.image = &self->fine;
    large.eye.scale *= 2;
    large.eye.centre_x *= 2;
    large.eye.centre_y *= 2;
    canvas_resize(large.image, 2 * seen->width, 2 * seen->height);
    canvas_fill(large.image, large.image->clip, THEME_PANEL, 1);
    canvas_clip(large.image, (rectangle){2 * area.x, 2 * area.y, 2 * area.width, 2 * area.height});
    draw_world(&large);
    layers_draw(&large);
    canvas_halve(large.image, image);

    pass.image = image;
    for (; pass.label_count < large.label_count; pass.label_count++) {
        label *each = &pass.labels[pass.label_count];
        *each = large.labels[pass.label_count];
        rectangle was = each->subject;
        each->subject = (rectangle){was.x / 2, was.y / 2, was.width / 2, was.height / 2};
    }
    canvas_clip(image, area);
    mark_place_labels(&pass);
    canvas_unclip(image);
    panels_draw(&pass);
}

camera scene_camera(scene *self, const view *seen)
{
    render_pass pass;
    pass_begin(&pass, self, seen);
    return pass.eye;
}

/* Hidden actors are drawn in outline, so they can be picked too. Agents come before the rest. */
static int32_t actor_at(const render_pass *pass, int x, int y)
{
    int32_t best = REPLAY_NO_ACTOR;
    double best_rank = INFINITY;
    for (int32_t actor = 0; actor < (int32_t)pass->recording->actors.count; actor++) {
        nav_box box = pass_actor_box(pass, actor);
        double slack = pass_pixels(pass, PICK_WIDTH) / pass->eye.scale - (box.max.x - box.min.x);
        replay_actor_kind kind = pass->recording->actors.items[actor].kind;
        if (pass->states[actor].absent || kind == REPLAY_ACTOR_THREAT ||
            !camera_sees_at(&pass->eye, box_grown(box, fmax(slack / 2, 0)), x + 0.5, y + 0.5))
            continue;
        screen_point centre = camera_project(&pass->eye, box_centre(box));
        double rank = hypot((double)centre.x - x, (double)centre.y - y) +
                      (kind == REPLAY_ACTOR_AGENT ? 0 : pass->view->width);
        if (rank < best_rank) {
            best = actor;
            best_rank = rank;
        }
    }
    return best;
}

static bool cell_at(const render_pass *pass, int x, int y, nav_cell *cell)
{
    const camera *eye = &pass->eye;
    if (!pass->scene->land)
        return nav_world_grid(pass->world) &&
               grid_pick(nav_world_grid(pass->world), eye, x + 0.5, y + 0.5, cell);
    nav_vec3 through = camera_unproject(eye, x + 0.5, y + 0.5);
    nav_vec3 reach = vec3_scale(eye->forward, PICK_DEPTH);
    world_cut cut = cutaway_choose(pass);
    return scenery_raycast(pass->scene->land, &cut, vec3_subtract(through, reach),
                           vec3_add(through, reach), SCENERY_ANYTHING, cell);
}

pick scene_pick(scene *self, const view *seen, int x, int y)
{
    render_pass pass;
    pass_begin(&pass, self, seen);
    pick found = panels_pick(&pass, x, y);
    if (found.kind != PICK_NOTHING)
        return found;
    found.index = actor_at(&pass, x, y);
    if (found.index != REPLAY_NO_ACTOR)
        found.kind = PICK_ACTOR;
    else if (cell_at(&pass, x, y, &found.cell))
        found.kind = PICK_CELL;
    return found;
}
