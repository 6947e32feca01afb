/* The worlds that a check puts to a pathfinder before its own, for a fault that needs them. */
#ifndef SIM_ORACLE_EARLIER_H
#define SIM_ORACLE_EARLIER_H

#include "sim/oracle/trial.h"

/* Starts every outside pathfinder afresh, and makes each earlier check under the models of
 * `source`. Their verdicts do not count, but for a crash, which ends it and is returned. The
 * simulator keeps its world. With no earlier worlds it does nothing. */
verdict earlier_replay(simulator *sim, const scenario *source);

/* The one of that number, with the models of `source`. The caller frees it. */
scenario earlier_world(const scenario *source, size_t index);

#endif
