/* The parts of a scenario that can never take effect, or that hold whatever happens. A run would
 * pass with them as it does without, and seem to prove more. */
#ifndef SIM_RUN_VACUOUS_H
#define SIM_RUN_VACUOUS_H

#include "sim/run/result.h"
#include "sim/scenario/scenario.h"

/* Adds a failure of the kind FAILURE_VACUOUS for each. `world` is the scenario's, as it starts. */
void vacuous_parts_find(const scenario *source, const nav_world *world, run_result *result);

/* Whether it has anything that could fail but a bad start. */
bool scenario_has_claims(const scenario *source);

#endif
