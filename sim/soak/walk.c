#include "sim/soak/walk.h"

#include "replay/base/bundle.h"
#include "sim/findings/rerun.h"
#include "sim/outside/binding.h"

#include <inttypes.h>
#include <stdlib.h>

enum { DRAW_LIMIT = 32 }; /* more, of one trip that is declined each time */

static const query *row_of(const soak_plan *plan, size_t number)
{
    return plan->queries_file ? &plan->queries.items[number] : NULL;
}

static bool must_be_refused(const query *row)
{
    return row && row->has_reachable && !row->reachable;
}

static bool draw_trip(const soak_plan *plan, size_t number, uint64_t draw, trip *drawn)
{
    const query *row = row_of(plan, number);
    if (row)
        *drawn = (trip){row->from, row->to};
    return row || trip_choose(&plan->rival.chooser, plan->seed, number + (draw << 32), drawn);
}

/* It borrows the world's description, which may be large: release it with trip_scenario_free. */
static scenario trip_scenario(const soak_plan *plan, size_t number, trip walked)
{
    const scenario *base = plan->source;
    scenario made = {.name = plan->queries_file
                                 ? text_format("row-%zu", number + 1)
                                 : text_format("seed-%" PRIu64 "-trip-%zu", plan->seed, number + 1),
                     .seed = base->seed,
                     .tick_rate = base->tick_rate,
                     .max_time = rivalry_time_allowed(&plan->rival, &plan->who, walked),
                     .budget = base->budget,
                     .obstacle_slots = base->obstacle_slots,
                     .world = base->world,
                     .obstacles = plan->who.standing};
    scenario_agent *agent = LIST_ADD(&made.agents);
    *agent = scenario_agent_copy(plan->agent);
    agent->at = walked.from;
    agent->start_time = 0;
    scenario_add_goal(agent, SCENARIO_GOAL_TO)->to = walked.to;
    if (must_be_refused(row_of(plan, number))) {
        scenario_expectation *refusal = scenario_add_expectation(&made, SCENARIO_EXPECT_AGENT);
        free(refusal->agent);
        refusal->agent = copy_text(agent->id);
        refusal->statuses = 1U << NAV_STATUS_UNREACHABLE;
        if (made.obstacles.count > 0)
            refusal->statuses |= 1U << NAV_STATUS_BLOCKED;
    }
    return made;
}

static void trip_scenario_free(scenario *made)
{
    made->world = (scenario_world){0};
    made->obstacles = (scenario_obstacles){0};
    scenario_free(made);
}

/* `replay_bytes` may be NULL. */
static bool keep(const soak_plan *plan, const scenario *made, const text *replay_bytes, text *stem,
                 problem *why)
{
    text written = {0};
    char *beside = text_format("%s/scenario", plan->out);
    scenario_write(made, beside, &written);
    const bundle_file files[] = {{".replay", replay_bytes}, {".json", &written}};
    saved_bundle saved = {0};
    bool kept = replay_bytes ? bundle_save(plan->out, made->name, files, 2, &saved, why)
                             : bundle_save(plan->out, made->name, files + 1, 1, &saved, why);
    if (kept)
        text_add(stem, saved.stem);
    saved_bundle_free(&saved);
    free(beside);
    free(written.bytes);
    return kept;
}

static bool keep_failure(const soak_plan *plan, const scenario *made, const run_result *result,
                         trip_outcome *outcome, text *stem, problem *why)
{
    text bytes = {0}, said = {0};
    bool kept =
        rerun_failure(plan->who.sim, made, (run_options){.replay_memory = &bytes}, &said, why) &&
        keep(plan, made, &bytes, stem, why);
    const run_failure *guess = run_result_find(result, FAILURE_UNKNOWN_BLOCK);
    const run_failure *lie = run_result_find(result, FAILURE_FALSE_ARRIVAL);
    const run_failure *chief = guess ? guess : lie ? lie : result->failures.items;
    if (outcome->is_declined && !guess)
        problem_set(&outcome->explanation, "%s has no route%s", planner_name(plan->who.graph, NULL),
                    plan->queries_file ? "" : ", and full has one");
    else
        problem_set(&outcome->explanation, "%s",
                    guess || lie || said.size == 0 ? chief->message : said.bytes);
    free(bytes.bytes);
    free(said.bytes);
    return kept;
}

/* Makes the error name what repeats it. */
static void place_error(const soak_plan *plan, size_t number, const scenario *made, problem *error)
{
    text stem = {0};
    problem unkept;
    if (nav_graph_pathfinder(plan->who.graph) && keep(plan, made, NULL, &stem, &unkept))
        problem_prefix(error, "%s.json", stem.bytes);
    else if (plan->queries_file)
        problem_prefix(error, "%s:%zu", plan->queries_file, row_of(plan, number)->line);
    outside_clear_misbehaviour();
    free(stem.bytes);
}

static bool has_proven_arrival(const run_result *result)
{
    return result->agents.items[0].status == NAV_STATUS_ARRIVED &&
           !run_result_find(result, FAILURE_UNKNOWN_BLOCK);
}

static void judge_walk(const soak_plan *plan, size_t number, const run_result *result,
                       trip_outcome *outcome)
{
    const pathfinder *outside = pathfinder_of_graph(plan->who.graph);
    const agent_result *agent = result->agents.items;
    bool is_refusal = must_be_refused(row_of(plan, number));
    bool has_no_route =
        agent->status == NAV_STATUS_UNREACHABLE && agent->waypoints == 0 && !is_refusal;
    outcome->agent = *agent;
    outcome->arrived = has_proven_arrival(result);
    outcome->is_declined = outside && has_no_route;
    outcome->is_excused = outcome->is_declined && plan->allows_declined;
    outcome->failed = result->failures.count > 0 && !outcome->is_excused;
    if (outside && (has_no_route || (is_refusal && agent->waypoints == 0)))
        outcome->judged.declined++;
    else if (!outside || pathfinder_has_promised(outside))
        tally_add(&outcome->judged, (judged_tally){.routes = 1, .moves = agent->waypoints});
}

static void walk_own(const soak_plan *plan, size_t number, const scenario *made,
                     trip_outcome *outcome, text *stem)
{
    run_result result = {0};
    problem why;
    bool ran = outside_went_well(&why) &&
               run_scenario(plan->who.sim, made, (run_options){0}, &result, &why);
    if (ran) {
        judge_walk(plan, number, &result, outcome);
        ran = !outcome->failed || keep_failure(plan, made, &result, outcome, stem, &why);
    } else {
        place_error(plan, number, made, &why);
    }
    if (!ran)
        outcome->error = why;
    run_result_free(&result);
}

static void walk_rival(const soak_plan *plan, size_t number, const scenario *made,
                       trip_outcome *outcome)
{
    run_result result;
    problem why;
    if (rivalry_walk(&plan->rival, plan->who.sim, made, &result, &why))
        outcome->rival_arrived = has_proven_arrival(&result);
    else
        problem_set(&outcome->rival_error, "trip %zu, with %s: %s", number + 1, plan->rival.name,
                    why.text);
    outside_clear_misbehaviour();
    run_result_free(&result);
}

void soak_walk(const soak_plan *plan, size_t number, trip_outcome *outcome, text *stem)
{
    *outcome = (trip_outcome){0};
    uint64_t draws = plan->queries_file ? 1 : 1 + DRAW_LIMIT;
    for (uint64_t draw = 0; draw == 0 || (outcome->is_excused && draw < draws); draw++) {
        *outcome = (trip_outcome){.judged = outcome->judged};
        if (!draw_trip(plan, number, draw, &outcome->walked)) {
            problem_set(&outcome->error, "found no place to start trip %zu from", number + 1);
            break;
        }
        scenario made = trip_scenario(plan, number, outcome->walked);
        walk_own(plan, number, &made, outcome, stem);
        if (plan->rival.walks && !outcome->is_excused)
            walk_rival(plan, number, &made, outcome);
        trip_scenario_free(&made);
    }
    outcome->judged.errors = outcome->error.text[0] || outcome->rival_error.text[0];
}

void soak_keep_crashed(const soak_plan *plan, size_t number, text *stem)
{
    trip walked;
    if (!draw_trip(plan, number, 0, &walked))
        return;
    scenario made = trip_scenario(plan, number, walked);
    problem why;
    keep(plan, &made, NULL, stem, &why);
    trip_scenario_free(&made);
}
