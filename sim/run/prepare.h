/* What is done with a scenario once its world is built, and before it is run. */
#ifndef SIM_RUN_PREPARE_H
#define SIM_RUN_PREPARE_H

#include "sim/run/result.h"
#include "sim/scenario/scenario.h"

/* Adds a failure of the kind FAILURE_VACUOUS for each part that can never take effect, or that
 * holds whatever happens. `world` is the scenario's, as it starts. */
void vacuous_parts_find(const scenario *source, const nav_world *world, run_result *result);

/* Whether it has anything that could fail but a bad start. */
bool scenario_has_claims(const scenario *source);

/* Moves the starts and times of `source` as its `jitter` asks, and clears that. What is left is
 * an ordinary scenario, which a replay can hold and the shrinker can work on. `world` is its own.
 */
void jitter_apply(scenario *source, const nav_world *world);

#endif
