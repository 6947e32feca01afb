/* Shrinking a scenario while it fails in the way that it does now. */
#include "sim/findings/shrink/failure.h"

#include "replay/explain/explain.h"
#include "sim/findings/needs/needs.h"
#include "sim/findings/rerun.h"
#include "sim/findings/shrink/shrink.h"
#include "sim/judge/footing.h"
#include "sim/oracle/attempt.h"
#include "sim/oracle/check.h"
#include "sim/oracle/oracles.h"
#include "sim/run/label.h"
#include "sim/run/prepare.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* ---- Checks ---------------------------------------------------------------------------------- */

#define SHORT_TRIP 8.0
#define SMALL_WORLD 100.0 /* fills or colliders */

typedef struct {
    const experiment *by;
    const verdict *sought;
    double effort;
} check_test;

static double effort_of(const scenario *source)
{
    double parts = (double)(source->world.fills.count + source->world.colliders.count);
    double length = nav_distance(source->check.from, source->check.to);
    return fmax(1, fmax(length / SHORT_TRIP, parts / SMALL_WORLD)) *
           fmax(1, (double)source->agents.count);
}

static bool check_still_fails(void *user, const scenario *candidate)
{
    check_test *test = user;
    test->effort += effort_of(candidate);
    return (test->by->effort == 0 || test->effort <= test->by->effort) &&
           experiment_fails_like(test->by, candidate, test->sought);
}

static scenario_agent *add_walker(scenario *self, const verdict *found, scenario_goal_kind kind)
{
    scenario_agent *agent = scenario_add_agent(self, "bot", found->start);
    agent->body = self->check.body;
    if (self->check.stuck_timeout > 0)
        agent->stuck_timeout = self->check.stuck_timeout;
    agent->model = scenario_model_copy(self->check.model);
    scenario_goal *goal = scenario_add_goal(agent, kind);
    bool is_physics = check_oracle(self->check.kind) == SCENARIO_CHECK_PHYSICS;
    bool is_exact = is_physics && !scenario_model_is_external(agent->model);
    goal->distance = is_exact ? FOOTING_HEIGHT_TOLERANCE : PILOT_GOAL_DISTANCE;
    if (kind == SCENARIO_GOAL_TO)
        goal->to = found->to;
    else
        *LIST_ADD(&goal->targets) = found->to;
    return agent;
}

bool witness_arrives(simulator *sim, const scenario *self)
{
    scenario bare = *self;
    bare.check.given = false;
    run_result result;
    problem why;
    if (!run_scenario(sim, &bare, (run_options){0}, &result, &why))
        return false;
    bool arrives = result.agents.count > 0 && result.agents.items[0].status == NAV_STATUS_ARRIVED;
    run_result_free(&result);
    return arrives;
}

/* A check needs no agent, but a replay does. */
static void add_witness(simulator *sim, scenario *self, const verdict *found)
{
    add_walker(self, found, SCENARIO_GOAL_TO);
    if (found->kind != FINDING_PHANTOM || !witness_arrives(sim, self))
        return;

    /* The body can do it, so the harm is in choosing with one model and planning with the other. */
    scenario_agent_free(&self->agents.items[--self->agents.count]);
    scenario_agent *agent = add_walker(self, found, SCENARIO_GOAL_TO_NEAREST);
    agent->select_model = agent->model ? agent->model : scenario_model_create(SCENARIO_MODEL_FULL);
    agent->model = scenario_model_copy(self->check.against);
    agent->goals.items[0].validate_path = false;
}

/* The pipeline check has no need of them, but they tell a reader where to look. */
static void name_first_trip(scenario *self)
{
    if (self->agents.count == 0)
        return;
    const scenario_agent *first = &self->agents.items[0];
    bool has_trip = first->goals.count > 0 && first->goals.items[0].kind == SCENARIO_GOAL_TO;
    self->check.from = first->at;
    self->check.to = has_trip ? first->goals.items[0].to : first->at;
}

static bool shrink_keeping(const experiment *by, scenario *self, const verdict *kept, problem *why)
{
    check_test test = {by, .sought = kept};
    return shrink_scenario(self, (shrink_test){check_still_fails, &test, kept->start}, why);
}

/* An outside pilot is first given little time to recover, which mostly makes no difference. */
static bool shrink_hastily(const experiment *by, scenario *self, verdict *found)
{
    experiment hasty = *by;
    hasty.is_hasty = true;
    scenario small = scenario_copy(self);
    verdict left;
    problem why;
    bool holds = experiment_fails_like(&hasty, &small, found) &&
                 shrink_keeping(&hasty, &small, found, &why) &&
                 experiment_judge(by, &small, &left, &why) && verdict_same_fault(&left, found);
    scenario_free(holds ? self : &small);
    if (holds) {
        *self = small;
        *found = left;
    }
    return holds;
}

bool shrink_finding(const experiment *by, scenario *self, verdict *found, problem *why)
{
    if (misbehaviour_is_slow_to_repeat(found) ||
        (scenario_model_is_external(self->check.model) && found->kind != FINDING_CRASH &&
         check_oracle(self->check.kind) == SCENARIO_CHECK_PHYSICS &&
         shrink_hastily(by, self, found)))
        return true;
    verdict left;
    if (!shrink_keeping(by, self, found, why) || !experiment_judge(by, self, &left, why))
        return false;
    *found = left.kind ? left : *found;
    return true;
}

void finding_present(simulator *sim, scenario *self, const verdict *found)
{
    problem why;
    self->check.kind = check_showing(found->kind, self->check.kind);
    if (check_oracle(self->check.kind) == SCENARIO_CHECK_PIPELINE)
        name_first_trip(self);
    if (simulator_load(sim, self, &why) && self->agents.count == 0 &&
        check_oracle(self->check.kind) != SCENARIO_CHECK_PIPELINE && found->kind != FINDING_CRASH)
        add_witness(sim, self, found);
}

/* Its description ends by saying what the small scenario needs. */
bool shrink_check(simulator *sim, scenario *self, verdict *found, problem *why)
{
    const experiment by = {sim, .is_apart = found->kind == FINDING_CRASH};
    if (!shrink_finding(&by, self, found, why))
        return false;
    text said = {0};
    text_add(&said, found->explanation);
    if (self->check.earlier.count > 0) {
        text_add(&said, ". It needs the earlier worlds that are saved with it");
    } else {
        scenario plainer = scenario_copy(self);
        verdict on_plainer = *found;
        fault needs;
        needs_find(&by, &plainer, &on_plainer, true, &needs);
        scenario_free(&plainer);
        fault_describe(&needs, &said);
        fault_keep(&needs, &self->check.needs);
    }
    free(self->description);
    self->description = said.bytes;
    finding_present(sim, self, found);
    return true;
}

/* ---- Runs ------------------------------------------------------------------------------------ */

/* Without these, an agent that should arrive would fail just as well in an empty world. */
typedef struct {
    nav_status status;
    nav_reason reason;
    bool goal_has_footing;
    bool goal_has_route; /* under `full`; asked only if the agent's own model saw none */
} circumstances;

/* As `explain` gives it. */
typedef struct {
    incident_cause cause;
    char hazard[48]; /* the block that did harm; or empty */
} run_cause;

typedef struct {
    simulator *sim;
    const run_failure *failure;
    circumstances were;
    run_cause cause;
} run_test;

static bool ended_badly(nav_status status)
{
    return status == NAV_STATUS_STUCK || status == NAV_STATUS_HARMED || status == NAV_STATUS_FELL ||
           status == NAV_STATUS_BLOCKED;
}

/* It runs the scenario again, recorded. */
static run_cause cause_in_run(simulator *sim, const scenario *source, const char *id)
{
    run_cause found = {0};
    problem why;
    replay *recording =
        simulator_load(sim, source, &why) ? run_recorded(sim, source, NULL, NULL, &why) : NULL;
    incident_list all = recording ? explain_incidents(recording) : (incident_list){0};
    for (size_t i = 0; i < all.count; i++) {
        const incident *each = &all.items[i];
        if (each->actor == REPLAY_NO_ACTOR || each->recovered ||
            strcmp(recording->actors.items[each->actor].id, id) != 0)
            continue;
        found.cause = each->cause;
        if (each->cause == CAUSE_HARM)
            snprintf(found.hazard, sizeof found.hazard, "%s",
                     word_block(recording->world, each->hit));
        break;
    }
    free(all.items);
    replay_close(recording);
    return found;
}

static circumstances circumstances_of(simulator *sim, const scenario *source,
                                      const run_result *result, const char *id)
{
    circumstances are = {0};
    const agent_result *ended = run_result_agent(result, id);
    if (!ended)
        return are;
    are.status = ended->status;
    bool is_telling = ended->reason == NAV_REASON_FATAL_FALL ||
                      ended->reason == NAV_REASON_DROWNED || ended->reason == NAV_REASON_DEADLY ||
                      ended->reason == NAV_REASON_FALSE_ARRIVAL ||
                      are.status == NAV_STATUS_UNREACHABLE;
    are.reason = is_telling ? ended->reason : NAV_REASON_NONE;
    const scenario_agent *agent = &source->agents.items[ended - result->agents.items];
    if (are.status != NAV_STATUS_UNREACHABLE || agent->goals.count == 0)
        return are;
    const scenario_goal *goal = &agent->goals.items[agent->goals.count - 1];
    nav_body_def body = scenario_body_to_nav(source, agent->body);
    problem why;
    nav_graph *graph = simulator_graph(sim, body, NULL, &why);
    if (graph && goal->kind == SCENARIO_GOAL_TO) {
        are.goal_has_footing = footing_at(sim->world, &body, goal->to);
        are.goal_has_route =
            simulator_plan(sim, graph, NAV_ALGORITHM_ASTAR, agent->at, goal->to).status ==
            NAV_SEARCH_FOUND;
    }
    return are;
}

static bool run_still_fails(void *user, const scenario *candidate)
{
    const run_test *test = user;
    run_result result;
    problem why;
    if (!simulator_load(test->sim, candidate, &why) ||
        !check_and_run(test->sim, candidate, (run_options){0}, &result, &why))
        return false;
    bool fails = run_result_fails_like(&result, test->failure);
    if (fails) {
        circumstances are = circumstances_of(test->sim, candidate, &result, test->failure->actor);
        fails = are.status == test->were.status && are.reason == test->were.reason &&
                are.goal_has_footing == test->were.goal_has_footing &&
                are.goal_has_route == test->were.goal_has_route;
    }
    run_result_free(&result);
    if (!fails || !ended_badly(test->were.status))
        return fails;
    run_cause now = cause_in_run(test->sim, candidate, test->failure->actor);
    return now.cause == test->cause.cause && strcmp(now.hazard, test->cause.hazard) == 0;
}

static nav_vec3 place_of_failure(const scenario *source, const run_result *result)
{
    const agent_result *ended = run_result_agent(result, result->failures.items[0].actor);
    if (ended)
        return ended->position;
    for (size_t i = 0; i < source->expectations.count; i++) {
        const scenario_expectation *expected = &source->expectations.items[i];
        if (expected->kind == SCENARIO_EXPECT_ROUTE)
            return expected->route.from;
        if (expected->connected.count > 0)
            return expected->connected.items[0];
    }
    return result->agents.count > 0 ? result->agents.items[0].position : (nav_vec3){0};
}

/* The first failure is kept, and with it how its agent ended and why, and whether that agent's goal
 * could be reached. */
static bool shrink_run(simulator *sim, scenario *self, const run_result *result, problem *why)
{
    const run_failure *first = &result->failures.items[0];
    run_test test = {sim, first, .were = circumstances_of(sim, self, result, first->actor)};
    if (ended_badly(test.were.status))
        test.cause = cause_in_run(sim, self, first->actor);
    nav_vec3 focus = place_of_failure(self, result);
    return shrink_scenario(self, (shrink_test){run_still_fails, &test, focus}, why);
}

/* ---- Either ---------------------------------------------------------------------------------- */

static bool has_failure_to_keep(const scenario *source, const nav_world *world, run_result *result,
                                const char *path, problem *why)
{
    /* The small world would have stone in its place, and pass the guess off as a fact. */
    const run_failure *guess = run_result_find(result, FAILURE_UNKNOWN_BLOCK);
    if (guess)
        return FAIL(why, "%s: %s", path, guess->message);
    if (result->failures.count > 0)
        return true;
    vacuous_parts_find(source, world, result);
    if (result->failures.count > 0)
        return FAIL(why, "%s has no failure to shrink but this: %s", path,
                    result->failures.items[0].message);
    return FAIL(why, "%s passes, so there is no failure to shrink", path);
}

/* A check that still finds its fault is what is kept; otherwise the run's failure is. */
static bool shrink_check_or_run(simulator *sim, scenario *source, const run_result *result,
                                const char *path, problem *why)
{
    verdict found = {0};
    if (source->check.given && !check_repeat(sim, source, &found, why))
        return FAIL_WITHIN(why, "%s", path);
    return found.kind ? shrink_check(sim, source, &found, why)
                      : shrink_run(sim, source, result, why);
}

bool shrink_failure(simulator *sim, scenario *source, const char *path, problem *why)
{
    jitter_apply(source, sim->world);
    free(source->known_failure); /* the small scenario is there to fail */
    source->known_failure = NULL;
    run_result result;
    if (!check_and_run(sim, source, (run_options){0}, &result, why))
        return FAIL_WITHIN(why, "%s", path);
    bool shrunk = has_failure_to_keep(source, sim->world, &result, path, why) &&
                  simulator_load(sim, source, why) &&
                  shrink_check_or_run(sim, source, &result, path, why);
    run_result_free(&result);
    return shrunk;
}
