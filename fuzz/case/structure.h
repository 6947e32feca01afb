/* The things that trip agents up, stamped into a case beside a place where one stands. */
#ifndef FUZZ_CASE_STRUCTURE_H
#define FUZZ_CASE_STRUCTURE_H

#include "fuzz/case/palette.h"

/* `feet` is the cell that the agent is in. */
void structure_stamp(fuzz_case *target, const palette *from, nav_cell feet, nav_random *random);

/* Puts something on the straight line of the case's trip, with a way round it: harm, dear ground or
 * a wall. */
void structure_obstruct(fuzz_case *target, const palette *from, nav_random *random);

#endif
