#include "sim/audit/short_trips.h"

#include "replay/base/vector.h"
#include "sim/judge/judge.h"
#include "sim/outside/binding.h"
#include "sim/run/barrier.h"

enum {
    DETOUR_LIMIT = 4, /* a route is long if it is longer than this many straight lines */
    NEAR_WORK = 200,  /* of a search for a place that is a few moves off */
    TRIP_WORK = 1000  /* of any other */
};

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

visit_edge edge_of_attempt(const auditor *self, place to, const attempt *tried, nav_vec3 leg_from,
                           nav_vec3 leg_to)
{
    return (visit_edge){to, EDGE_PROMISED | (tried->arrived ? EDGE_MADE : EDGE_SNAGGED),
                        toll_of_attempt(tried), place_of_trouble(self, tried, leg_from, leg_to)};
}

static void add_untried(visit *made, place to)
{
    *LIST_ADD(&made->edges) = (visit_edge){to, .flags = EDGE_PROMISED};
}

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
    /* An agent would have stopped, content, before it came to that. */
    if (!tried.arrived && !attempt_was_harmed(&tried) &&
        nav_distance(tried.end, to.at) <= PILOT_GOAL_DISTANCE)
        add_untried(made, to);
    else
        *LIST_ADD(&made->edges) = edge_of_attempt(self, to, &tried, path.moves[leg - 1].to.position,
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
        *LIST_ADD(&made->edges) =
            edge_of_attempt(self, to, &trip.made, trip.move.kind ? trip.from.position : from,
                            trip.move.kind ? trip.move.to.position : to.at);
    return !trip.refused;
}

bool short_trip_crosses_hole(const auditor *self, nav_vec3 from, nav_vec3 to, double length)
{
    double straight = nav_distance(from, to);
    return navmesh_of_graph(self->trial.model.graph) && straight >= LEAST_TRIP &&
           length > DETOUR_LIMIT * straight &&
           !barrier_between(self->trial.world, &self->nimble, from, to).kind;
}

/* A route that ends somewhere else is a false promise, and no way there. */
static void note_lack(nav_search_result plan, place to, visit *made)
{
    made->judged.declined += plan.status == NAV_SEARCH_UNREACHABLE;
    if (plan.status != NAV_SEARCH_FOUND)
        return;
    made->judged.routes++;
    *LIST_ADD(&made->edges) =
        (visit_edge){to, EDGE_SNAGGED, .trouble = plan.path.moves[plan.path.count - 1].to.position};
}

bool short_trip_try(const auditor *self, place to, trip_effort effort, visit *made)
{
    const trial *in = &self->trial;
    if (!auditor_can_ask(self))
        return pilot_trip(self, to, made);
    nav_vec3 from = auditor_feet_at(self, made->from);
    nav_search_result plan =
        plan_trip(self, &in->model, from, to.at, effort == TRIP_WALKED ? TRIP_WORK : NEAR_WORK);
    if (!made->from.is_stance || !to.is_stance)
        effort = TRIP_ASKED; /* nobody plans to hang off a rim */
    if (!has_route(plan, to)) {
        if (effort != TRIP_ASKED)
            note_lack(plan, to, made);
        return false;
    }
    double length = nav_path_length(plan.path);
    if (effort != TRIP_ASKED && short_trip_crosses_hole(self, from, to.at, length))
        made->flags |= PLACE_UNCOVERED;
    bool is_long = length > DETOUR_LIMIT * nav_distance(from, to.at);
    if (effort == TRIP_ASKED || plan.path.count < 2 || (is_long && effort != TRIP_WALKED))
        add_untried(made, to);
    else if (graph_is_steered_outside(in->model.graph))
        return pilot_trip(self, to, made);
    else
        follow_route(self, plan.path, to, made);
    return true;
}

double short_trip_length(const auditor *self, place from, place to)
{
    const trial *in = &self->trial;
    nav_vec3 feet = auditor_feet_at(self, from);
    if (!auditor_can_ask(self))
        return attempt_trip(in, &in->model, feet, to.at).refused ? INFINITY
                                                                 : nav_distance(feet, to.at);
    nav_search_result plan = plan_trip(self, &in->model, feet, to.at, TRIP_WORK);
    return has_route(plan, to) ? nav_path_length(plan.path) : INFINITY;
}

bool short_trip_borrow(const auditor *self, place to, visit *made)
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
