#include "replay/draw/layers.h"

#include "replay/draw/actors.h"
#include "replay/draw/graph_layers.h"
#include "replay/draw/grid.h"
#include "replay/draw/marks.h"
#include "replay/draw/strategy.h"

#include <stdlib.h>
#include <string.h>

enum { OTHERS_TRAIL_TICKS = 30, OTHERS_ROUTE_LIMIT = 16, NAMED_TARGET_LIMIT = 6 };

static const double NAMED_START_DISTANCE = 4;
static const double FLOW_ARROW_GAP = 18;   /* the least, in units of the interface */
static const double TELEPORT_DISTANCE = 5; /* in one tick */

/* ---- Views of the graph ---------------------------------------------------------------------- */

static bool has_stances(const scene *source, const layer *self)
{
    return replay_layer_of(source->recording, (replay_layer_kind)self->variant) != NULL;
}

static void draw_stances(shot *frame, const layer *self)
{
    const replay_layer *source =
        replay_layer_of(frame->recording, (replay_layer_kind)self->variant);
    for (uint32_t i = 0; i < source->stance_count; i++) {
        nav_vec3 at = source->stances[i].position;
        if (!shot_shows_ground(frame, at))
            continue;
        if (self->swatch == SWATCH_DIAMOND)
            mark_diamond(frame, at, 0.42, (paint){self->color, .transparency = 0.1});
        else
            mark_tile(frame, at, 0.32, (paint){self->color, .transparency = 0.1});
    }
}

/* From far off it thins the arrows out, to keep them long enough to read. */
static void draw_flow(shot *frame, const layer *self)
{
    const replay_layer *source = replay_layer_of(frame->recording, REPLAY_LAYER_FLOW);
    const nav_surfaces_def *surfaces = nav_world_surfaces(frame->world);
    double spacing = surfaces ? surfaces->profile.spacing : 1;
    double stride = ceil(FLOW_ARROW_GAP * frame->view->ui_scale / (frame->eye.scale * spacing));
    for (uint32_t i = 0; i + 1 < source->stance_count; i += 2) {
        nav_vec3 from = source->stances[i].position, to = source->stances[i + 1].position;
        double length = nav_distance(from, to);
        if (length == 0 || fmod(floor(from.x / spacing), stride) != 0 ||
            fmod(floor(from.z / spacing), stride) != 0)
            continue;
        nav_vec3 half = vec3_scale(vec3_subtract(to, from), 0.3 * stride * spacing / length);
        mark_arrow(frame, (nav_vec3[]){vec3_subtract(from, half), vec3_add(from, half)}, 2,
                   (mark_style){self->color, .width = 1.1});
    }
}

/* A box is drawn at its foot on a grid, where it has no height that matters. */
static void draw_triggers(shot *frame, const layer *self)
{
    const replay_layer *source = replay_layer_of(frame->recording, REPLAY_LAYER_TRIGGERS);
    for (uint32_t i = 0; i + 1 < source->stance_count; i += 2) {
        nav_box box = {source->stances[i].position, source->stances[i + 1].position};
        if (nav_world_grid(frame->world))
            box.min.y = box.max.y = 0;
        mark_outline(frame, box, (mark_style){self->color, 1.5, .dashed = true});
    }
}

static void draw_courses(shot *frame, const layer *self)
{
    const replay_layer *source = replay_layer_of(frame->recording, REPLAY_LAYER_COURSES);
    for (uint32_t i = 0; i + 1 < source->stance_count; i += 2) {
        nav_vec3 end = source->stances[i + 1].position;
        mark_line(frame, source->stances[i].position, end,
                  (mark_style){self->color, 1.2, .dashed = true});
        mark_dot(frame, end, (mark_style){self->color, .width = 4});
    }
}

/* ---- Plans ----------------------------------------------------------------------------------- */

static bool has_explored(const scene *source, const layer *self)
{
    (void)self;
    for (size_t i = 0; i < source->recording->routes.count; i++)
        if (source->recording->routes.items[i].explored_count)
            return true;
    return false;
}

static void draw_explored(shot *frame, const layer *self)
{
    const replay_route *route = shot_route(frame);
    double width = fmin(fmax(0.25 * frame->eye.scale / frame->view->ui_scale, 1.5), 6);
    for (uint32_t i = 0; route && i < route->explored_count; i++)
        if (shot_shows_ground(frame, route->explored[i].position))
            mark_dot(frame, route->explored[i].position,
                     (mark_style){self->color, width, .subtle = true});
}

static bool has_routes(const scene *source, const layer *self)
{
    for (size_t i = 0; i < source->recording->routes.count; i++)
        if (source->recording->routes.items[i].stages[self->variant].count)
            return true;
    return false;
}

/* A move goes up and then across, or across and then down, rather than through the ledge. */
static nav_vec3 bend_of(nav_vec3 from, nav_move move)
{
    nav_vec3 to = move.to.position, middle = vec3_scale(vec3_add(from, to), 0.5);
    if (move.kind != NAV_MOVE_JUMP && move.kind != NAV_MOVE_DROP && move.kind != NAV_MOVE_GAP &&
        move.kind != NAV_MOVE_LINK_JUMP)
        return middle;
    nav_vec3 lower = from.y < to.y ? from : to;
    nav_vec3 bend = from.y == to.y ? middle : vec3_scale(vec3_add(middle, lower), 0.5);
    bend.y = fmax(from.y, to.y) + (move.kind == NAV_MOVE_DROP ? 0.15 : 0.7);
    return bend;
}

enum { ARC_POINTS = 11 };

/* Returns how many points it took. */
static size_t trace_move(nav_vec3 from, nav_move move, nav_vec3 points[ARC_POINTS])
{
    nav_vec3 to = move.to.position, bend = bend_of(from, move);
    size_t count = bend.y > fmax(from.y, to.y) ? ARC_POINTS : 2;
    for (size_t i = 0; i < count; i++) {
        double along = (double)i / (double)(count - 1), rest = 1 - along;
        points[i] =
            vec3_add(vec3_scale(bend, 2 * along * rest),
                     vec3_add(vec3_scale(from, rest * rest), vec3_scale(to, along * along)));
    }
    return count;
}

static void draw_moves(const shot *frame, nav_path path, mark_style style)
{
    for (uint32_t i = 1; i < path.count; i++) {
        nav_vec3 points[ARC_POINTS];
        size_t count = trace_move(path.moves[i - 1].to.position, path.moves[i], points);
        for (size_t point = 1; point < count; point++)
            mark_line(frame, points[point - 1], points[point], style);
    }
}

static void draw_raw_path(shot *frame, const layer *self)
{
    const replay_route *route = shot_route(frame);
    if (route)
        draw_moves(frame, route->stages[self->variant],
                   (mark_style){self->color, 2, .dashed = true});
}

static void draw_waypoints(shot *frame, const layer *self)
{
    const replay *recording = frame->recording;
    int32_t others =
        recording->actors.count <= OTHERS_ROUTE_LIMIT ? (int32_t)recording->actors.count : 0;
    for (int32_t actor = 0; actor < others; actor++) {
        const replay_route *route = replay_route_at(recording, actor, frame->view->tick);
        if (route && actor != frame->view->agent)
            draw_moves(frame, route->stages[self->variant],
                       (mark_style){self->color, 1.2, .subtle = true});
    }
    const replay_route *route = shot_route(frame);
    nav_path path = route ? route->stages[self->variant] : (nav_path){0};
    draw_moves(frame, path, (mark_style){THEME_OUTLINE, 7.5, .subtle = true});
    draw_moves(frame, path, (mark_style){self->color, .width = 5});
    double dot = frame->eye.scale > 6 * frame->view->ui_scale ? 9 : 6;
    for (uint32_t i = 0; i < path.count; i++)
        mark_dot(frame, path.moves[i].to.position, (mark_style){self->color, dot, .cased = true});
}

static bool has_goals(const scene *source, const layer *self)
{
    (void)self;
    return source->recording->goals.count > 0;
}

static bool was_struck_off(const shot *frame, const replay_goal *goal, int32_t target)
{
    for (size_t i = 0; i < frame->recording->events.count; i++) {
        const replay_event *event = &frame->recording->events.items[i];
        if (event->type == REPLAY_EVENT_AGENT && event->detail.kind == NAV_EVENT_STRUCK_OFF &&
            event->actor == goal->actor && event->detail.target == target &&
            event->tick >= goal->tick && event->tick <= frame->view->tick)
            return true;
    }
    return false;
}

static void draw_target(shot *frame, const layer *self, const replay_goal *goal, int32_t index)
{
    nav_vec3 at = goal->targets[index];
    bool is_chosen = frame->states[goal->actor].agent.target == index;
    mark_style style = {self->color, 3, .cased = true, .on_top = true};
    double radius = fmax(0.3, 7 * frame->view->ui_scale / frame->eye.scale);
    mark_ring(frame, at, radius, style);
    mark_dot(frame, at, style);
    bool is_reached = goal->kind != REPLAY_GOAL_NEAREST &&
                      frame->states[goal->actor].agent.status == NAV_STATUS_ARRIVED;
    if (is_reached || (!is_chosen && goal->target_count > NAMED_TARGET_LIMIT))
        return;
    const char *fate = is_chosen                            ? ": chosen"
                       : was_struck_off(frame, goal, index) ? ": struck off"
                                                            : "";
    char *words = goal->kind == REPLAY_GOAL_NEAREST ? text_format("target %d%s", index, fate)
                                                    : copy_text("goal");
    mark_label(frame, box_grown((nav_box){at, at}, radius / 2), self->color, words);
    free(words);
}

static void draw_goals(shot *frame, const layer *self)
{
    const view *seen = frame->view;
    if (seen->agent == REPLAY_NO_ACTOR)
        return;
    const replay_goal *goal = replay_goal_at(frame->recording, seen->agent, seen->tick);
    if (!goal)
        return;
    for (uint32_t i = 0; i < goal->target_count; i++)
        draw_target(frame, self, goal, (int32_t)i);
    bool has_quarry = goal->kind == REPLAY_GOAL_PURSUE || goal->kind == REPLAY_GOAL_FOLLOW;
    if (has_quarry && goal->quarry != REPLAY_NO_ACTOR && !frame->states[goal->quarry].absent)
        mark_ring(frame, frame->states[goal->quarry].body.position, goal->distance,
                  (mark_style){self->color, 2, .cased = true});
}

static bool has_reservations(const scene *source, const layer *self)
{
    (void)self;
    return source->recording->reservations.count > 0;
}

static void draw_reservations(shot *frame, const layer *self)
{
    const replay *recording = frame->recording;
    for (int32_t actor = 0; actor < (int32_t)recording->actors.count; actor++) {
        const replay_reservation *held = replay_reservation_at(recording, actor, frame->view->tick);
        for (uint32_t i = 0; held && i < held->place_count; i++)
            mark_tile(frame, held->places[i], recording->actors.items[actor].size.x / 2,
                      (paint){self->color, .transparency = 0.5});
        if (held && held->waits_for != REPLAY_NO_ACTOR) {
            nav_vec3 ends[] = {box_centre(shot_actor_box(frame, actor)),
                               box_centre(shot_actor_box(frame, held->waits_for))};
            mark_arrow(frame, ends, 2, (mark_style){self->color, 2, .cased = true, .on_top = true});
        }
    }
}

/* ---- What happened --------------------------------------------------------------------------- */

static bool has_motion(const scene *source, const layer *self)
{
    (void)self;
    return source->recording->last_tick > 0 && source->recording->actors.count > 0;
}

static void draw_others_trails(const shot *frame, color hue)
{
    size_t count = frame->recording->actors.count;
    nav_vec3 *later = allocate(count, sizeof *later);
    uint32_t now = frame->view->tick;
    for (uint32_t age = 0; age <= OTHERS_TRAIL_TICKS && age <= now; age += 2) {
        const replay_state *states = player_frame(frame->scene->playback, now - age).states;
        for (size_t actor = 0; actor < count; actor++) {
            nav_vec3 at = states[actor].body.position;
            double step = nav_distance(at, later[actor]);
            if (age > 0 && (int32_t)actor != frame->view->agent && !frame->states[actor].absent &&
                step > 0 && step < TELEPORT_DISTANCE)
                mark_line(frame, at, later[actor], (mark_style){hue, 1.5, .subtle = true});
            later[actor] = at;
        }
    }
    free(later);
}

static void draw_trails(shot *frame, const layer *self)
{
    if (frame->recording->actors.count > 1)
        draw_others_trails(frame, self->color);
    const history *past = &frame->scene->past;
    const history_sample *samples = past->samples.items;
    for (size_t i = 1; i < past->samples.count && i * past->stride <= frame->view->tick; i++) {
        double step = nav_distance(samples[i - 1].position, samples[i].position);
        if (step > 0 && step < TELEPORT_DISTANCE * past->stride && !samples[i].absent)
            mark_line(frame, samples[i - 1].position, samples[i].position,
                      (mark_style){self->color, .width = 2});
    }
    if (past->samples.count &&
        nav_distance(samples[0].position, frame->states[past->actor].body.position) >
            NAMED_START_DISTANCE)
        mark_label(frame, box_grown((nav_box){samples[0].position, samples[0].position}, 0.1),
                   self->color, "start");
}

static bool has_failed_move(const scene *source, const layer *self)
{
    (void)self;
    for (size_t i = 0; i < source->incidents.count; i++)
        if (source->incidents.items[i].move.kind != NAV_MOVE_NONE)
            return true;
    return false;
}

static void draw_failed_move(shot *frame, const layer *self)
{
    const incident *trouble = frame->trouble;
    if (!trouble || trouble->move.kind == NAV_MOVE_NONE)
        return;
    nav_vec3 points[ARC_POINTS];
    size_t count = trace_move(trouble->from.position, trouble->move, points);
    nav_box ghost = replay_actor_box(&frame->recording->actors.items[trouble->actor],
                                     trouble->move.to.position);
    mark_outline(frame, ghost, (mark_style){self->color, 1.2, .dashed = true});
    mark_arrow(frame, points, count, (mark_style){self->color, 4, .cased = true, .on_top = true});
    char *words = text_format("planned %s", nav_move_name(trouble->move.kind));
    mark_label(frame, ghost, self->color, words);
    free(words);
}

static bool has_blocker(const scene *source, const layer *self)
{
    (void)self;
    for (size_t i = 0; i < source->incidents.count; i++)
        if (source->incidents.items[i].hit.kind != NAV_HIT_NOTHING)
            return true;
    return false;
}

static void draw_blocker(shot *frame, const layer *self)
{
    const incident *trouble = frame->trouble;
    if (!trouble || trouble->hit.kind == NAV_HIT_NOTHING)
        return;
    nav_box box = trouble->hit.box;
    if (trouble->hit.kind == NAV_HIT_WALL) {
        box = box_moved((nav_box){{0, 0, 0}, {1, GRID_WALL_HEIGHT, 1}},
                        cell_corner(trouble->hit.cell));
    }
    mark_style rim = {self->color, 3, .on_top = true};
    if (trouble->hit.kind == NAV_HIT_THREAT) {
        mark_ring(frame, box_centre(box), (box.max.x - box.min.x) / 2, rim);
    } else {
        mark_box(frame, box, (paint){self->color, .transparency = 0.4});
        mark_outline(frame, box, rim);
    }
    text words = {0};
    if (trouble->hit.kind == NAV_HIT_BLOCK)
        text_add(&words, nav_world_block_def(frame->world, trouble->hit.block).name);
    else
        explain_hit(frame->recording, &trouble->hit, &words);
    text_add(&words, trouble->cause == CAUSE_HARM ? ": harmful" : ": in the way");
    mark_label(frame, box, self->color, text_string(&words));
    free(words.bytes);
}

const layer layer_table[] = {
    {"walkable", "walkable", HUE_GREEN, SWATCH_SQUARE, false, FLOOR_WALKABLE, has_floor_plan,
     draw_floor},
    {"islands", "rims of smaller islands", HUE_ORANGE, SWATCH_SQUARE, false, FLOOR_ISLANDS,
     has_islands, draw_floor},
    {"connections", "connections", HUE_WHITE, SWATCH_LINE, false, 0, has_connections,
     draw_connections},
    {"points", "points", HUE_WHITE, SWATCH_DOT, false, 0, has_floor_plan, draw_points},
    {"volumes", "volumes", HUE_SKY, SWATCH_DASHES, false, 0, has_volumes, draw_volumes},
    {"links", "links", HUE_PURPLE, SWATCH_LINE, true, 0, has_links, draw_links},
    {"refused", "refused link", HUE_VERMILION, SWATCH_DOT, true, REPLAY_LAYER_REFUSED_LINKS,
     has_stances, draw_refused_links},
    {"areas", "areas", HUE_SKY, SWATCH_SQUARE, true, REPLAY_LAYER_AREA, has_stances, draw_areas},
    {"chokepoints", "chokepoints", HUE_WHITE, SWATCH_DOT, true, REPLAY_LAYER_CHOKEPOINTS,
     has_stances, draw_chokepoints},
    {"memory", "lately under threat", HUE_ORANGE, SWATCH_DOT, true, 0, has_threat_memory,
     draw_threat_memory},
    {"threats", "under threat", HUE_VERMILION, SWATCH_DOT, true, 0, has_threats, draw_threats},
    {"only-model", "only the first model reaches", HUE_ORANGE, SWATCH_DIAMOND, true,
     REPLAY_LAYER_ONLY_MODEL, has_stances, draw_stances},
    {"only-against", "only the second model reaches", HUE_BLUE, SWATCH_SQUARE, true,
     REPLAY_LAYER_ONLY_AGAINST, has_stances, draw_stances},
    {"flow", "flow field", HUE_BLUE, SWATCH_LINE, true, REPLAY_LAYER_FLOW, has_stances, draw_flow},
    {"triggers", "sets an event off", HUE_GREEN, SWATCH_DASHES, true, REPLAY_LAYER_TRIGGERS,
     has_stances, draw_triggers},
    {"courses", "set course", HUE_ORANGE, SWATCH_DASHES, true, REPLAY_LAYER_COURSES, has_stances,
     draw_courses},
    {"explored", "explored", HUE_WHITE, SWATCH_DOT, false, 0, has_explored, draw_explored},
    {"reservations", "reserved", HUE_PURPLE, SWATCH_SQUARE, true, 0, has_reservations,
     draw_reservations},
    {"path", "raw path", HUE_PURPLE, SWATCH_DASHES, false, NAV_STAGE_PATH, has_routes,
     draw_raw_path},
    {"waypoints", "waypoints", HUE_YELLOW, SWATCH_LINE, true, NAV_STAGE_WIDENED, has_routes,
     draw_waypoints},
    {"trail", "trail", HUE_SKY, SWATCH_LINE, true, 0, has_motion, draw_trails},
    {"goal", "goal", HUE_GREEN, SWATCH_DOT, true, 0, has_goals, draw_goals},
    {"blocker", "in the way", HUE_VERMILION, SWATCH_SQUARE, true, 0, has_blocker, draw_blocker},
    {"move", "failed move", HUE_WHITE, SWATCH_LINE, true, 0, has_failed_move, draw_failed_move},
};
const size_t layer_count = COUNT_OF(layer_table);

_Static_assert(COUNT_OF(layer_table) <= LAYER_LIMIT, "a view has a bit for each layer");

const char *layer_legend(const replay *recording, const layer *self)
{
    bool is_walkable = self->draw == draw_floor && self->variant == FLOOR_WALKABLE;
    const replay_layer *source = is_walkable ? replay_layer_of(recording, REPLAY_LAYER_WALKABLE)
                                 : self->draw == draw_stances
                                     ? replay_layer_of(recording, (replay_layer_kind)self->variant)
                                     : NULL;
    return source && *source->label ? source->label : self->legend;
}

int32_t layer_in_legend(const scene *source, int place)
{
    for (size_t i = 0; i < layer_count; i++)
        if (layer_table[i].has_content(source, &layer_table[i]) && place-- == 0)
            return (int32_t)i;
    return -1;
}

static bool find_layer(const char *name, size_t length, uint32_t *bits, problem *why)
{
    text names = {0};
    *bits = length == 3 && strncmp(name, "all", 3) == 0 ? UINT32_MAX : 0;
    for (size_t i = 0; i < layer_count; i++) {
        if (strlen(layer_table[i].name) == length &&
            strncmp(layer_table[i].name, name, length) == 0)
            *bits = 1u << i;
        text_printf(&names, "%s, ", layer_table[i].name);
    }
    if (!*bits)
        problem_set(why, "there is no layer \"%.*s\"; there are %sand all", (int)length, name,
                    text_string(&names));
    free(names.bytes);
    return *bits != 0;
}

bool layers_parse(const char *list, uint32_t *layers, problem *why)
{
    *layers = 0;
    for (size_t i = 0; i < layer_count; i++)
        if (layer_table[i].usual && (!list || *list == '+' || *list == '-'))
            *layers |= 1u << i;
    while (list && *list) {
        bool hides = *list == '-';
        list += hides || *list == '+';
        size_t length = strcspn(list, ",");
        uint32_t bits;
        if (!find_layer(list, length, &bits, why))
            return false;
        *layers = hides ? *layers & ~bits : *layers | bits;
        list += length + (list[length] == ',');
    }
    return true;
}

static void draw_selected_cell(shot *frame)
{
    nav_cell cell = frame->view->cell;
    nav_box whole = {{0, 0, 0}, {1, frame->scene->land ? 1 : 0, 1}};
    nav_block_def block = {.name = "cell"};
    if (frame->scene->land)
        block = nav_world_block_def(frame->world, nav_world_block_at(frame->world, cell));
    for (uint32_t i = 0; i == 0 || i < block.box_count; i++)
        mark_outline(frame, box_moved(block.box_count ? block.boxes[i] : whole, cell_corner(cell)),
                     (mark_style){HUE_WHITE, 2, .dashed = block.box_count == 0});
    mark_label(frame, box_moved(whole, cell_corner(cell)), HUE_WHITE, block.name);
}

void layers_draw(shot *frame)
{
    actors_draw_bodies(frame);
    for (size_t i = 0; i < layer_count; i++) {
        const layer *each = &layer_table[i];
        if ((frame->view->layers >> i & 1) && each->has_content(frame->scene, each))
            each->draw(frame, each);
    }
    actors_draw_outlines(frame);
    if (frame->view->has_cell)
        draw_selected_cell(frame);
}
