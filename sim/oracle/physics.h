/* The body tries what the model promises: moves, chains of them, and smoothed routes. */
#ifndef SIM_ORACLE_PHYSICS_H
#define SIM_ORACLE_PHYSICS_H

#include "sim/oracle/attempt.h"

/* Tries each move from `from` to `to`, from the centre and from off it; or, if there is none, the
 * model's route between them. The model is blamed only if raw controls fail too. */
verdict physics_judge(const trial *self, nav_vec3 from, nav_vec3 to);

/* The same, sparing the search over raw controls unless the cause is that of `sought`. */
bool physics_fails_like(const trial *self, nav_vec3 from, nav_vec3 to, const verdict *sought);

/* Told of each move that a survey tries. */
typedef void physics_observer(const trial *self, nav_stance from, nav_move move, bool arrived);

/* Tries a sample of the moves around `from`, and the route toward `to`. That is quick because it
 * stops short of raw controls: its verdict is a suspicion, to put to physics_judge. */
verdict physics_survey(const trial *self, nav_vec3 from, nav_vec3 to, uint32_t choice,
                       physics_observer *observe);

#endif
