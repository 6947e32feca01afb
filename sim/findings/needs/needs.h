/* Finding out what a failure needs: a thing is taken away, or swapped for the plainest of its sort,
 * and the check is made again. */
#ifndef SIM_FINDINGS_NEEDS_NEEDS_H
#define SIM_FINDINGS_NEEDS_NEEDS_H

#include "sim/findings/experiment.h"
#include "sim/findings/fault.h"

/* Cuts the trip down to the move that fails, if it then still does. `found` is the verdict on
 * `source`, and is kept up to date. */
void needs_narrow(const experiment *by, scenario *source, verdict *found);

/* It takes a dozen tries or so, and tells whether some fault explains this one. A fault that is to
 * explain others must be found thoroughly, which adds the sorts of block that will do as well.
 *
 * `source` loses the settings that it does not need, and its special blocks if it needs none.
 * `found` is kept up to date, but for its kind. Returns whether they changed. */
bool needs_find(const experiment *by, scenario *source, verdict *found, bool is_thorough,
                fault *made);

/* For a scenario that does not fail by itself as `found` says. False if it does not after the
 * worlds in its check's `earlier` either. Otherwise it keeps the fewest and smallest of them, and
 * `found` is the verdict. */
bool needs_history(const experiment *by, scenario *source, verdict *found, fault *made);

#endif
