/* The trips of an agent that a script directs. */
#include "sim/run/scripted.h"

#include "sim/outside/binding.h"

#include <stdlib.h>
#include <string.h>

enum { PLANNING_TICK_LIMIT = 100000 };

static bool is_under_way(const script_trip *trip)
{
    return trip->status != NAV_STATUS_IDLE && !nav_status_is_final(trip->status);
}

bool scripted_is_on_trip(const scripted *self)
{
    return is_under_way(&self->trip.seen);
}

static script_trip trip_of(const scenario_goal *goal, const nav_agent_state *state, bool has_route,
                           nav_vec3 at)
{
    bool has_target = goal->kind != SCENARIO_GOAL_TO_NEAREST || state->target >= 0;
    return (script_trip){state->status,
                         has_target && (has_route || state->status == NAV_STATUS_ARRIVED),
                         state->target, has_route ? state->standing : at};
}

void scripted_go(void *user, const script_goal *wish)
{
    scripted *self = user;
    scripted_trip *trip = &self->trip;
    scenario_points targets = trip->wish.goal.targets;
    targets.count = 0;
    for (size_t i = 0; i < wish->goal.targets.count; i++)
        *LIST_ADD(&targets) = wish->goal.targets.items[i];
    trip->wish = *wish;
    trip->wish.goal.targets = targets;
    trip->seen = (script_trip){NAV_STATUS_PLANNING, .target = -1};
    agent_begin_goal(self->run, self->agent, &trip->wish.goal);
}

void scripted_stop(void *user, nav_status status)
{
    scripted *self = user;
    if (!scripted_is_on_trip(self))
        return;
    self->trip.seen.status = status;
    agent_give_up(self->run, self->agent, status, (nav_hit){0});
}

void scripted_trip_free(scripted_trip *self)
{
    free(self->wish.goal.targets.items);
    free(self->avoided.items);
    free(self->planned.items);
}

void scripted_avoid(void *user, nav_cell cell, bool avoided)
{
    scripted *self = user;
    scripted_trip *trip = &self->trip;
    for (size_t i = trip->avoided.count; !avoided && i-- > 0;)
        if (memcmp(&trip->avoided.items[i], &cell, sizeof cell) == 0)
            trip->avoided.items[i] = trip->avoided.items[--trip->avoided.count];
    if (avoided)
        *LIST_ADD(&trip->avoided) = cell;
    const walker *body = self->agent->walker;
    if (body->crowd)
        run_require(self->run, nav_agent_avoid(body->crowd, body->handle, cell, avoided), body->id);
}

void scripted_update_trip(scripted *self)
{
    scripted_trip *trip = &self->trip;
    const walker *body = self->agent->walker;
    if (!scripted_is_on_trip(self))
        return;
    trip->seen =
        trip_of(&trip->wish.goal, &body->state, self->agent->routes > 0, body->body.position);
    if (trip->wish.reports_target)
        self->agent->result->target = trip->seen.target;
}

/* ---- Planning alone -------------------------------------------------------------------------- */

static bool took_route(const nav_crowd *crowd)
{
    uint32_t count;
    const nav_event *events = nav_crowd_events(crowd, &count);
    for (uint32_t i = 0; i < count; i++)
        if (events[i].kind == NAV_EVENT_ROUTE)
            return true;
    return false;
}

static nav_path keep_path(scripted_trip *trip, const nav_route *route)
{
    nav_path path = nav_route_stage(route, NAV_STAGE_PATH);
    trip->planned.count = 0;
    for (uint32_t i = 0; i < path.count; i++)
        *LIST_ADD(&trip->planned) = path.moves[i];
    return (nav_path){trip->planned.items, path.count};
}

/* A pathfinder that steers has no plan to show, so `full` chooses for it. */
static bool define_double(run *in, const agent *who, nav_agent_def *def)
{
    if (!agent_definition(in, who, def))
        return false;
    if (graph_is_steered_outside(def->graph))
        def->graph = simulator_graph(in->sim, who->walker->def, NULL, &in->why);
    return def->graph != NULL;
}

/* A double of the agent, alone in a crowd of its own, plans and never moves. */
script_plan scripted_plan(void *user, const scenario_goal *goal, uint64_t work)
{
    scripted *self = user;
    run *in = self->run;
    const walker *body = self->agent->walker;
    script_plan made = {.trip = {NAV_STATUS_PLANNING, .target = -1}};
    nav_agent_def def;
    in->broken = in->broken || !define_double(in, self->agent, &def);
    if (in->broken)
        return made;

    nav_crowd_def crowd_def = nav_crowd_defaults(in->world);
    nav_crowd *crowd = must(nav_crowd_create(&crowd_def));
    nav_goal wish = scenario_goal_to_nav(goal);
    nav_agent handle = {0};
    run_require(in, nav_agent_add(crowd, &def, &body->body, &handle), body->id);
    for (size_t i = 0; i < self->trip.avoided.count; i++)
        run_require(in, nav_agent_avoid(crowd, handle, self->trip.avoided.items[i], true),
                    body->id);
    run_require(in, nav_agent_go(crowd, handle, &wish), body->id);
    for (uint64_t ticks = 1; is_under_way(&made.trip) && !made.trip.has_set_off && !in->broken &&
                             made.work < work && ticks < PLANNING_TICK_LIMIT;
         ticks++) {
        nav_agent_state state = {0};
        run_require(in, nav_crowd_tick(crowd), body->id);
        nav_agent_read(crowd, handle, &state);
        made.trip = trip_of(goal, &state, took_route(crowd), body->body.position);
        made.work = nav_crowd_statistics(crowd).work + ticks;
    }
    if (took_route(crowd))
        made.path = keep_path(&self->trip, nav_agent_route(crowd, handle));
    nav_crowd_destroy(crowd);
    judge_guessed_choice(in, self->agent, &goal->targets, goal->distance, made.trip.target,
                         body->body.position);
    return made;
}
