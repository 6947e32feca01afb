/* A scenario's `check`: the oracle that found a fault, asked again. */
#ifndef SIM_ORACLE_CHECK_H
#define SIM_ORACLE_CHECK_H

#include "sim/oracle/trial.h"

/* The stage must hold the scenario's world, and keeps it as it is. False if the check cannot be
 * made, as when no body can stand at its `from`. */
bool check_repeat(stage *on, const scenario *source, verdict *found, problem *why);

/* Whether it finds the fault of `sought`. Quicker than check_repeat, and leaves any world on the
 * stage. */
bool check_fails_like(stage *on, const scenario *source, const verdict *sought);

/* The trial of a reachability or a physics check. */
bool check_open_trial(stage *on, const scenario *source, trial *opened, problem *why);

#endif
