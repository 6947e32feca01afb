/* Agents that a script directs: what it sees of the run, and what it does there. */
#include "sim/run/state.h"
#include "sim/scenario/world.h"
#include "sim/script/script.h"

#include <stdlib.h>
#include <string.h>
#include <xxhash.h>

enum { CHOOSING_TICK_LIMIT = 100000 };

struct scripted {
    run *run;
    agent *agent;
    script *script; /* NULL once it is over */
    script_trip trip;
};

static bool is_under_way(const script_trip *trip)
{
    return trip->status != NAV_STATUS_IDLE && !nav_status_is_final(trip->status);
}

static void update_trip(script_trip *trip, const nav_agent_state *state, bool has_route,
                        nav_vec3 at)
{
    bool has_target = trip->kind != SCENARIO_GOAL_TO_NEAREST || state->target >= 0;
    trip->status = state->status;
    trip->target = state->target;
    trip->has_set_off = has_target && (has_route || state->status == NAV_STATUS_ARRIVED);
    trip->standing = has_route ? state->standing : at;
}

/* ---- What a script does ---------------------------------------------------------------------- */

static void host_go(void *user, const scenario_goal *goal)
{
    scripted *self = user;
    self->trip = (script_trip){.kind = goal->kind, .status = NAV_STATUS_PLANNING, .target = -1};
    agent_begin_goal(self->run, self->agent, goal);
}

static void host_stop(void *user, nav_status status)
{
    scripted *self = user;
    if (!is_under_way(&self->trip))
        return;
    self->trip.status = status;
    agent_give_up(self->run, self->agent, status, (nav_hit){0});
}

static bool took_route(const nav_crowd *crowd)
{
    uint32_t count;
    const nav_event *events = nav_crowd_events(crowd, &count);
    for (uint32_t i = 0; i < count; i++)
        if (events[i].kind == NAV_EVENT_ROUTE)
            return true;
    return false;
}

/* A double of the agent, alone in a crowd of its own, plans and never moves. */
static script_trip host_choose(void *user, const scenario_goal *goal, uint64_t *work)
{
    scripted *self = user;
    run *in = self->run;
    const walker *body = self->agent->walker;
    script_trip trip = {.kind = goal->kind, .status = NAV_STATUS_PLANNING, .target = -1};
    nav_agent_def def;
    in->broken = in->broken || !agent_definition(in, self->agent, &def);
    if (in->broken)
        return trip;

    nav_crowd_def crowd_def = nav_crowd_defaults(in->world);
    nav_crowd *crowd = must(nav_crowd_create(&crowd_def));
    nav_goal wish = scenario_goal_to_nav(goal);
    nav_agent handle = {0};
    run_require(in, nav_agent_add(crowd, &def, &body->body, &handle), body->id);
    run_require(in, nav_agent_go(crowd, handle, &wish), body->id);
    uint64_t spent = 0;
    for (uint64_t ticks = 1; is_under_way(&trip) && !trip.has_set_off && !in->broken &&
                             spent < *work && ticks < CHOOSING_TICK_LIMIT;
         ticks++) {
        nav_agent_state state = {0};
        run_require(in, nav_crowd_tick(crowd), body->id);
        nav_agent_read(crowd, handle, &state);
        update_trip(&trip, &state, took_route(crowd), body->body.position);
        spent = nav_crowd_statistics(crowd).work + ticks;
    }
    nav_crowd_destroy(crowd);
    judge_guessed_choice(in, self->agent, &goal->targets, goal->distance, trip.target,
                         body->body.position);
    *work = spent;
    self->agent->result->target = trip.target;
    return trip;
}

static bool host_locate(void *user, size_t actor, nav_vec3 *position)
{
    const run *in = ((scripted *)user)->run;
    *position = in->walkers[actor].body.position;
    return !walker_is_gone(in, &in->walkers[actor]);
}

static void host_fill(void *user, nav_cell cell, const char *block)
{
    run *in = ((scripted *)user)->run;
    scenario_fills fills = {0};
    scenario_add_fill(&fills, cell, cell, block);
    in->broken = in->broken || !scenario_fills_apply(&fills, in->world, &in->why);
    record_fill(in, fills.items);
    in->result.changed_at = run_time(in);
    scenario_fills_free(&fills);
}

/* A line counts toward the hash, so that two runs agree on what their scripts worked out too. */
static void host_log(void *user, const char *line)
{
    scripted *self = user;
    run_result *result = &self->run->result;
    result->hash = XXH3_64bits_withSeed(line, strlen(line), result->hash);
    record_message(self->run, REPLAY_EVENT_LOG, self->agent->walker->actor, line);
}

/* ---- Its life -------------------------------------------------------------------------------- */

scripted *scripted_create(run *in, agent *who, size_t script_count)
{
    scripted *self = allocate(1, sizeof *self);
    *self = (scripted){in, who, .trip.target = -1};
    self->script = script_create(&(script_host){.scenario = in->source,
                                                .agent = who->source,
                                                .world = in->world,
                                                .body_def = &who->walker->def,
                                                .body = &who->walker->body,
                                                .trip = &self->trip,
                                                .script_count = script_count,
                                                .user = self,
                                                .go = host_go,
                                                .stop = host_stop,
                                                .choose = host_choose,
                                                .locate = host_locate,
                                                .fill = host_fill,
                                                .log = host_log});
    return self;
}

void scripted_destroy(scripted *self)
{
    if (self)
        script_destroy(self->script);
    free(self);
}

static void end_script(scripted *self)
{
    script_destroy(self->script);
    self->script = NULL;
}

static void fail(scripted *self, const problem *why)
{
    run_fail(self->run, FAILURE_SCRIPT, self->agent->walker->actor, "%s", why->text);
}

void scripted_direct(scripted *self)
{
    if (is_under_way(&self->trip) && !agent_tracks_quarry(self->run, self->agent))
        host_stop(self, NAV_STATUS_LOST);
}

void scripted_cut_short(scripted *self, nav_status status)
{
    if (self->script && !self->agent->has_given_status) {
        problem why;
        problem_set(&why, "the script was still here when its agent ended as %s",
                    nav_status_name(status));
        script_blame(self->script, &why);
        fail(self, &why);
    }
    end_script(self);
}

static script_status resume(scripted *self)
{
    const run *in = self->run;
    problem why;
    script_status status =
        script_resume(self->script, in->result.ticks, in->result.ticks >= in->tick_limit, &why);
    if (status == SCRIPT_FAILED) {
        host_stop(self, NAV_STATUS_STOPPED);
        fail(self, &why);
    }
    if (status != SCRIPT_RUNNING)
        end_script(self);
    return status;
}

nav_status scripted_review(scripted *self)
{
    agent *who = self->agent;
    script_trip *trip = &self->trip;
    if (is_under_way(trip)) {
        update_trip(trip, &who->walker->state, who->routes > 0, who->walker->body.position);
        if (trip->kind == SCENARIO_GOAL_TO_NEAREST)
            who->result->target = trip->target;
    }
    if (self->script && resume(self) == SCRIPT_OUT_OF_TIME)
        return NAV_STATUS_WAITING;
    if (is_under_way(trip))
        return trip->status;
    if (self->script)
        return NAV_STATUS_WAITING;
    return trip->status == NAV_STATUS_IDLE ? NAV_STATUS_STOPPED : trip->status;
}
