/* What benchmarks share. To add one, define its function in a file of its own, declare it here and
 * list it in main.c. For one that has a peer, see race.h. */
#ifndef TESTS_BENCH_BENCH_H
#define TESTS_BENCH_BENCH_H

#include "sim/run/run.h"

typedef struct bench bench;

void bench_grids(bench *session);
void bench_growth(bench *session);
void bench_blocks(bench *session);
void bench_physics(bench *session);
void bench_checks(bench *session);
void bench_fuzzing(bench *session);
void bench_jobs(bench *session);
void bench_area(bench *session);
void bench_recording(bench *session);
void bench_seeking(bench *session);
void bench_drawing(bench *session);
void bench_searches(bench *session);
void bench_strategy(bench *session);
void bench_bakes(bench *session);
void bench_surfaces(bench *session);
void bench_updates(bench *session);
void bench_pipeline(bench *session);
void bench_audits(bench *session);
void bench_terrain(bench *session);

/* A figure with neither bound is for information. One that is out of bounds fails the benchmark. */
typedef struct {
    const char *subject, *measure, *unit;
    double value;
    double at_least, at_most; /* 0 is no bound */
    double megabytes;         /* peak memory; 0 if it was not measured */
} figure;

void bench_report(bench *session, figure measured);

_Noreturn void bench_fail(const problem *why);

static inline void bench_require(bool ok, const problem *why)
{
    if (!ok)
        bench_fail(why);
}

/* The processor time that this process has used. */
double bench_seconds(void);

/* A file among those that were built. The caller frees it. */
char *bench_build_path(const bench *session, const char *name);

/* A new file to write to, since one that has been read may not be replaced. All go at the end. */
const char *bench_scratch_path(bench *session);

/* A crowd that ignores itself, on seeded trips, with its world in a simulator of its own. */
typedef struct {
    scenario source;
    simulator *sim;
} crowd;

/* `world` is a path under DATA, or NULL for a built-in town. False if there is no DATA. */
bool crowd_open(const bench *session, const char *world, uint32_t agent_count, crowd *opened);
void crowd_close(crowd *opened);

/* Runs it with nothing cached, recording unless `replay_path` is NULL. Gives the processor time
 * that the run took, without the loading of the world. */
double crowd_run(crowd *walkers, const char *replay_path);

/* NULL if there is no DATA. The caller frees it. */
char *bench_data_path(const bench *session, const char *name);

#endif
