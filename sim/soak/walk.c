/* One trip of a soak. */
#include "sim/soak/soak.h"

#include "sim/findings/evidence.h"
#include "sim/findings/rerun.h"
#include "sim/outside/binding.h"
#include "sim/run/impasse.h"
#include "sim/soak/place.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum {
    DRAW_LIMIT = 32, /* more, of one trip that is declined each time */
    DARE_INTERVAL = 4
};

static const query *row_of(const soak *self, size_t number)
{
    return self->queries_file ? &self->queries.items[number] : NULL;
}

static bool must_be_refused(const query *row)
{
    return row && row->has_reachable && !row->reachable;
}

/* No trip that `full` draws crosses a fault that is the only way through, such as a navmesh in a
 * door that is too narrow. So some go on to another trip's end, if only the pathfinder offers to.
 */
static void dare(const soak *self, uint64_t number, trip *drawn)
{
    trip other;
    if (!nav_graph_pathfinder(self->who.graph) || !nav_world_surfaces(self->who.sim->world) ||
        number % DARE_INTERVAL != DARE_INTERVAL - 1 ||
        !trip_choose(&self->chooser, ~self->seed, number, &other))
        return;
    other.from = drawn->from;
    if (!trip_has_route(&self->chooser, other) && trip_has_route(&self->who, other))
        *drawn = other;
}

static bool draw_trip(const soak *self, size_t number, uint64_t draw, trip *drawn)
{
    const query *row = row_of(self, number);
    if (row) {
        *drawn = (trip){row->from, row->to};
        return true;
    }
    if (!trip_choose(&self->chooser, self->seed, number + (draw << 32), drawn))
        return false;
    dare(self, number + (draw << 32), drawn);
    return true;
}

/* Release it with setup_release_scenario. */
static scenario trip_scenario(const soak *self, size_t number, trip walked)
{
    scenario made = setup_lend_scenario(self->setup, self->who.standing);
    made.name = self->queries_file
                    ? text_format("row-%zu", number + 1)
                    : text_format("seed-%" PRIu64 "-trip-%zu", self->seed, number + 1);
    made.max_time = trip_time_allowed(&self->who, walked);
    if (self->chooser.graph != self->who.graph)
        made.max_time = fmax(made.max_time, trip_time_allowed(&self->chooser, walked));
    scenario_agent *agent = LIST_ADD(&made.agents);
    *agent = scenario_agent_copy(&self->setup->agent);
    agent->at = walked.from;
    agent->start_time = 0;
    agent->velocity = (scenario_velocity){0};
    scenario_add_goal(agent, SCENARIO_GOAL_TO)->to = walked.to;
    if (must_be_refused(row_of(self, number))) {
        scenario_expectation *refused = scenario_add_expectation(&made, SCENARIO_EXPECT_AGENT);
        free(refused->agent);
        refused->agent = copy_text(agent->id);
        refused->statuses = 1U << NAV_STATUS_UNREACHABLE;
        if (made.obstacles.count > 0)
            refused->statuses |= 1U << NAV_STATUS_BLOCKED;
    }
    return made;
}

/* `replay_bytes` may be NULL. */
static bool save(const soak *self, const scenario *made, const text *replay_bytes,
                 trip_outcome *outcome, problem *why)
{
    saved_bundle saved = {0};
    bool kept = evidence_add_unshrunk(made, replay_bytes, self->out, made->name, &saved, why);
    if (kept)
        snprintf(outcome->stem, sizeof outcome->stem, "%s", saved.stem);
    outcome->made_files = saved.made.count == 2;
    saved_bundle_free(&saved);
    return kept;
}

static bool had_no_route(const agent_result *agent)
{
    return agent->status == NAV_STATUS_UNREACHABLE && agent->waypoints == 0;
}

static nav_vec3 place_failure(const soak *self, const trip_outcome *outcome,
                              const text *replay_bytes)
{
    if (!had_no_route(&outcome->agent))
        return place_of_incident(replay_bytes, &outcome->agent);
    nav_vec3 place = place_of_refusal(&self->who, &self->chooser, outcome->walked);
    outside_clear_misbehaviour(); /* only the trips are judged */
    return place;
}

static bool save_failure(const soak *self, const scenario *made, const run_result *result,
                         trip_outcome *outcome, problem *why)
{
    text bytes = {0}, said = {0};
    bool kept =
        rerun_failure(self->who.sim, made, (run_options){.replay_memory = &bytes}, &said, why) &&
        save(self, made, &bytes, outcome, why);
    const run_failure *guess = run_result_find(result, FAILURE_UNKNOWN_BLOCK);
    const run_failure *lie = run_result_find(result, FAILURE_FALSE_ARRIVAL);
    const run_failure *chief = guess ? guess : lie ? lie : result->failures.items;
    if (outcome->is_declined && !guess)
        problem_set(&outcome->explanation, "%s has no route%s", planner_name(self->who.graph, NULL),
                    impasse_between(self->who.sim, self->who.graph, &self->who.body,
                                    outcome->walked.from, outcome->walked.to)
                        .words);
    else
        problem_set(&outcome->explanation, "%s",
                    guess || lie || said.size == 0 ? chief->message : said.bytes);
    if (kept)
        outcome->failed_at = place_failure(self, outcome, &bytes);
    free(bytes.bytes);
    free(said.bytes);
    return kept;
}

/* Makes the error name what repeats it. */
static void place_error(const soak *self, size_t number, const scenario *made,
                        trip_outcome *outcome)
{
    problem unsaved;
    if ((nav_graph_pathfinder(self->who.graph) || pathfinder_of_bodies()) &&
        save(self, made, NULL, outcome, &unsaved))
        problem_prefix(&outcome->error, "%s.json", outcome->stem);
    else if (self->queries_file)
        problem_prefix(&outcome->error, "%s:%zu", self->queries_file, row_of(self, number)->line);
    outside_clear_misbehaviour();
}

static bool has_proven_arrival(const run_result *result)
{
    return result->agents.items[0].status == NAV_STATUS_ARRIVED &&
           !run_result_find(result, FAILURE_UNKNOWN_BLOCK);
}

static void judge_walk(const soak *self, size_t number, const run_result *result,
                       trip_outcome *outcome)
{
    const pathfinder *outside = pathfinder_of_graph(self->who.graph);
    const agent_result *agent = result->agents.items;
    bool is_refusal = must_be_refused(row_of(self, number));
    bool has_no_route = had_no_route(agent) && !is_refusal;
    outcome->agent = *agent;
    outcome->arrived = has_proven_arrival(result);
    outcome->is_declined = outside && has_no_route;
    outcome->is_excused = outcome->is_declined && self->allows_declined;
    outcome->failed = result->failures.count > 0 && !outcome->is_excused;
    if (outside && (has_no_route || (is_refusal && agent->waypoints == 0)))
        outcome->judged.declined++;
    else if (!outside || outside->has_promised)
        tally_add(&outcome->judged, (judged_tally){.routes = 1, .moves = agent->waypoints});
}

static void walk_own(const soak *self, size_t number, const scenario *made, trip_outcome *outcome)
{
    run_result result = {0};
    problem why;
    if (!outside_went_well(&why) ||
        !run_scenario(self->who.sim, made, (run_options){0}, &result, &why)) {
        outcome->error = why;
        place_error(self, number, made, outcome);
        return;
    }
    judge_walk(self, number, &result, outcome);
    if (outcome->failed && !save_failure(self, made, &result, outcome, &why))
        outcome->error = why;
    run_result_free(&result);
}

static void walk_against(const soak *self, size_t number, const scenario *made,
                         trip_outcome *outcome)
{
    scenario_agent agent = made->agents.items[0];
    agent.model = self->against_model;
    agent.select_model = NULL;
    scenario theirs = *made;
    theirs.agents.items = &agent;

    run_result result;
    problem why;
    if (run_scenario(self->who.sim, &theirs, (run_options){0}, &result, &why))
        outcome->against_arrived = has_proven_arrival(&result);
    else
        problem_set(&outcome->against_error, "trip %zu, with %s: %s", number + 1,
                    self->against_name, why.text);
    outside_clear_misbehaviour();
    run_result_free(&result);
}

void soak_walk(const soak *self, size_t number, trip_outcome *outcome)
{
    *outcome = (trip_outcome){0};
    uint64_t draws = self->queries_file ? 1 : 1 + DRAW_LIMIT;
    for (uint64_t draw = 0; draw == 0 || (outcome->is_excused && draw < draws); draw++) {
        *outcome = (trip_outcome){.judged = outcome->judged};
        if (!draw_trip(self, number, draw, &outcome->walked)) {
            problem_set(&outcome->error, "found no place to start trip %zu from", number + 1);
            break;
        }
        scenario made = trip_scenario(self, number, outcome->walked);
        walk_own(self, number, &made, outcome);
        if (self->against_name && !outcome->is_excused)
            walk_against(self, number, &made, outcome);
        setup_release_scenario(&made);
    }
    outcome->judged.errors = outcome->error.text[0] || outcome->against_error.text[0];
}

void soak_save_crashed(const soak *self, size_t number, trip_outcome *outcome)
{
    trip walked;
    if (!draw_trip(self, number, 0, &walked))
        return;
    scenario made = trip_scenario(self, number, walked);
    problem why;
    save(self, &made, NULL, outcome, &why);
    setup_release_scenario(&made);
}
