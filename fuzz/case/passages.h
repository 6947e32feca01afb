/* Worlds in which agents can hardly get past each other. */
#ifndef FUZZ_CASE_PASSAGES_H
#define FUZZ_CASE_PASSAGES_H

#include "fuzz/case/subject.h"

/* Replaces the cells with a corridor as wide as the case's body, and a few bays, dead ends, rooms
 * and doorways. The trip and the elements are moved into them. */
void passages_build(const subject *of, nav_random *random, fuzz_case *changed);

#endif
