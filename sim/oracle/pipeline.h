/* Whole scenarios: the invariants hold on each tick, each arrival is true, a second run has the
 * same hash, and once the world stops changing a lone agent with a fixed goal and a route arrives.
 */
#ifndef SIM_ORACLE_PIPELINE_H
#define SIM_ORACLE_PIPELINE_H

#include "sim/oracle/trial.h"
#include "sim/run/result.h"

/* Loads the scenario's world into the simulator, and pays no heed to its `check` or its `expect`.
 * If it succeeds, the caller frees `result`, which is that of the first run. False for a scenario
 * that cannot be run. */
bool pipeline_judge(simulator *sim, const scenario *source, verdict *found, run_result *result,
                    problem *why);

#endif
