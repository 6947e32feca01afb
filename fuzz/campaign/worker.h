/* One process that fuzzes. */
#ifndef FUZZ_CAMPAIGN_WORKER_H
#define FUZZ_CAMPAIGN_WORKER_H

#include "fuzz/campaign/campaign.h"

#include <stdatomic.h>

/* In memory that the worker shares with its parent, which so knows what a dead one was doing. */
typedef struct {
    atomic_bool stop;
    atomic_uint_fast64_t runs;
    fuzz_case current;
    judged_tally judged;
    problem error; /* of the first case that could not be run and was no finding; or empty */
} worker_post;

typedef struct {
    const campaign *plan;
    worker_post *post;
    int suspects; /* a pipe, to which it writes each `suspect` whole */
    uint64_t seed;
    uint64_t runs;   /* its share; UINT64_MAX is no limit */
    double deadline; /* by clock_seconds */
} worker_orders;

/* It exits with 0 when its work is done. Anything else is a crash or a hang. */
_Noreturn void worker_main(worker_orders given);

#endif
