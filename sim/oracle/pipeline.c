/* Whole scenarios: the invariants hold on each tick, each arrival is true, a second run has the
 * same hash, and each agent does as an onlooker's rules expect. */
#include "sim/oracle/onlooker.h"
#include "sim/oracle/oracles.h"

#include <math.h>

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

/* The simulator holds the world as the second run left it. */
static verdict judge_runs(const onlooker *watcher, const run_result *result, uint64_t second_hash)
{
    const scenario *source = watcher->source;
    verdict found = judge_invariants(source, result);
    if (!found.kind && second_hash != result->hash) {
        found = verdict_of(FINDING_NONDETERMINISTIC, "second run");
        verdict_say(&found, "a second run of the same scenario has another hash");
    }
    for (size_t i = 0; i < source->agents.count && !found.kind; i++)
        found = caution_judge(watcher, &watcher->trips[i], result);
    for (size_t i = 0; i < source->agents.count && !found.kind; i++)
        found = ending_judge(watcher, &watcher->trips[i], result);
    return found.kind ? found : watcher->breach;
}

/* The caller frees `watcher` either way. */
static bool run_watched(simulator *sim, const scenario *source, run_options options,
                        onlooker *watcher, run_result *result, problem *why)
{
    *result = (run_result){0};
    run *under_way = run_create(sim, source, options, why);
    *watcher = onlooker_begin(sim, source, under_way);
    bool ran = under_way && run_start(under_way, NULL, why);
    while (ran && run_step(under_way))
        onlooker_watch(watcher);
    ran = ran && run_finish(under_way, result, why);
    run_destroy(under_way);
    watcher->run = NULL;
    return ran;
}

/* An outside pathfinder may remember what it was asked, so it is asked the same in both runs. */
static bool run_first(simulator *sim, const scenario *source, run_result *result, problem *why)
{
    bool is_outside = false;
    for (size_t i = 0; i < source->agents.count; i++)
        is_outside |= scenario_model_is_external(source->agents.items[i].model);
    onlooker watcher = {0};
    bool ran = is_outside ? run_watched(sim, source, (run_options){0}, &watcher, result, why)
                          : run_scenario(sim, source, (run_options){0}, result, why);
    onlooker_free(&watcher);
    return ran;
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
    if (!simulator_load(sim, &bare, why) || !run_first(sim, &bare, result, why))
        return false;

    /* The second run finds the graphs and the memo warm, and the onlooker asks them questions.
     * Neither may show. */
    run_result again = {0};
    bool is_spent = run_edits_world(&bare);
    bool ran = !is_spent || simulator_load(sim, &bare, why);
    nav_mark before = is_spent ? (nav_mark){0} : nav_world_mark(sim->world);
    /* A lone agent's own edits are no change: its promise was made in the world as it began. */
    run_options options = {.keeps_edits = result->changed_at >= 0};
    onlooker watcher = {0};
    ran = ran && run_watched(sim, &bare, options, &watcher, &again, why);
    if (ran)
        *found = judge_runs(&watcher, result, again.hash);
    else
        run_result_free(result);
    onlooker_free(&watcher);
    if (!is_spent && nav_world_rewind(sim->world, before) != NAV_OK)
        out_of_memory();
    run_result_free(&again);
    return ran;
}
