/* What it costs to record a run of 100 agents, in time and in bytes. */
#include "tests/bench/bench.h"

#include "replay/format/replay.h"

#include <math.h>
#include <sys/stat.h>

enum { AGENTS = 100, LEAST_ROUNDS = 3, MOST_ROUNDS = 40 };
static const double SECONDS_TO_SPEND = 4;

static void measure(bench *session, const char *subject, const char *world)
{
    crowd walkers;
    if (!crowd_open(session, world, AGENTS, &walkers))
        return;
    const char *path = bench_scratch_path(session);
    const double deadline = bench_seconds() + SECONDS_TO_SPEND;
    double plain = INFINITY;
    double recorded = INFINITY;
    for (int round = 0; round < LEAST_ROUNDS || (round < MOST_ROUNDS && bench_seconds() < deadline);
         round++) {
        plain = fmin(plain, crowd_run(&walkers, NULL));
        recorded = fmin(recorded, crowd_run(&walkers, path));
    }
    crowd_close(&walkers);

    problem why;
    struct stat file;
    replay *recording = replay_open(path, &why);
    bench_require(recording != NULL, &why);
    bench_require(stat(path, &file) == 0 || FAIL(&why, "%s has gone", path), &why);
    const double agent_ticks = (double)AGENTS * recording->last_tick;
    replay_close(recording);

    bench_report(session, (figure){subject, "agent-tick, not recorded", "us",
                                   .value = plain / agent_ticks * 1e6});
    bench_report(session,
                 (figure){subject, "time added", "%", 100 * (recorded / plain - 1), .at_most = 15});
    bench_report(session, (figure){subject, "whole file, an agent-tick", "bytes",
                                   (double)file.st_size / agent_ticks, .at_most = 8});
}

void bench_recording(bench *session)
{
    measure(session, "town", NULL);
    measure(session, "den520d", "maps/crowds/den520d.map");
    measure(session, "mansion", "worlds/mansion.litematic");
}
