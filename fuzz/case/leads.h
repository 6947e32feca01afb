/* The cases that have come nearest to each limit of the oracles. In a corpus of thousands, one that
 * nearly failed would hardly be tried again, so these are followed up at once.
 *
 * There is one set of them for the whole process. */
#ifndef FUZZ_CASE_LEADS_H
#define FUZZ_CASE_LEADS_H

#include "fuzz/case/case.h"
#include "sim/oracle/signs.h"

/* `source` becomes a lead if it has used a greater share of that limit than any case before it. */
void leads_note(const fuzz_case *source, sign topic, int64_t circumstance, int64_t share);

/* Ends a run, which cost as much as `effort` usual ones. A dear lead gets few tries. */
void leads_conclude(double effort);

/* A lead that has tries left, and it uses one of them; or NULL. It lasts until the next note. */
const fuzz_case *leads_draw(nav_random *random);

#endif
