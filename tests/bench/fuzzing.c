/* Wayproof's share of the processor time, when it fuzzes a pathfinder that steers. */
#include "tests/bench/shell.h"

#include <stdlib.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>

static const struct {
    const char *adapter, *check;
} campaigns[] = {{"mineflayer", "reachability"},
                 {"mineflayer", "physics"},
                 {"mineflayer", "pipeline"},
                 {"baritone", "pipeline"}};

/* The adapter is made an orphan at once, so that its time comes to the benchmark and is no part of
 * Wayproof's, however it ends. The shell lives on for as long as the adapter's log is open. */
#define CAMPAIGN                                                                                   \
    "export top; \"$wayproof\" fuzz --check %s --model 'exec:exec 3<&0 4>&1;"                      \
    " (\"$top\"/fuzz/adapters/%s/run <&3 2>&1 >&4 &) | cat >&2' >log"

enum { ADAPTERS_SECONDS, OWN_MEGABYTES }; /* the answers */

static void run_campaign(const void *course, lap *made)
{
    prctl(PR_SET_CHILD_SUBREAPER, 1);
    shell_job_run(course, made);
    struct rusage own;
    getrusage(RUSAGE_CHILDREN, &own);
    double start = seconds_of_children();
    while (wait(NULL) > 0)
        continue;
    *LIST_ADD(&made->answers) = seconds_of_children() - start;
    *LIST_ADD(&made->answers) = (double)own.ru_maxrss / 1024;
}

static void measure(bench *session, const char *adapter, const char *check)
{
    char *command = text_format(CAMPAIGN, check, adapter);
    shell_job job = shell_job_open(session);
    job.command = command;
    entrant ours = {check, run_campaign, .course = &job};
    race(&ours, 1, 1);
    const double *answers = ours.best.answers.items;
    double whole = ours.best.seconds + answers[ADAPTERS_SECONDS];
    bench_report(session,
                 (figure){adapter, check, "% of the processor time is Wayproof's",
                          100 * ours.best.seconds / whole, .megabytes = answers[OWN_MEGABYTES]});
    bench_report(session,
                 (figure){adapter, check, "s in all", whole, .megabytes = ours.best.megabytes});
    race_free(&ours, 1);
    shell_job_close(&job);
    free(command);
}

void bench_fuzzing(bench *session)
{
    for (size_t i = 0; i < COUNT_OF(campaigns); i++)
        measure(session, campaigns[i].adapter, campaigns[i].check);
}
