/* The last cases that a worker ran, for a fault that needs an earlier world. It is in memory that
 * the worker shares with its parent, and is empty when zeroed. */
#ifndef FUZZ_CAMPAIGN_RECENT_H
#define FUZZ_CAMPAIGN_RECENT_H

#include "fuzz/case/case.h"

#include <stdatomic.h>

enum { RECENT_LIMIT = 2048 };

typedef struct {
    atomic_uint_fast64_t run; /* 0 while it is being written */
    fuzz_case source;
} recent_case;

typedef struct {
    recent_case cases[RECENT_LIMIT];
} recent_cases;

/* Runs are numbered from 1. One that crashed is not added: what came before it died with it. */
void recent_add(recent_cases *self, uint64_t run, const fuzz_case *source);

/* False if that run crashed, or is too long ago. */
bool recent_recall(const recent_cases *self, uint64_t run, fuzz_case *source);

#endif
