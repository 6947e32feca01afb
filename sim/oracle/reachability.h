/* Dijkstra under one model against A* under another; with one model, the cost check too. */
#ifndef SIM_ORACLE_REACHABILITY_H
#define SIM_ORACLE_REACHABILITY_H

#include "sim/oracle/trial.h"

/* Whether the two agree that `from` leads to `to`. */
verdict reachability_judge(const trial *self, nav_vec3 from, nav_vec3 to);

/* Looks for anywhere that they disagree about, and narrows the question to the move in dispute.
 * Of several such places, `choice` picks one. */
verdict reachability_survey(const trial *self, nav_vec3 from, nav_vec3 to, uint32_t choice);

#endif
