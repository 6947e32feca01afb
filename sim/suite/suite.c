#include "sim/suite/suite.h"

#include "sim/findings/rerun.h"
#include "sim/oracle/check.h"
#include "sim/run/prepare.h"
#include "sim/run/setup.h"
#include "sim/workers/pool.h"

#include <inttypes.h>
#include <stdlib.h>

size_t suite_task_count(const test_suite *self)
{
    return (self->files.count * self->seeds + self->shard.count - 1 - self->shard.index) /
           self->shard.count;
}

static suite_run run_numbered(const test_suite *self, size_t number)
{
    return (suite_run){self, self->files.items[number / self->seeds], .number = number};
}

void suite_run_free(suite_run *self)
{
    scenario_free(&self->source);
    scenario_agent_free(&self->planner);
    run_result_free(&self->result);
    baseline_comparison_free(&self->comparison);
    free(self->replay_path);
    free(self->replay.bytes);
    free(self->explanation.bytes);
}

static bool read_scenario(suite_run *made, problem *why)
{
    const test_suite *suite = made->suite;
    if (!scenario_read(made->file, &made->source, why))
        return false;
    if (suite->seed_given)
        made->source.seed = suite->seed;
    made->source.seed += made->number % suite->seeds;
    return true;
}

static bool simulate(suite_run *made, problem *why)
{
    const test_suite *suite = made->suite;
    scenario *source = &made->source;
    scenario_agent agent;
    if (!scenario_planning_agent(source, &suite->overrides, &agent, why))
        return false;
    made->planner = agent;
    if (!setup_override(source, &suite->overrides, why) || !simulator_load(suite->sim, source, why))
        return false;

    run_result vacuous = {0};
    vacuous_parts_find(source, suite->sim->world, &vacuous);
    jitter_apply(source, suite->sim->world);
    run_options options = {.replay_path = suite->record, .planner = &made->planner};
    bool ran = check_and_run(suite->sim, source, options, &made->result, why);
    for (size_t i = 0; ran && i < vacuous.failures.count; i++) {
        *LIST_ADD(&made->result.failures) = vacuous.failures.items[i];
        vacuous.failures.items[i] = (run_failure){0};
    }
    run_result_free(&vacuous);
    return ran;
}

/* A fault may show with some seeds only, and those may be another shard's. So the last run of a
 * sweep, if it passes, tries them again itself. */
static bool ends_a_sweep_that_passes(const suite_run *last)
{
    test_suite apart = *last->suite;
    if (last->result.failures.count > 0 || (last->number + 1) % apart.seeds != 0)
        return false;
    apart.record = NULL;
    apart.sim = simulator_create();
    bool pass = true;
    for (size_t number = last->number + 1 - apart.seeds; pass && number < last->number; number++) {
        workers_renew_timeout();
        suite_run other = run_numbered(&apart, number);
        pass = read_scenario(&other, &other.error) && simulate(&other, &other.error) &&
               other.result.failures.count == 0;
        suite_run_free(&other);
    }
    simulator_destroy(apart.sim);
    return pass;
}

static char *name_replay(const suite_run *made)
{
    const test_suite *suite = made->suite;
    const char *stem = suite->stems.items[made->number / suite->seeds];
    return suite->seeds > 1 ? text_format("%s/%s.seed-%" PRIu64 ".replay", suite->replays, stem,
                                          made->source.seed)
                            : text_format("%s/%s.replay", suite->replays, stem);
}

static bool perform(suite_run *made, problem *why)
{
    const test_suite *suite = made->suite;
    run_result *result = &made->result;
    if (!simulate(made, why))
        return false;
    if (!scenario_has_claims(&made->source))
        *LIST_ADD(&result->notes) =
            copy_text("it has no goal, script, input, expectation or check, so it proves nothing");
    if (made->source.known_failure && ends_a_sweep_that_passes(made))
        *LIST_ADD(&result->failures) = (run_failure){
            FAILURE_NOW_PASSES, result->ticks,
            .message = text_format("it now passes%s; take \"known_failure\" out of its file",
                                   suite->seeds > 1 ? " with every seed" : "")};
    if (suite->earlier)
        made->comparison = baseline_compare(suite->earlier, made->file, &made->source, result);
    if (result->failures.count == 0)
        return true;

    made->replay_path = suite->replays ? name_replay(made) : NULL;
    run_options options = {made->replay_path, &made->replay, .planner = &made->planner};
    return rerun_failure(suite->sim, &made->source, options, &made->explanation, why);
}

suite_run suite_run_task(const test_suite *self, size_t task)
{
    suite_run made = run_numbered(self, task * self->shard.count + self->shard.index);
    made.is_compared = self->earlier != NULL;
    problem why;
    if (!read_scenario(&made, &why))
        made.error = why;
    else if (!perform(&made, &why))
        problem_set(&made.error, "%s: %s", made.file, why.text);
    if (self->record) {
        free(made.replay_path);
        made.replay_path = copy_text(self->record);
    }
    return made;
}

suite_run suite_lost_task(const test_suite *self, size_t task, const char *cause)
{
    suite_run lost = run_numbered(self, task * self->shard.count + self->shard.index);
    if (self->seeds > 1)
        problem_set(&lost.error, "%s: in run %" PRIu64 " of its sweep, %s", lost.file,
                    lost.number % self->seeds + 1, cause);
    else
        problem_set(&lost.error, "%s: %s", lost.file, cause);
    return lost;
}

bool suite_is_in_baseline(const test_suite *self)
{
    bool has = false;
    for (size_t i = 0; i < self->files.count && !has; i++) {
        suite_run first = run_numbered(self, i * self->seeds);
        has = read_scenario(&first, &first.error) &&
              baseline_has(self->earlier, first.file, &first.source);
        suite_run_free(&first);
    }
    return has;
}
