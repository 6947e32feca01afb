/* Wayproof's share of the processor time, when it fuzzes a pathfinder that steers. */
#include "replay/base/file.h"
#include "tests/bench/shell.h"

#include <stdlib.h>
#include <string.h>

enum { LOG_LIMIT = 1 << 20 };

static const struct {
    const char *adapter, *check;
} campaigns[] = {{"mineflayer", "reachability"},
                 {"mineflayer", "physics"},
                 {"mineflayer", "pipeline"},
                 {"baritone", "pipeline"}};

/* The shell round each adapter has added lines such as "1m2.5s 0m0.3s" as that ended. An adapter
 * that had to be killed is in neither this time nor the whole. */
static double seconds_of_adapters(const shell_job *job)
{
    char *path = text_format("%s/times", job->folder);
    text log = {0};
    problem why;
    bench_require(file_read(path, LOG_LIMIT, &log, &why), &why);
    double seconds = 0;
    for (char *at = log.bytes; strchr(at, 'm'); at++) {
        seconds += 60 * strtod(at, &at);
        seconds += strtod(at + 1, &at);
    }
    free(log.bytes);
    free(path);
    return seconds;
}

static void measure(bench *session, const char *adapter, const char *check)
{
    char *command = text_format("export top; \"$wayproof\" fuzz --check %s --model "
                                "'exec:\"$top\"/fuzz/adapters/%s/run; times >>times' >log",
                                check, adapter);
    shell_job job = shell_job_open(session);
    job.command = command;
    entrant whole = {check, shell_job_run, .course = &job};
    race(&whole, 1, 1);
    double own = whole.best.seconds - seconds_of_adapters(&job);
    bench_report(session,
                 (figure){adapter, check, "% of the processor time is Wayproof's",
                          100 * own / whole.best.seconds, .megabytes = whole.best.megabytes});
    race_free(&whole, 1);
    shell_job_close(&job);
    free(command);
}

void bench_fuzzing(bench *session)
{
    for (size_t i = 0; i < COUNT_OF(campaigns); i++)
        measure(session, campaigns[i].adapter, campaigns[i].check);
}
