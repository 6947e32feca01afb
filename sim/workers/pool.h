/* Numbered tasks done by forked workers, with their results merged in order. A task that crashes or
 * hangs costs that task alone. */
#ifndef SIM_WORKERS_POOL_H
#define SIM_WORKERS_POOL_H

#include "sim/workers/process.h"

typedef struct {
    size_t task_count;
    uint64_t jobs; /* 0 means one for each core */
    void *user;

    /* In a worker, so only what it appends to `result` comes back. */
    void (*work)(void *user, size_t task, text *result);

    /* In this process, by ascending task. `crash` is NULL, or says why there is no result. */
    void (*merge)(void *user, size_t task, const text *result, const char *crash);

    double timeout; /* real seconds after which a task's worker is killed; 0 is never */
} batch;

/* How many processes `--jobs` asks for; 0 means one for each core. */
size_t workers_for_jobs(uint64_t jobs);

/* False if a worker could not be started, or an interrupt was caught meanwhile. */
bool workers_run(const batch *tasks, problem *why);

/* For a task that does the work of several: its timeout starts afresh. */
void workers_renew_timeout(void);

/* As workers_run, with no workers and no timeout, where a debugger can see it. */
void workers_run_here(const batch *tasks);

#endif
