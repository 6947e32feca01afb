#include "replay/base/output.h"
#include "sim/cli/commands.h"
#include "sim/cli/planning.h"
#include "sim/cli/report/report.h"
#include "sim/cli/terminal.h"

#include <stdio.h>
#include <stdlib.h>

enum { SEED_SWEEP_LIMIT = 1000000 };

typedef struct {
    test_suite suite;
    planning_options planning;
    baseline earlier;
    report results;
    size_t task_count;
    uint64_t jobs;
    double timeout;
    bool json, annotate;
    const char *junit, *filter, *shard;
    word_list baselines;
} run_job;

static void run_one(void *user, size_t task, text *packed)
{
    const run_job *job = user;
    report_pack(&job->results, suite_run_task(&job->suite, task), packed);
}

static void merge_one(void *user, size_t task, const text *packed, const char *crash)
{
    run_job *job = user;
    report *results = &job->results;
    text substitute = {0};
    if (crash)
        report_pack(results, suite_lost_task(&job->suite, task, crash), &substitute);
    const char *error = report_add(results, crash ? &substitute : packed);
    progress_clear();
    command_print(&results->parts[FORM_LINES]);
    if (error)
        command_warn(error);
    annotations_print(&results->parts[FORM_ANNOTATIONS], job->json);
    progress_show(task + 1, job->task_count,
                  results->counts[GRADE_FAILED] + results->counts[GRADE_ERROR]);
    free(substitute.bytes);
}

static bool choose_runs(run_job *job, operand_list paths, problem *why)
{
    test_suite *suite = &job->suite;
    if (!shard_parse(job->shard, &suite->shard, why))
        return false;
    if (job->earlier.slack > 0 && job->baselines.count == 0)
        return FAIL(why, "--slack applies to --baseline, which is not given");
    suite->overrides = planning_overrides(&job->planning);
    if (!scenario_overrides_agree(&suite->overrides, why) ||
        !suite_gather(&suite->files, paths.items, paths.count, false, why))
        return false;
    if (job->filter)
        suite_filter(&suite->files, job->filter);
    if (suite->files.count == 0)
        return FAIL(why, "no scenario has \"%s\" in its name or path", job->filter);
    suite->stems = suite_unique_stems(&suite->files);
    job->task_count = suite_task_count(suite);
    if (suite->record && job->task_count != 1)
        return FAIL(why, "--record takes one run, and these are %zu; --replays DIR keeps failures",
                    job->task_count);
    return true;
}

/* So that one which cannot start is one error, and the results can name it. */
static bool greet_body(problem *why)
{
    bool greeted = outside_body_use(arguments_body(), why);
    pathfinders_stop_all();
    return greeted;
}

static bool prepare_reports(run_job *job, problem *why)
{
    test_suite *suite = &job->suite;
    const char *page = job->results.page;
    job->results = (report){.page = page,
                            .wants = {[FORM_LINES] = !job->json,
                                      [FORM_JSON] = job->json,
                                      [FORM_JUNIT] = job->junit != NULL,
                                      [FORM_ANNOTATIONS] = job->annotate,
                                      [FORM_PAGE_CARDS] = page != NULL,
                                      [FORM_PAGE_ROWS] = page != NULL}};
    for (size_t i = 0; i < job->baselines.count; i++)
        if (!baseline_load(&job->earlier, job->baselines.items[i], why))
            return false;
    if (job->baselines.count > 0) {
        job->results.earlier = suite->earlier = &job->earlier;
        job->results.is_matched = allocate(job->earlier.runs.count, sizeof(bool));
    }
    return reports_prepare(job->junit, page, why) &&
           (!suite->replays || folder_make(suite->replays, why)) &&
           (!suite->record || output_may_write(suite->record, OUTPUT_REPLAY, why));
}

static bool run_all(run_job *job, problem *why)
{
    batch tasks = {job->task_count, job->jobs, job, run_one, merge_one, job->timeout};
    bool ran = true;
    job->suite.sim = simulator_create();
    if (job->jobs == 1 && job->timeout == 0)
        workers_run_here(&tasks);
    else
        ran = workers_run(&tasks, why);
    simulator_destroy(job->suite.sim);
    progress_clear();
    return ran;
}

static void withdraw_reports(const run_job *job, const char *error)
{
    reports_withdraw(job->junit, job->results.page, "run", error);
}

/* Why runs that all passed would prove nothing, or NULL. A shard takes the runs that it is dealt,
 * which may have nothing in them, and a world may be recorded just to look at. */
static const char *why_nothing_was_judged(const test_suite *suite, const report *results)
{
    bool is_whole = suite->shard.count == 1;
    if (results->total == results->counts[GRADE_ERROR])
        return NULL;
    if (is_whole && results->with_claims == 0 && !suite->record)
        return "nothing was judged: no scenario has a goal, script, input, expectation or check";
    /* A shard may have been dealt new scenarios alone. */
    if (results->earlier && results->agents_compared == 0 &&
        (is_whole || !suite_is_in_baseline(suite)))
        return "nothing was compared with the baseline, which has none of these runs' agents; "
               "runs are matched by name and seed, and agents by id";
    return NULL;
}

static bool publish(run_job *job, problem *why)
{
    report *results = &job->results;
    /* The rest of the baseline is for the runs that were left out on purpose. */
    if (job->suite.shard.count == 1 && !job->filter)
        report_add_missing(results);
    results->error = why_nothing_was_judged(&job->suite, results);
    text closing = job->json ? report_as_json(results) : report_as_summary(results);
    command_print(&closing);
    if (results->error) {
        command_warn(results->error);
        report_add_error(results, "run", results->error);
    }
    return reports_save_junit(job->junit, report_as_junit(results), why) &&
           reports_save_page(results->page, report_as_page(results), why);
}

static exit_status status_of(const report *results)
{
    if (results->counts[GRADE_ERROR] > 0)
        return EXIT_BAD_INPUT;
    return results->counts[GRADE_FAILED] > 0 ? EXIT_FOUND : EXIT_HELD;
}

static exit_status run_suite(run_job *job, operand_list paths)
{
    problem why;
    if (!choose_runs(job, paths, &why) || !prepare_reports(job, &why) || !greet_body(&why)) {
        withdraw_reports(job, why.text);
        return command_refuse(&why);
    }
    withdraw_reports(job, "the run has not finished");
    return run_all(job, &why) && publish(job, &why) ? status_of(&job->results)
                                                    : command_refuse(&why);
}

static exit_status run_main(command_line line)
{
    run_job job = {.suite.seeds = 1, .timeout = USUAL_TIMEOUT, .shard = "1/1"};
    test_suite *suite = &job.suite;
    const command_option options[] = {
        JSON_OPTION(&job.json),
        {"junit", "FILE", "also write the results as JUnit XML", .word = &job.junit},
        {"report", "DIR", "also write a web page, with a picture of each failure",
         .word = &job.results.page},
        {"annotate", NULL, "also print an annotation for GitHub Actions at each failure",
         .flag = &job.annotate},
        {"baseline", "FILE", "fail whoever arrives later than in this --json output, or not at all",
         .words = &job.baselines},
        {"slack", "S", "let an arrival differ from the baseline by S seconds",
         .number = &job.earlier.slack},
        JOBS_OPTION(&job.jobs),
        TIMEOUT_OPTION(&job.timeout),
        {"seed", "N", "use this seed in place of each file's", .whole = &suite->seed,
         .given = &suite->seed_given},
        {"seeds", "N", "run each file with N seeds in a row", .whole = &suite->seeds, .least = 1,
         .most = SEED_SWEEP_LIMIT},
        {"shard", "I/N", "run the Ith of N parts, counting from 1", .word = &job.shard},
        {"filter", "TEXT", "run those with TEXT in their name or path", .word = &job.filter},
        {"record", "FILE", "record the one scenario as a replay", .word = &suite->record},
        {"replays", "DIR", "keep a replay of each failure here", .word = &suite->replays},
        PLANNING_OPTIONS(&job.planning),
    };
    operand_list paths;
    problem why;
    bool well_asked = command_try_parse(line, options, COUNT_OF(options), &paths, &why);
    if (!well_asked)
        withdraw_reports(&job, why.text);
    exit_status status =
        well_asked ? run_suite(&job, paths) : command_misused(line, "%s", why.text);
    report_free(&job.results);
    baseline_free(&job.earlier);
    string_list_free(&suite->files);
    string_list_free(&suite->stems);
    free(job.planning.settings.items);
    free(job.baselines.items);
    return status;
}

const command run_command = {"run", "PATH...", "Run scenario files, or folders of them",
                             "scenarios --junit results.xml --report report", run_main};
