#include "sim/audit/promises.h"

#include "replay/base/vector.h"
#include "sim/audit/gestures.h"
#include "sim/judge/footing.h"
#include "sim/judge/judge.h"
#include "sim/oracle/attempt.h"
#include "sim/oracle/physics.h"
#include "sim/oracle/strain.h"
#include "sim/outside/binding.h"
#include "sim/run/barrier.h"

#include <stdlib.h>

#define LEAST_TRIP 1.25 /* on surfaces: well over a goal's distance */
#define DEEP_DROP 4.0   /* on blocks, planners drop further than they climb */
#define HURDLE 1.25     /* a shortcut may hop what is no higher */

enum {
    TRIP_STRETCH =
        4, /* how many times its least length a trip goes, to get past a hole or a wall */
    DETOUR_LIMIT = 4, /* a route that is longer than this many straight lines is not walked */
    NEAR_WORK = 200,  /* of a search for a place that is a few moves off */
    TRIP_WORK = 1000  /* of any other */
};

typedef enum { TRIP_ASKED, TRIP_WALKED_IF_SHORT, TRIP_WALKED } trip_effort;

/* A body that fails may end far below, so its trouble is put on the leg that it was on. That is a
 * little ahead of it, so that those which meet a thing from opposite sides have it in one spot. */
static nav_vec3 place_of_trouble(const auditor *self, const attempt *tried, nav_vec3 from,
                                 nav_vec3 to)
{
    nav_vec3 way = vec3_subtract(to, from);
    double length = nav_distance(from, to);
    if (length == 0)
        return from;
    double along =
        vec3_dot(vec3_subtract(tried->end, from), way) / length + 2 * self->nimble.radius;
    return vec3_add(from, vec3_scale(way, fmin(fmax(along / length, 0), 1)));
}

static toll toll_of_attempt(const attempt *tried)
{
    return toll_of(tried->fall_damage, tried->wet_ticks);
}

static void add_attempt(const auditor *self, visit *made, place to, const attempt *tried,
                        nav_vec3 leg_from, nav_vec3 leg_to)
{
    *LIST_ADD(&made->edges) =
        (visit_edge){to, EDGE_PROMISED | (tried->arrived ? EDGE_MADE : EDGE_SNAGGED),
                     toll_of_attempt(tried), place_of_trouble(self, tried, leg_from, leg_to)};
}

static void add_untried(visit *made, place to)
{
    *LIST_ADD(&made->edges) = (visit_edge){to, .flags = EDGE_PROMISED};
}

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
    for (const nav_move *move = moves.items; move < moves.items + moves.count; move++) {
        nav_vec3 end = move->to.position;
        if (auditor_is_obstructed(self, start, end) || would_kill(in, from, *move))
            continue;
        attempt tried = attempt_move(in, &in->model, from, *move, start);
        if (!tried.arrived && tried.bump.kind == NAV_HIT_OBSTACLE)
            continue;
        made->judged.moves++;
        add_attempt(self, made, (place){end, true}, &tried, from.position, end);
        made->edges.items[made->edges.count - 1].flags |= EDGE_MOVE;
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
    for (const nav_move *move = moves.items; move < moves.items + moves.count; move++) {
        if (is_plain(move->kind))
            continue;
        attempt tried = attempt_move(in, &in->against, from, *move, from.position);
        if (tried.arrived)
            *LIST_ADD(&made->edges) = (visit_edge){
                {move->to.position, true}, EDGE_MADE | EDGE_MOVE, .taken = toll_of_attempt(&tried)};
    }
    free(moves.items);
}

/* ---- Trips ----------------------------------------------------------------------------------- */

static nav_search_result plan_trip(const auditor *self, const planner *by, nav_vec3 from,
                                   nav_vec3 to, uint64_t max_work)
{
    nav_search_def query =
        trial_query(&self->trial, NAV_ALGORITHM_ASTAR, from, &to, TRIAL_SAME_PLACE);
    query.max_work = max_work;
    query.avoid_obstacles = self->standing.count > 0;
    return trial_search(&self->trial, by, query);
}

static bool has_route(nav_search_result plan, place to)
{
    return plan.status == NAV_SEARCH_FOUND && route_leads_to(plan.path, to.at);
}

static void follow_route(const auditor *self, nav_path path, place to, visit *made)
{
    const trial *in = &self->trial;
    nav_route *route = trial_route(in, path);
    path = nav_route_stage(route, NAV_STAGE_WIDENED);
    attempt tried = attempt_path(in, &in->model, path, auditor_feet_at(self, made->from));
    uint32_t leg = tried.waypoint > 0 && tried.waypoint < path.count ? tried.waypoint : 1;
    made->judged.routes++;
    made->judged.moves += tried.waypoint;
    /* An agent would have called it a day before that. */
    if (!tried.arrived && !attempt_was_harmed(&tried) &&
        nav_distance(tried.end, to.at) <= PILOT_GOAL_DISTANCE)
        add_untried(made, to);
    else
        add_attempt(self, made, to, &tried, path.moves[leg - 1].to.position,
                    path.moves[leg].to.position);
    nav_route_destroy(route);
}

static bool pilot_trip(const auditor *self, place to, visit *made)
{
    const trial *in = &self->trial;
    nav_vec3 from = auditor_feet_at(self, made->from);
    piloted_trip trip = attempt_trip(in, &in->model, from, to.at);
    made->judged.routes += !trip.refused;
    made->judged.declined += trip.refused;
    if (!trip.refused)
        add_attempt(self, made, to, &trip.made, trip.move.kind ? trip.from.position : from,
                    trip.move.kind ? trip.move.to.position : to.at);
    return !trip.refused;
}

static bool can_plan(const auditor *self)
{
    problem unused;
    return graph_can_plan(self->trial.model.graph, &unused);
}

/* Of a trip whose route is long. */
static bool crosses_hole(const auditor *self, nav_vec3 from, nav_vec3 to)
{
    return navmesh_of_graph(self->trial.model.graph) && nav_distance(from, to) >= LEAST_TRIP &&
           !barrier_between(self->trial.world, &self->nimble, from, to).kind;
}

/* The parts of a long route are short trips of their own, so it is enough to know that there is
 * one.
 */
static bool try_trip(const auditor *self, place to, trip_effort effort, visit *made)
{
    const trial *in = &self->trial;
    if (!can_plan(self))
        return pilot_trip(self, to, made);
    nav_vec3 from = auditor_feet_at(self, made->from);
    nav_search_result plan =
        plan_trip(self, &in->model, from, to.at, effort == TRIP_WALKED ? TRIP_WORK : NEAR_WORK);
    if (!has_route(plan, to)) {
        made->judged.declined += effort != TRIP_ASKED && plan.status != NAV_SEARCH_OUT_OF_WORK;
        return false;
    }
    bool is_long = nav_path_length(plan.path) > DETOUR_LIMIT * nav_distance(from, to.at);
    bool is_fair = made->from.is_stance && to.is_stance; /* nobody plans to hang off a rim */
    if (is_long && is_fair && crosses_hole(self, from, to.at))
        made->flags |= PLACE_UNCOVERED;
    if (effort == TRIP_ASKED || plan.path.count < 2 || !is_fair ||
        (is_long && effort != TRIP_WALKED))
        add_untried(made, to);
    else if (graph_is_steered_outside(in->model.graph))
        return pilot_trip(self, to, made);
    else
        follow_route(self, plan.path, to, made);
    return true;
}

void promises_try_trip(const auditor *self, place to, visit *made)
{
    try_trip(self, to, TRIP_WALKED, made);
}

double promises_route_length(const auditor *self, place from, place to)
{
    const trial *in = &self->trial;
    nav_vec3 feet = auditor_feet_at(self, from);
    if (!can_plan(self))
        return attempt_trip(in, &in->model, feet, to.at).refused ? INFINITY
                                                                 : nav_distance(feet, to.at);
    nav_search_result plan = plan_trip(self, &in->model, feet, to.at, TRIP_WORK);
    return has_route(plan, to) ? nav_path_length(plan.path) : INFINITY;
}

bool promises_borrow_route(const auditor *self, place to, visit *made)
{
    const trial *in = &self->trial;
    nav_vec3 from = auditor_feet_at(self, made->from);
    nav_search_result plan = plan_trip(self, &in->against, from, to.at, TRIP_WORK);
    if (plan.status != NAV_SEARCH_FOUND)
        return false;
    attempt tried = attempt_path(in, &in->against, plan.path, from);
    if (tried.arrived)
        *LIST_ADD(&made->edges) = (visit_edge){to, EDGE_MADE, .taken = toll_of_attempt(&tried)};
    return tried.arrived;
}

/* ---- Which trips ----------------------------------------------------------------------------- */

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
            crosses_hole(self, from.at, to->at) &&
            promises_route_length(self, from, *to) > DETOUR_LIMIT * nav_distance(from.at, to->at);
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
        has_any |= try_trip(self, ends.items[i], TRIP_WALKED_IF_SHORT, made);

    /* Of a place that is too near for a trip, it can only be asked; and a pilot cannot even be. */
    visit explored = {.from = made->from};
    gestures_explore(self, &explored);
    for (size_t i = 0; i < explored.edges.count; i++) {
        place end = explored.edges.items[i].to;
        bool is_near = nav_distance(made->from.at, end.at) <= 2 * PILOT_GOAL_DISTANCE;
        if (is_listed(&ends, end) || !auditor_can_name(self, end))
            continue;
        if (!is_near || can_plan(self))
            try_trip(self, end, is_near ? TRIP_ASKED : TRIP_WALKED_IF_SHORT, made);
        else if (has_any)
            add_untried(made, end);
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
            try_trip(self, through.edges.items[i].to, TRIP_WALKED_IF_SHORT, made);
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
            try_trip(self, (place){end.position, true}, TRIP_WALKED_IF_SHORT, made))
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
    if (!nav_graph_pathfinder(graph) && made->edges.count < HEADING_COUNT)
        try_corner(self, made);
}
