/* With one model, every search must give what the reference Dijkstra gives. */
#ifndef SIM_ORACLE_COST_H
#define SIM_ORACLE_COST_H

#include "sim/oracle/trial.h"

/* Asks every algorithm for the stance at `to`, and for any near it. If the model has no stance
 * there, it asks nothing. On a grid it asks again after each of a few edits, which it then undoes.
 */
verdict cost_judge(const trial *self, nav_vec3 from, nav_vec3 to);

/* The same for `to`, and for the dearest stance that `from` leads to. */
verdict cost_survey(const trial *self, nav_vec3 from, nav_vec3 to);

#endif
