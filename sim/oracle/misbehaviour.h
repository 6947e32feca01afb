/* An outside pathfinder that crashes, hangs or talks nonsense has a fault like any other. */
#ifndef SIM_ORACLE_MISBEHAVIOUR_H
#define SIM_ORACLE_MISBEHAVIOUR_H

#include "sim/oracle/trial.h"

/* `found`; or, if a pathfinder has misbehaved and that is not cleared, a CRASH on that trip. */
verdict misbehaviour_or(verdict found, nav_vec3 from, nav_vec3 to);

/* Asks for every move that a survey from `from` might have. */
void misbehaviour_provoke(const trial *self, nav_vec3 from);

/* Whether each try at repeating it would cost seconds. */
bool misbehaviour_is_slow_to_repeat(const verdict *found);

#endif
