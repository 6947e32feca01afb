/* A search over raw controls: what the body can do, with no model and no follower. What it finds
 * was simulated and so is sure; what it does not find may yet be possible. */
#ifndef SIM_ORACLE_CONTROL_SEARCH_H
#define SIM_ORACLE_CONTROL_SEARCH_H

#include "sim/oracle/trial.h"

/* Whether some controls take the body from rest at `start` to the end of `move`, unharmed, slow
 * enough to stay there, and never outside the cells that the move spans. */
bool controls_can_do(const trial *self, nav_vec3 start, nav_stance from, nav_move move);

/* Replaces `places` with where the body stood as it tried to get everywhere from `start`. */
void controls_explore(const trial *self, nav_vec3 start, scenario_points *places);

#endif
