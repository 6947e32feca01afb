/* Keeping agents out of each other when something else moves them. */
#ifndef SIM_RUN_SHOVE_H
#define SIM_RUN_SHOVE_H

#include "sim/run/state.h"

/* Frees a body that only other bodies keep from getting out of a solid's way, by moving those along
 * with it. False, with nothing moved, if they have no room either. */
bool shove_with_others(run *self, walker *who);

/* Whether it and another agent both avoid others, and are in each other. */
bool is_in_another(const run *self, const walker *who);

#endif
