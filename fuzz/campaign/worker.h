/* One process that fuzzes. */
#ifndef FUZZ_CAMPAIGN_WORKER_H
#define FUZZ_CAMPAIGN_WORKER_H

#include "fuzz/campaign/campaign.h"
#include "fuzz/campaign/recent.h"

#include <stdatomic.h>

/* What a worker sends. The parent answers each with one byte, as it takes it up. */
typedef struct {
    verdict symptom;
    fuzz_case source;
    uint64_t run;
} suspect;

/* In memory that the worker shares with its parent, which so knows what a dead one was doing. */
typedef struct {
    atomic_bool stop;
    atomic_uint_fast64_t runs;
    double cpu_seconds; /* used, if they are limited */
    fuzz_case current;
    recent_cases recent;
    judged_tally judged;
    problem error; /* of the first case that could not be run and was no finding; or empty */
} worker_status;

typedef struct {
    const campaign *plan;
    worker_status *status;
    uint64_t seed;
    uint64_t runs;   /* its share; UINT64_MAX is no limit */
    double deadline; /* by clock_seconds */
} worker_job;

/* A worker_function, which takes a worker_job. */
void fuzz_worker(void *job);

#endif
