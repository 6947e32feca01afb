/* Keeps the fuzzer's bodies to those that the adapters on trial serve. */
#ifndef FUZZ_CASE_SERVED_H
#define FUZZ_CASE_SERVED_H

#include "fuzz/case/subject.h"

/* `made` has the body that was drawn for the case as `check.body`, and on surfaces its profile.
 * Changes as little of them as it must, and now and then tries a value that an adapter names. What
 * the user has set stays as it is. */
void served_keep_to(const subject *of, const fuzz_case *source, scenario *made);

/* False if what the user has set leaves no body that they all serve. */
bool served_is_possible(const subject *of, problem *why);

#endif
