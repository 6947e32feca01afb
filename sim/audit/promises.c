#include "sim/audit/promises.h"

#include "replay/base/vector.h"
#include "sim/audit/gestures.h"
#include "sim/audit/short_trips.h"
#include "sim/oracle/physics.h"
#include "sim/oracle/strain.h"
#include "sim/outside/binding.h"

#include <stdlib.h>

#define DEEP_DROP 4.0 /* on blocks, planners drop further than they climb */
#define HURDLE 1.25   /* a shortcut may hop what is no higher */

/* How many times its least length a trip may go, to get past a hole or a wall. */
enum { TRIP_STRETCH = 4 };

/* ---- Moves ----------------------------------------------------------------------------------- */

static bool would_kill(const trial *in, nav_stance from, nav_move move)
{
    const nav_move moves[] = {{.to = from}, move};
    return strain_is_deadly(in, strain_claimed(in, (nav_path){moves, COUNT_OF(moves)}));
}

static bool is_plain(nav_move_kind kind)
{
    return kind == NAV_MOVE_WALK || kind == NAV_MOVE_DIAGONAL || kind == NAV_MOVE_STEP;
}

/* The planner's stance at the place. If its nearest is somewhere else, that is an edge. */
static bool find_stance(const auditor *self, visit *made, nav_stance *stance)
{
    const trial *in = &self->trial;
    nav_vec3 at = made->from.at;
    if (!nav_graph_locate(in->model.graph, at, stance))
        return false;
    if (nav_distance(stance->position, at) == 0)
        return true;
    nav_stance from = {auditor_feet_at(self, made->from), NAV_MODE_GROUND};
    nav_move onto = {*stance, .kind = NAV_MOVE_WALK};
    if (attempt_move(in, &in->model, from, onto, from.position).arrived)
        *LIST_ADD(&made->edges) = (visit_edge){{stance->position, true}, .flags = EDGE_MADE};
    return false;
}

static void try_moves(const auditor *self, visit *made)
{
    const trial *in = &self->trial;
    nav_stance from;
    nav_vec3 start;
    if (!find_stance(self, made, &from) || !start_at(in, from, 0, &start))
        return;
    move_list moves = {0};
    list_moves(in->model.graph, from, &moves);
    FOR_EACH (const nav_move, move, &moves) {
        nav_vec3 end = move->to.position;
        if (auditor_is_obstructed(self, start, end) || would_kill(in, from, *move))
            continue;
        attempt tried = attempt_move(in, &in->model, from, *move, start);
        if (!tried.arrived && tried.bump.kind == NAV_HIT_OBSTACLE)
            continue;
        made->judged.moves++;
        visit_edge *added = LIST_ADD(&made->edges);
        *added = edge_of_attempt(self, (place){end, true}, &tried, from.position, end);
        added->flags |= EDGE_MOVE;
    }
    free(moves.items);
}

/* Links, and leaps that take more skill than a gesture has, lead to places too. */
static void borrow_hard_moves(const auditor *self, visit *made)
{
    const trial *in = &self->trial;
    nav_stance from;
    nav_box here = {made->from.at, made->from.at};
    if (!nav_graph_stances(in->against.graph, here, &from, 1))
        return;
    move_list moves = {0};
    list_moves(in->against.graph, from, &moves);
    FOR_EACH (const nav_move, move, &moves) {
        if (is_plain(move->kind))
            continue;
        attempt tried = attempt_move(in, &in->against, from, *move, from.position);
        if (tried.arrived)
            *LIST_ADD(&made->edges) =
                (visit_edge){{move->to.position, true},
                             EDGE_MADE | EDGE_MOVE,
                             .taken = toll_of(tried.fall_damage, tried.wet_ticks)};
    }
    free(moves.items);
}

/* ---- Trips ----------------------------------------------------------------------------------- */

typedef LIST(place) place_list;

static bool is_listed(const place_list *places, place sought)
{
    for (size_t i = 0; i < places->count; i++)
        if (nav_distance(places->items[i].at, sought.at) == 0)
            return true;
    return false;
}

/* The least length of a trip, in spacings. */
static int least_strides(const auditor *self)
{
    double length = fmax(LEAST_TRIP, 3 * self->nimble.radius);
    return nav_world_surfaces(self->trial.world) ? (int)ceil(length / self->spacing) : 1;
}

/* The first places along a heading, whether or not the body can go straight there: a wrong planner
 * may think that it can. Those below do not end the search, as it may leap over them. */
static void aim_along(const auditor *self, nav_vec3 from, nav_vec3 heading, place_list *ends)
{
    stance_list column = {0};
    bool is_across = false;
    for (int strides = least_strides(self);
         !is_across && strides <= TRIP_STRETCH * least_strides(self); strides++) {
        nav_vec3 aim = vec3_add(from, vec3_scale(heading, strides));
        double rise = least_strides(self) * self->spacing + self->step_height;
        nav_box around = box_around(aim, self->spacing / 2, rise);
        around.min.y -= auditor_is_on_blocks(self) ? DEEP_DROP - rise : 0;
        list_stances(self->trial.against.graph, around, &column);
        for (size_t i = 0; i < column.count; i++) {
            place end = {column.items[i].position, true};
            if (!auditor_can_name(self, end) || is_listed(ends, end))
                continue;
            *LIST_ADD(ends) = end;
            is_across |= !auditor_is_on_blocks(self) || end.at.y >= from.y - HURDLE;
        }
    }
    free(column.items);
}

bool promises_find_detour(const auditor *self, place from, place *to)
{
    place_list ends = {0};
    for (size_t i = 0; i < HEADING_COUNT; i++)
        aim_along(self, from.at, heading_of(self, i), &ends);
    bool is_found = false;
    for (size_t i = 0; i < ends.count && !is_found; i++) {
        *to = ends.items[i];
        is_found =
            short_trip_crosses_hole(self, from.at, to->at, short_trip_length(self, from, *to));
    }
    free(ends.items);
    return is_found;
}

/* For a planner that answers only for whole trips. */
static void try_each_direction(const auditor *self, visit *made)
{
    place_list ends = {0};
    for (size_t i = 0; i < HEADING_COUNT; i++)
        aim_along(self, made->from.at, heading_of(self, i), &ends);
    bool has_any = false;
    for (size_t i = 0; i < ends.count; i++)
        has_any |= short_trip_try(self, ends.items[i], TRIP_WALKED_IF_SHORT, made);

    /* Of a place that is too near for a trip, it can only be asked; and a pilot cannot even be. */
    visit explored = {.from = made->from};
    gestures_explore(self, &explored);
    for (size_t i = 0; i < explored.edges.count; i++) {
        place end = explored.edges.items[i].to;
        bool is_near = nav_distance(made->from.at, end.at) <= 2 * PILOT_GOAL_DISTANCE;
        if (is_listed(&ends, end) || !auditor_can_name(self, end))
            continue;
        if (!is_near || auditor_can_ask(self))
            short_trip_try(self, end, is_near ? TRIP_ASKED : TRIP_WALKED_IF_SHORT, made);
        else if (has_any)
            *LIST_ADD(&made->edges) = (visit_edge){end, .flags = EDGE_PROMISED};
    }
    free(explored.edges.items);
    free(ends.items);
}

/* Actions are no moves of a graph, so it takes a trip to try them. */
static void try_doors(const auditor *self, visit *made)
{
    visit through = {.from = made->from};
    gestures_use_doors(self, &through);
    for (size_t i = 0; i < through.edges.count; i++)
        if (auditor_can_name(self, through.edges.items[i].to))
            short_trip_try(self, through.edges.items[i].to, TRIP_WALKED_IF_SHORT, made);
    free(through.edges.items);
}

/* Nor are shortcuts, which go wrong at corners: this goes round the first, a knight's move away. */
static void try_corner(const auditor *self, visit *made)
{
    const trial *in = &self->trial;
    nav_vec3 from = made->from.at;
    nav_vec3 raised = vec3_raised(from, auditor_is_on_blocks(self) ? HURDLE : self->step_height);
    double strides = ceil(2 * self->nimble.radius / self->spacing);
    for (size_t i = 0; i < HEADING_COUNT; i++) {
        nav_vec3 sum = vec3_add(heading_of(self, (i + i / 4) % 4), heading_of(self, 4 + i % 4));
        nav_vec3 way = vec3_scale(sum, strides);
        nav_stance end;
        if (nav_graph_stances(in->against.graph, box_around(vec3_add(from, way), 0.01, 0.01), &end,
                              1) &&
            nav_body_sweep(in->world, &in->body, NAV_POSE_STANDING, raised, way).kind &&
            short_trip_try(self, (place){end.position, true}, TRIP_WALKED_IF_SHORT, made))
            return;
    }
}

void promises_try(const auditor *self, visit *made)
{
    const trial *in = &self->trial;
    nav_graph *graph = in->model.graph;
    if (graph != in->against.graph)
        borrow_hard_moves(self, made);
    if (!auditor_can_name(self, made->from)) {
        made->flags |= PLACE_NAMELESS;
        return;
    }
    if (made->from.is_stance && auditor_gap_to_navmesh(self, made->from.at) > PILOT_GOAL_DISTANCE)
        made->flags |= PLACE_UNCOVERED;
    if (has_moves(in))
        try_moves(self, made);
    if (graph_is_routed_outside(graph) || graph_is_steered_outside(graph)) {
        try_each_direction(self, made);
        return;
    }
    try_doors(self, made);
    if (!nav_graph_pathfinder(graph) && made->judged.moves < HEADING_COUNT)
        try_corner(self, made);
}
