#include "replay/base/file.h"
#include "sim/cli/commands.h"
#include "sim/cli/run_task.h"
#include "sim/cli/terminal.h"
#include "sim/cli/workers.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { SEED_SWEEP_LIMIT = 1000000 };

typedef struct {
    suite_run suite;
    size_t task_count;
    uint64_t jobs;
    double timeout;
    bool json, annotate;
    const char *junit, *filter, *shard;
    word_list baselines;
} run_job;

static void run_one(void *user, size_t task, text *packed)
{
    run_task(&((const run_job *)user)->suite, task, packed);
}

/* GitHub reads both streams, and with --json there is no room on stdout. */
static void print_annotations(run_job *job)
{
    text *waiting = &job->suite.results.parts[FORM_ANNOTATIONS];
    if (job->json) {
        fputs(text_string(waiting), stderr);
        free(waiting->bytes);
        *waiting = (text){0};
    } else {
        command_print(waiting);
    }
}

static void merge_one(void *user, size_t task, const text *packed, const char *crash)
{
    run_job *job = user;
    report *results = &job->suite.results;
    text substitute = {0};
    if (crash)
        run_task_lost(&job->suite, task, crash, &substitute);
    const char *error = report_add(results, crash ? &substitute : packed);
    progress_clear();
    command_print(&results->parts[FORM_LINES]);
    if (error) {
        problem why;
        problem_set(&why, "%s", error);
        command_warn(&why);
    }
    print_annotations(job);
    progress_show(task + 1, job->task_count,
                  results->counts[GRADE_FAILED] + results->counts[GRADE_ERROR]);
    free(substitute.bytes);
}

static bool parse_shard(const char *argument, suite_run *suite, problem *why)
{
    char *end;
    uint64_t number = strtoull(argument, &end, 10);
    if (isdigit((unsigned char)argument[0]) && end[0] == '/' && isdigit((unsigned char)end[1])) {
        suite->shard = number - 1;
        suite->shard_count = strtoull(end + 1, &end, 10);
        if (!*end && suite->shard < suite->shard_count && suite->shard_count <= UINT32_MAX)
            return true;
    }
    return FAIL(why, "--shard %s: expected I/N, with I from 1 to N, as in 2/4", argument);
}

static bool choose_runs(run_job *job, operand_list paths, problem *why)
{
    suite_run *suite = &job->suite;
    if (!parse_shard(job->shard, suite, why))
        return false;
    for (size_t i = 0; i < paths.count; i++)
        suite_add(&suite->files, paths.items[i]);
    if (suite->files.count == 0)
        return FAIL(why, "there is no scenario in %s%s", paths.items[0],
                    paths.count > 1 ? " or the other paths" : "");
    if (job->filter)
        suite_filter(&suite->files, job->filter);
    if (suite->files.count == 0)
        return FAIL(why, "no scenario has \"%s\" in its name or path", job->filter);
    size_t runs = suite->files.count * suite->seeds;
    job->task_count = (runs + suite->shard_count - 1 - suite->shard) / suite->shard_count;
    if (suite->record && job->task_count != 1)
        return FAIL(why, "--record takes one run, and these are %zu; --replays DIR keeps failures",
                    job->task_count);
    return true;
}

static bool prepare_reports(run_job *job, problem *why)
{
    suite_run *suite = &job->suite;
    suite->results = (report){.wants = {[FORM_LINES] = !job->json,
                                        [FORM_JSON] = job->json,
                                        [FORM_JUNIT] = job->junit != NULL,
                                        [FORM_ANNOTATIONS] = job->annotate,
                                        [FORM_PAGE_CARDS] = suite->page != NULL,
                                        [FORM_PAGE_ROWS] = suite->page != NULL},
                              .has_baseline = job->baselines.count > 0};
    for (size_t i = 0; i < job->baselines.count; i++)
        if (!baseline_load(&suite->earlier, job->baselines.items[i], why))
            return false;
    char *junit_folder = path_beside(job->junit ? job->junit : "", ".");
    bool made = folder_make(junit_folder, why);
    free(junit_folder);
    return made && (!suite->replays || folder_make(suite->replays, why)) &&
           (!suite->page || folder_make(suite->page, why));
}

static bool run_all(run_job *job, problem *why)
{
    batch tasks = {job->task_count, job->jobs, job, run_one, merge_one, job->timeout};
    bool ran = true;
    job->suite.stage = stage_create();
    if (job->jobs == 1 && job->timeout == 0)
        workers_run_here(&tasks);
    else
        ran = workers_run(&tasks, why);
    stage_destroy(job->suite.stage);
    progress_clear();
    return ran;
}

/* Frees the document. */
static bool save(const char *path, text document, problem *why)
{
    bool written = file_write(path, document.bytes, document.size, why);
    free(document.bytes);
    return written;
}

static bool publish(const run_job *job, problem *why)
{
    const report *results = &job->suite.results;
    text closing = job->json ? report_as_json(results) : report_as_summary(results);
    command_print(&closing);
    if (job->junit && !save(job->junit, report_as_junit(results), why))
        return false;
    if (!job->suite.page)
        return true;
    char *index = text_format("%s/index.html", job->suite.page);
    bool saved = save(index, report_as_page(results), why);
    free(index);
    return saved;
}

static exit_status status_of(const report *results)
{
    if (results->counts[GRADE_ERROR] > 0)
        return EXIT_BAD_INPUT;
    return results->counts[GRADE_FAILED] > 0 ? EXIT_FOUND : EXIT_HELD;
}

static exit_status run_main(command_line line)
{
    run_job job = {.suite.seeds = 1, .timeout = USUAL_TIMEOUT, .shard = "1/1"};
    suite_run *suite = &job.suite;
    const command_option options[] = {
        JSON_OPTION(&job.json),
        {"junit", "FILE", "also write the results as JUnit XML", .word = &job.junit},
        {"report", "DIR", "also write a web page, with a picture of each failure",
         .word = &suite->page},
        {"annotate", NULL, "also print an annotation for GitHub Actions at each failure",
         .flag = &job.annotate},
        {"baseline", "FILE", "fail whoever arrives later than in this --json output, or not at all",
         .words = &job.baselines},
        {"slack", "S", "let an arrival differ from the baseline by S seconds",
         .number = &suite->earlier.slack},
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
        PLANNING_OPTIONS(&suite->planning),
    };
    operand_list paths = command_parse(line, options, COUNT_OF(options));

    problem why;
    bool done = choose_runs(&job, paths, &why) && prepare_reports(&job, &why) &&
                run_all(&job, &why) && publish(&job, &why);
    exit_status status = done ? status_of(&suite->results) : command_refuse(&why);
    report_free(&suite->results);
    baseline_free(&suite->earlier);
    suite_free(&suite->files);
    free(suite->planning.settings.items);
    free(job.baselines.items);
    return status;
}

const command run_command = {"run", "PATH...", "Run scenario files, or folders of them",
                             "scenarios --junit results.xml --report report", run_main};
