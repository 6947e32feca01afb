/* Whole scenarios: the invariants hold on each tick, each arrival is true, a second run has the
 * same hash, and once the world stops changing a lone agent with a fixed goal and a route arrives.
 */
#include "sim/judge/footing.h"
#include "sim/judge/judge.h"
#include "sim/oracle/oracles.h"
#include "sim/oracle/overlay.h"
#include "sim/run/label.h"
#include "sim/run/run.h"

#include <math.h>

/* Seconds after a change in which a body may still lose its footing for good through it. The fall
 * itself can take any time, through cobwebs. */
#define GRACE 1.5

/* The same for giving up: a change takes a few ticks to be published and reviewed. */
#define REACTION 0.25

static bool has_event_near(const scenario *source, uint32_t tick)
{
    for (size_t i = 0; i < source->events.count; i++)
        if (fabs(source->events.items[i].time * source->tick_rate - tick) < 1.5)
            return true;
    return false;
}

static verdict judge_invariants(const scenario *source, const run_result *result)
{
    verdict found = {0};
    for (size_t i = 0; i < result->failures.count && !found.kind; i++) {
        const run_failure *failure = &result->failures.items[i];
        if (failure->kind == FAILURE_FALSE_ARRIVAL) {
            const agent_result *agent = run_result_agent(result, failure->actor);
            found = verdict_of(FINDING_FALSE_ARRIVAL, "%s", arrival_name(agent->refuted));
            found.start = agent->position;
            verdict_say(&found, "%s", failure->message);
        } else if (failure->kind >= FAILURE_INSIDE_SOLID && failure->kind < FAILURE_CHECK) {
            found = verdict_of(FINDING_INVARIANT, "%s%s", failure_kind_name(failure->kind),
                               has_event_near(source, failure->tick) ? " at an event" : "");
            found.start = result->agents.count > 0 ? result->agents.items[0].position : found.start;
            verdict_say(&found, "%s", failure->message);
        }
    }
    return found;
}

/* When the world last changed in the run: negative if it never did, and infinite if its threats
 * may not be where they began. */
static double last_change(const scenario *source, const run_result *result)
{
    for (size_t i = 0; i < source->threats.count; i++)
        if (source->threats.items[i].path.count > 0)
            return INFINITY;
    for (size_t i = 0; i < source->events.count; i++) {
        const char *id = source->events.items[i].id;
        if (id && scenario_find(source, id).kind == SCENARIO_ACTOR_THREAT)
            return INFINITY;
    }
    return result->changed_at;
}

/* An agent's one goal, if that is a place or an entity that stays put. */
typedef struct {
    const scenario_agent *agent;
    const scenario_goal *goal;
    nav_vec3 to;
    double time_limit;
} fixed_trip;

/* A current or a bubble column carries off even one that presses no key. */
static bool stays_put(nav_world *world, const scenario *source, const scenario_entity *entity)
{
    if (entity->behavior != SCENARIO_BEHAVIOR_STILL || source->events.count ||
        source->obstacles.count)
        return false;
    nav_body_def def = scenario_body_to_nav(source, entity->body);
    nav_body body = nav_body_at(world, &def, entity->at);
    for (int tick = 0; tick < NAV_BLOCK_TICK_RATE && (body.wet || def.effects.levitation); tick++)
        judge_step(world, &def, (nav_solid){0}, &body, (nav_controls){0});
    return nav_distance(body.position, entity->at) <= JUDGE_ROUNDING;
}

static bool find_fixed_trip(nav_world *world, const scenario *source, size_t index,
                            fixed_trip *found)
{
    const scenario_agent *agent = &source->agents.items[index];
    if (agent->goals.count != 1 || !agent->auto_repath)
        return false;
    const scenario_goal *goal = agent->goals.items;
    *found = (fixed_trip){agent, goal, goal->to, source->max_time};
    if (goal->kind != SCENARIO_GOAL_TO_ENTITY)
        return goal->kind == SCENARIO_GOAL_TO;
    scenario_actor quarry = scenario_find(source, goal->quarry);
    if (quarry.kind != SCENARIO_ACTOR_ENTITY)
        return false;
    const scenario_entity *entity = &source->entities.items[quarry.index];
    found->to = entity->at;
    found->time_limit = fmin(found->time_limit, goal->duration);
    return stays_put(world, source, entity) && entity->body.height == agent->body.height;
}

/* The ticks that the agent's own model promises for the trip, or -1 if it has no route. */
static double promised_ticks(simulator *sim, const scenario *source, const run_result *result,
                             fixed_trip trip, nav_vec3 from, nav_vitals used)
{
    const scenario_agent *agent = trip.agent;
    trial in;
    problem why;
    if (!trial_open(&in, sim, scenario_body_to_nav(source, agent->body), agent->model, agent->model,
                    &why))
        return -1;
    nav_search_def query =
        trial_query(&in, NAV_ALGORITHM_DIJKSTRA, from, &trip.to, trip.goal->distance);
    query.avoid_obstacles = true;
    query.require_sight = trip.goal->require_los;
    query.max_cost = trip.goal->max_cost;
    query.caution = scenario_caution(agent);
    query.vitals = used;
    bool is_on_terrain = footing_at(in.world, &in.body, from); /* and not on an obstacle */
    overlay placed = {.world = in.world};
    for (size_t i = 0; i < source->obstacles.count; i++) /* where the run left them */
        if (result->obstacles.items[i].enabled)
            overlay_add_obstacle(&placed, &source->obstacles.items[i],
                                 result->obstacles.items[i].position);
    overlay_add_threats(&placed, source->threats);
    nav_search_result plan = {.status = NAV_SEARCH_UNREACHABLE};
    if (is_on_terrain && footing_at(in.world, &in.body, from))
        plan = trial_search(&in, &in.model, query);
    overlay_remove(&placed);
    if (plan.status != NAV_SEARCH_FOUND)
        return -1;
    return plan_ticks(plan);
}

static bool has_company(const scenario *source, const scenario_agent *agent)
{
    for (size_t i = 0; agent->avoid_agents && i < source->agents.count; i++)
        if (&source->agents.items[i] != agent && source->agents.items[i].avoid_agents)
            return true;
    return false;
}

static bool has_unknown_obstacle(const run_result *result)
{
    for (size_t i = 0; i < result->obstacles.count; i++)
        if (result->obstacles.items[i].enabled && !result->obstacles.items[i].has_slot)
            return true;
    return false;
}

/* Whether the scenario itself gives the agent cause to end so, route or no route. */
static bool has_excuse(const scenario *source, const run_result *result,
                       const scenario_agent *agent, nav_status ending)
{
    bool was_kept_waiting = ending == NAV_STATUS_BLOCKED || ending == NAV_STATUS_TIMEOUT;
    bool may_queue = source->max_requests && (size_t)source->max_requests < source->agents.count;
    return has_unknown_obstacle(result) || (was_kept_waiting && has_company(source, agent)) ||
           (ending == NAV_STATUS_TIMEOUT && may_queue);
}

static bool has_died(const agent_result *end)
{
    return end->reason == NAV_REASON_FATAL_FALL || end->reason == NAV_REASON_DROWNED;
}

static const char *ending_of(const agent_result *end)
{
    return has_died(end) ? nav_reason_name(end->reason) : nav_status_name(end->status);
}

/* Whatever its goals, and route or no route, an agent could have stayed where it was. */
static verdict judge_fatal_fall(const nav_world *world, const scenario *source,
                                const run_result *result, size_t index)
{
    const scenario_agent *agent = &source->agents.items[index];
    const agent_result *end = &result->agents.items[index];
    nav_body_def body = scenario_body_to_nav(source, agent->body);
    if (end->reason != NAV_REASON_FATAL_FALL || last_change(source, result) >= 0 ||
        agent->inputs.count || agent->velocity.given || !footing_at(world, &body, agent->at))
        return (verdict){0};
    verdict found = verdict_of(FINDING_STRANDED, "%s%s", ending_of(end),
                               has_company(source, agent) ? " in company" : "");
    found = verdict_about(found, agent->at, end->position);
    verdict_say(&found, "under %s, an agent that is safe at %s dies of a fall at %s after %g s",
                scenario_model_name(agent->model), word_point(world, agent->at).text,
                word_point(world, end->position).text, end->time);
    return found;
}

/* Three times what its model promises, for all of its way since the world last changed. */
static bool had_time(simulator *sim, const scenario *source, const run_result *result,
                     fixed_trip trip, const agent_result *end, double ticks_left)
{
    double changed = last_change(source, result), ticks = ticks_left;
    if (changed >= 0 && end->footing_time > changed)
        ticks = fmax(
            ticks, promised_ticks(sim, source, result, trip, end->first_footing, (nav_vitals){0}));
    if (changed >= 0) /* what it dug is gone from the world that the promise was asked of */
        ticks += end->digging_ticks;
    double spare = trip.time_limit - fmax(changed, 0) - trip.agent->blocked_timeout;
    return 3 * ticks / source->tick_rate <= spare;
}

/* The simulator holds the world as the run left it. */
static verdict judge_ending(simulator *sim, const scenario *source, const run_result *result,
                            size_t index)
{
    verdict found = {0};
    const agent_result *end = &result->agents.items[index];
    fixed_trip trip;
    if (end->status == NAV_STATUS_ARRIVED || !find_fixed_trip(sim->world, source, index, &trip) ||
        has_excuse(source, result, trip.agent, end->status))
        return found;
    const scenario_agent *agent = trip.agent;
    double changed = last_change(source, result);
    bool never_changed = changed < 0;
    bool was_harmed_or_fell = end->status == NAV_STATUS_HARMED || end->status == NAV_STATUS_FELL;
    if (!never_changed && (was_harmed_or_fell ? end->footing_time <= changed + GRACE
                                              : end->time <= changed + REACTION))
        return found;

    /* A change may have thrown the body anywhere, or shut it in under water, so what counts is the
     * way on from its end. */
    nav_vec3 from = never_changed ? agent->at : end->position;
    bool drowned = end->reason == NAV_REASON_DROWNED;
    nav_vitals used = {never_changed || drowned ? 0 : end->damage,
                       .blocks = never_changed ? 0 : end->blocks_used};
    double ticks = was_harmed_or_fell && !never_changed && !drowned
                       ? 0
                       : promised_ticks(sim, source, result, trip, from, used);
    if (ticks < 0 ||
        (end->status == NAV_STATUS_TIMEOUT && !had_time(sim, source, result, trip, end, ticks)))
        return found;

    const nav_world *world = sim->world;
    found = verdict_of(
        FINDING_STRANDED, "%s%s%s%s", ending_of(end), trip.goal->quarry ? " in pursuit" : "",
        has_company(source, agent) ? " in company" : "", never_changed ? "" : " after a change");
    if (end->reason == NAV_REASON_FALSE_ARRIVAL)
        found = verdict_of(FINDING_FALSE_ARRIVAL, "said by the pathfinder");
    found = verdict_about(found, agent->at, trip.to);
    verdict_say(&found, "%s has a route %s, but its agent ends %s at %s after %g s",
                scenario_model_name(agent->model), word_span(world, found.from, found.to).text,
                nav_status_name(end->status), word_point(world, end->position).text, end->time);
    if (has_died(end))
        verdict_say(&found, ", %s", drowned ? "drowned" : "killed by a fall");
    if (found.kind == FINDING_FALSE_ARRIVAL)
        verdict_say(&found, ", where it is said to have arrived");
    return found;
}

/* On a grid where nothing changes, an agent that starts clear of forbidden ground stays clear. */
static verdict judge_caution(nav_world *world, const scenario *source, const run_result *result)
{
    verdict found = {0};
    if (source->world.kind != NAV_WORLD_GRID || last_change(source, result) >= 0 ||
        source->obstacles.count)
        return found;
    overlay placed = {.world = world};
    overlay_add_threats(&placed, source->threats);
    for (size_t i = 0; i < source->agents.count && !found.kind; i++) {
        const scenario_agent *agent = &source->agents.items[i];
        nav_body_def body = scenario_body_to_nav(source, agent->body);
        if (result->agents.items[i].under_threat == 0 || agent->inputs.count ||
            scenario_caution(agent).active != NAV_THREATS_FORBIDDEN ||
            nav_world_exposure(world, &body, agent->at, agent->at).threat.kind)
            continue;
        found = verdict_of(FINDING_INVARIANT, "under threat");
        verdict_say(&found, "%s starts clear of threats that never move, and spends %g s under one",
                    agent->id, result->agents.items[i].under_threat);
    }
    overlay_remove(&placed);
    return found;
}

/* The simulator holds the world as the second run left it. */
static verdict judge_runs(simulator *sim, const scenario *source, const run_result *result,
                          uint64_t second_hash)
{
    verdict found = judge_invariants(source, result);
    if (!found.kind && second_hash != result->hash) {
        found = verdict_of(FINDING_NONDETERMINISTIC, "second run");
        verdict_say(&found, "a second run of the same scenario has another hash");
    }
    if (!found.kind)
        found = judge_caution(sim->world, source, result);
    for (size_t i = 0; i < source->agents.count && !found.kind; i++)
        found = judge_ending(sim, source, result, i);
    for (size_t i = 0; i < source->agents.count && !found.kind; i++)
        found = judge_fatal_fall(sim->world, source, result, i);
    return found;
}

bool pipeline_judge(simulator *sim, const scenario *source, verdict *found, run_result *result,
                    problem *why)
{
    scenario bare = *source;
    bare.check.given = false;
    /* Unless any status will do, a script that runs out of time counts as an error. */
    scenario_expectation anything = {.agent = (char[]){"*"}, .statuses = UINT32_MAX};
    bare.expectations.items = &anything;
    bare.expectations.count = 1;
    if (!simulator_load(sim, &bare, why) ||
        !run_scenario(sim, &bare, (run_options){0}, result, why))
        return false;

    /* The second run finds the graphs and the memo warm, which must not show. */
    run_result again = {0};
    bool is_spent = run_edits_world(&bare);
    bool ran = !is_spent || simulator_load(sim, &bare, why);
    nav_mark before = is_spent ? (nav_mark){0} : nav_world_mark(sim->world);
    /* A lone agent's own edits are no change: its promise was made in the world as it began. */
    run_options options = {.keeps_edits = result->changed_at >= 0};
    ran = ran && run_scenario(sim, &bare, options, &again, why);
    if (ran)
        *found = judge_runs(sim, &bare, result, again.hash);
    else
        run_result_free(result);
    if (!is_spent && nav_world_rewind(sim->world, before) != NAV_OK)
        out_of_memory();
    run_result_free(&again);
    return ran;
}
