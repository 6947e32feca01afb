/* Small differences, drawn from the seed, that turn one scenario into a family of them. */
#ifndef SIM_RUN_JITTER_H
#define SIM_RUN_JITTER_H

#include "sim/scenario/scenario.h"

/* Moves the starts and times of `source` as its `jitter` asks, and clears that. What is left is
 * an ordinary scenario, which a replay can hold and the shrinker can work on. `world` is its own.
 */
void jitter_apply(scenario *source, const nav_world *world);

#endif
