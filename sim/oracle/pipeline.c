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

double pipeline_effort(const scenario *source, const run_result *result)
{
    enum { USUAL_WORK = 1000, TICK_WORK = 2, HANDS_FACTOR = 6 };
    const scenario_agent *first = source->agents.items;
    bool has_hands = first && (first->body.can_dig || first->body.inventory[0].count > 0);
    uint64_t searching = result->stats.work * (has_hands ? HANDS_FACTOR : 1);
    return (double)(searching + TICK_WORK * result->agents.count * result->ticks) / USUAL_WORK;
}

bool pipeline_is_cut_off(const scenario *source, const run_result *result, double effort)
{
    return effort > 0 && pipeline_effort(source, result) > effort;
}

static verdict judge_run(const onlooker *watcher, const run_result *result,
                         pipeline_options options)
{
    const scenario *source = watcher->source;
    verdict found = judge_invariants(source, result);
    if (pipeline_is_cut_off(source, result, options.effort))
        return found.kind ? found : watcher->breach;
    for (size_t i = 0; i < source->agents.count && !found.kind; i++)
        found = caution_judge(watcher, &watcher->trips[i], result);
    for (size_t i = 0; i < source->agents.count && !found.kind; i++)
        found = ending_judge(watcher, &watcher->trips[i], result);
    if (found.kind || watcher->breach.kind)
        return found.kind ? found : watcher->breach;
    return deadlock_judge(watcher, result, options.tally ? options.tally : &(judged_tally){0});
}

/* The caller frees `watcher` either way. */
static bool run_watched(simulator *sim, const scenario *source, double effort, onlooker *watcher,
                        run_result *result, problem *why)
{
    *result = (run_result){0};
    run *under_way = run_create(sim, source, (run_options){.keeps_edits = true}, why);
    *watcher = onlooker_begin(sim, source, under_way);
    bool ran = under_way && run_start(under_way, NULL, why);
    while (ran && !pipeline_is_cut_off(source, run_progress(under_way), effort) &&
           run_step(under_way))
        onlooker_watch(watcher);
    ran = ran && run_finish(under_way, result, why);
    run_destroy(under_way);
    watcher->run = NULL;
    return ran;
}

static void put_back(nav_world *world, nav_mark mark)
{
    if (nav_world_kind_of(world) == NAV_WORLD_BLOCKS && nav_world_rewind(world, mark) != NAV_OK)
        out_of_memory();
}

static bool run_and_judge(simulator *sim, const scenario *source, pipeline_options options,
                          verdict *found, run_result *result, problem *why)
{
    onlooker watcher;
    nav_mark before = nav_world_mark(sim->world);
    bool ran = run_watched(sim, source, options.effort, &watcher, result, why);

    /* A lone agent's own edits are no change: its promise was made in the world as it began. */
    bool has_changed = ran && result->changed_at >= 0;
    if (!has_changed)
        put_back(sim->world, before);
    if (ran)
        *found = judge_run(&watcher, result, options);
    if (has_changed)
        put_back(sim->world, before);
    onlooker_free(&watcher);
    return ran;
}

static bool asks_outside(const scenario *source)
{
    for (size_t i = 0; i < source->agents.count; i++)
        if (scenario_model_is_external(source->agents.items[i].model))
            return true;
    return false;
}

/* It finds the graphs and the memo warm, and has no onlooker asking them questions: neither may
 * show. But an outside pathfinder may remember what it was asked, so that is asked the same. */
static bool run_again(simulator *sim, const scenario *source, uint64_t *hash, problem *why)
{
    run_result again = {0};
    bool ran = (!run_edits_world(source) || simulator_load(sim, source, why)) &&
               (asks_outside(source)
                    ? run_and_judge(sim, source, (pipeline_options){0}, &(verdict){0}, &again, why)
                    : run_scenario(sim, source, (run_options){0}, &again, why));
    *hash = again.hash;
    run_result_free(&again);
    return ran;
}

bool pipeline_judge(simulator *sim, const scenario *source, pipeline_options options,
                    verdict *found, run_result *result, problem *why)
{
    scenario bare = *source;
    bare.check.given = false;
    /* Unless any status will do, a script that runs out of time counts as an error. */
    scenario_expectation anything = {.agent = (char[]){"*"}, .statuses = UINT32_MAX};
    bare.expectations.items = &anything;
    bare.expectations.count = 1;
    if (!simulator_load(sim, &bare, why) || !run_and_judge(sim, &bare, options, found, result, why))
        return false;
    uint64_t hash = result->hash;
    if (options.runs_twice && !pipeline_is_cut_off(source, result, options.effort) &&
        !run_again(sim, &bare, &hash, why)) {
        run_result_free(result);
        return false;
    }
    if (hash != result->hash) {
        *found = verdict_of(FINDING_NONDETERMINISTIC, "second run");
        verdict_say(found, "a second run of the same scenario has another hash");
    }
    return true;
}
