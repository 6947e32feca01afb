/* One run of the fuzzer: a case, put to the subject's check. */
#ifndef FUZZ_CASE_EXAMINE_H
#define FUZZ_CASE_EXAMINE_H

#include "fuzz/case/subject.h"
#include "sim/oracle/oracles.h"

/* Quick, and so for the physics check only a suspicion, which the case's scenario settles. It
 * adds what it judged to `tally`. False for a case that could not be run, and is no finding. */
bool case_examine(simulator *sim, const subject *of, const fuzz_case *source, verdict *found,
                  judged_tally *tally, problem *why);

/* The scenario whose check asks what `suspicion` does; or, if that is of no kind, asks about the
 * case's own trip. False if the case has nowhere to stand. */
bool case_describe(simulator *sim, const subject *of, const fuzz_case *source,
                   const verdict *suspicion, scenario *made);

/* Adds the next world that `random` generates to the tally. The worlds owe nothing to the model,
 * so that the figures of two models can be compared. */
void case_count_overlooked(simulator *sim, const subject *of, nav_random *random,
                           overlooked_tally *tally);

#endif
