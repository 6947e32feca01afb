/* Which case to try next, so that a campaign's time is spread over all sorts. */
#ifndef FUZZ_CASE_NEXT_H
#define FUZZ_CASE_NEXT_H

#include "fuzz/case/subject.h"

/* A change to `parent` or to a lead, or a new case; always that, if `parent` is NULL. */
void case_next(const subject *of, nav_random *random, const fuzz_case *parent, fuzz_case *next);

/* The same on encoded bytes, as libFuzzer asks. Returns the new size. */
size_t case_mutate_bytes(const subject *of, uint64_t seed, uint8_t *bytes, size_t size,
                         size_t capacity);

#endif
