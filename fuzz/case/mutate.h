/* Makes and changes cases by their structure: a ledge, a gap or a roof at a time. */
#ifndef FUZZ_CASE_MUTATE_H
#define FUZZ_CASE_MUTATE_H

#include "fuzz/case/subject.h"

void case_generate(const subject *of, nav_random *random, fuzz_case *made);
void case_mutate(const subject *of, nav_random *random, fuzz_case *changed);

/* One change, which keeps its place and its layout, or draws that out further. */
void case_nudge(const subject *of, nav_random *random, fuzz_case *changed);

#endif
