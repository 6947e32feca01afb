/* A scenario's `check`: the oracle that found a fault, asked again. */
#ifndef SIM_ORACLE_CHECK_H
#define SIM_ORACLE_CHECK_H

#include "sim/oracle/trial.h"
#include "sim/run/run.h"

/* The simulator must hold the scenario's world, and keeps it as it is. False if the check cannot be
 * made, as when no body can stand at its `from`. */
bool check_repeat(simulator *sim, const scenario *source, verdict *found, problem *why);

/* As run_scenario, but it first makes any `check`, and a finding is one of the run's failures. */
bool check_and_run(simulator *sim, const scenario *source, run_options options, run_result *result,
                   problem *why);

/* Whether it finds the fault of `sought`. Quicker than check_repeat, and leaves any world in the
 * simulator. */
bool check_fails_like(simulator *sim, const scenario *source, const verdict *sought);

/* The trial of a reachability or a physics check. */
bool check_open_trial(simulator *sim, const scenario *source, trial *opened, problem *why);

#endif
