#include "sim/cli/run_task.h"

#include "sim/findings/rerun.h"
#include "sim/oracle/check.h"
#include "sim/run/jitter.h"
#include "sim/run/vacuous.h"
#include "sim/workers/pool.h"

#include <inttypes.h>
#include <stdlib.h>

static size_t run_number(const suite_run *suite, size_t task)
{
    return task * suite->shard_count + suite->shard;
}

static size_t file_index(const suite_run *suite, size_t task)
{
    return run_number(suite, task) / suite->seeds;
}

/* One run, and the strings that its report borrows. */
typedef struct {
    scenario source;
    scenario_agent planner;
    run_result result, vacuous; /* the second has failures alone, until the first takes them */
    baseline_comparison comparison;
    char *kept_replay, *attachment;
    text explanation, account, command;
} attempt;

static void attempt_free(attempt *made)
{
    scenario_free(&made->source);
    scenario_agent_free(&made->planner);
    run_result_free(&made->result);
    run_result_free(&made->vacuous);
    baseline_comparison_free(&made->comparison);
    free(made->kept_replay);
    free(made->attachment);
    free(made->explanation.bytes);
    free(made->account.bytes);
    free(made->command.bytes);
}

/* `turn` counts the seeds of a sweep, from 0. */
static bool prepare(const suite_run *suite, const char *file, uint64_t turn, attempt *made,
                    problem *why)
{
    scenario_overrides overrides = planning_overrides(&suite->planning);
    if (!scenario_read(file, &made->source, why))
        return false;
    if (suite->seed_given)
        made->source.seed = suite->seed;
    made->source.seed += turn;

    scenario_agent agent;
    if (!scenario_planning_agent(&made->source, &overrides, &agent, why))
        return FAIL_WITHIN(why, "%s", file);
    made->planner = agent;
    if (!scenario_override(&made->source, &overrides, why) ||
        !simulator_load(suite->sim, &made->source, why))
        return FAIL_WITHIN(why, "%s", file);
    vacuous_parts_find(&made->source, suite->sim->world, &made->vacuous);
    jitter_apply(&made->source, suite->sim->world);
    return true;
}

static const char *replay_of(const suite_run *suite, const attempt *made)
{
    return suite->record ? suite->record : made->kept_replay;
}

static void write_command(const suite_run *suite, const char *file, attempt *made)
{
    const char *replay_file = replay_of(suite, made);
    text_add(&made->command, "wayproof view ");
    text_add_shell_word(&made->command, replay_file ? replay_file : file);
    if (replay_file)
        return;
    planning_options_write(&suite->planning, &made->command);
    if (suite->seed_given || suite->seeds > 1)
        text_printf(&made->command, " --seed %" PRIu64, made->source.seed);
}

static char *name_replay(const suite_run *suite, size_t index, uint64_t seed)
{
    char *stem = suite_unique_stem(&suite->files, index);
    char *path = suite->seeds > 1
                     ? text_format("%s/%s.seed-%" PRIu64 ".replay", suite->replays, stem, seed)
                     : text_format("%s/%s.replay", suite->replays, stem);
    free(stem);
    return path;
}

static bool look_into_failure(const suite_run *suite, size_t task, attempt *made, problem *why)
{
    size_t index = file_index(suite, task);
    if (suite->replays)
        made->kept_replay = name_replay(suite, index, made->source.seed);
    if (suite->page)
        made->attachment =
            page_name_attachment(suite->page, made->source.name, run_number(suite, task));
    if (made->result.failures.items[0].kind != FAILURE_VACUOUS) /* which leaves nothing to see */
        write_command(suite, suite->files.items[index], made);
    text bytes = {0};
    run_options options = {
        .replay_path = made->kept_replay, .replay_memory = &bytes, .planner = &made->planner};
    bool kept = rerun_failure(suite->sim, &made->source, options, &made->explanation, why) &&
                (!suite->page ||
                 page_save_attachment(suite->page, made->attachment, &bytes, &made->account, why));
    free(bytes.bytes);
    return kept;
}

static bool simulate(const suite_run *suite, const char *file, uint64_t turn, const char *record,
                     attempt *made, problem *why)
{
    if (!prepare(suite, file, turn, made, why))
        return false;
    run_options options = {.replay_path = record, .planner = &made->planner};
    if (!check_and_run(suite->sim, &made->source, options, &made->result, why))
        return FAIL_WITHIN(why, "%s", file);
    for (size_t i = 0; i < made->vacuous.failures.count; i++)
        *LIST_ADD(&made->result.failures) = made->vacuous.failures.items[i];
    made->vacuous.failures.count = 0;
    return true;
}

/* A fault may show with some seeds only, and those may be another shard's. So the last run of a
 * sweep, if it passes, tries them again itself. */
static bool earlier_seeds_pass(const suite_run *suite, const char *file)
{
    suite_run apart = *suite;
    apart.sim = simulator_create();
    bool pass = true;
    for (uint64_t turn = 0; pass && turn + 1 < suite->seeds; turn++) {
        workers_renew_timeout();
        attempt other = {0};
        problem why;
        pass = simulate(&apart, file, turn, NULL, &other, &why) && other.result.failures.count == 0;
        attempt_free(&other);
    }
    simulator_destroy(apart.sim);
    return pass;
}

static void refuse_stale_mark(const suite_run *suite, const char *file, uint64_t turn,
                              attempt *made)
{
    if (made->source.known_failure && made->result.failures.count == 0 &&
        turn + 1 == suite->seeds && earlier_seeds_pass(suite, file))
        *LIST_ADD(&made->result.failures) = (run_failure){
            FAILURE_NOW_PASSES, made->result.ticks,
            .message = text_format("it now passes%s; take \"known_failure\" out of its file",
                                   suite->seeds > 1 ? " with every seed" : "")};
}

static bool perform(const suite_run *suite, size_t task, attempt *made, problem *why)
{
    const char *file = suite->files.items[file_index(suite, task)];
    uint64_t turn = run_number(suite, task) % suite->seeds;
    if (!simulate(suite, file, turn, suite->record, made, why))
        return false;
    if (!scenario_has_claims(&made->source))
        *LIST_ADD(&made->result.notes) =
            copy_text("it has no goal, script, input, expectation or check, so it proves nothing");
    refuse_stale_mark(suite, file, turn, made);
    if (suite->results.earlier)
        made->comparison = baseline_compare(&suite->earlier, file, &made->source, &made->result);
    return made->result.failures.count == 0 || look_into_failure(suite, task, made, why) ||
           FAIL_WITHIN(why, "%s", file);
}

void run_task(const suite_run *suite, size_t task, text *packed)
{
    const char *file = suite->files.items[file_index(suite, task)];
    attempt made = {0};
    problem why;
    bool ran = perform(suite, task, &made, &why);
    report_entry entry = {.file = file,
                          .name = made.source.name ? made.source.name : file,
                          .description = made.source.description,
                          .seed = made.source.seed,
                          .shows_seed = made.source.name && suite->seeds > 1,
                          .has_claims = scenario_has_claims(&made.source),
                          .seconds = ran ? made.result.ticks / made.source.tick_rate : 0,
                          .result = &made.result,
                          .known_failure = made.source.known_failure,
                          .comparison = suite->results.earlier ? &made.comparison : NULL,
                          .error = ran ? NULL : why.text,
                          .explanation = made.explanation.bytes,
                          .replay = ran ? replay_of(suite, &made) : NULL,
                          .command = made.command.bytes,
                          .attachment = ran ? made.attachment : NULL,
                          .account = made.account.bytes};
    report_pack(&suite->results, &entry, packed);
    attempt_free(&made);
}

void run_task_lost(const suite_run *suite, size_t task, const char *cause, text *packed)
{
    const char *file = suite->files.items[file_index(suite, task)];
    problem why;
    if (suite->seeds > 1)
        problem_set(&why, "%s: in run %" PRIu64 " of its sweep, %s", file,
                    run_number(suite, task) % suite->seeds + 1, cause);
    else
        problem_set(&why, "%s: %s", file, cause);
    report_entry entry = {
        .file = file, .name = file, .result = &(run_result){0}, .error = why.text};
    report_pack(&suite->results, &entry, packed);
}
