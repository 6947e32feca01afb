/* Shrinking a scenario while it fails in the way that it does now. */
#ifndef SIM_SHRINK_FAILURE_H
#define SIM_SHRINK_FAILURE_H

#include "sim/oracle/verdict.h"
#include "sim/run/result.h"
#include "sim/run/stage.h"

/* For a scenario whose `check` gives `found`, which is brought up to date. The scenario ends with
 * the explanation for its description, and an agent that fails there. */
bool shrink_check(stage *on, scenario *self, verdict *found, problem *why);

/* Whether that agent gets there all the same, as one may by recovering. It runs in the world that
 * is on the stage. */
bool witness_arrives(stage *on, const scenario *self);

/* For a scenario whose run gave `result`: the first failure is kept, and with it how its agent
 * ended, and whether that agent's goal could be reached. */
bool shrink_run(stage *on, scenario *self, const run_result *result, problem *why);

#endif
