/* Where a body can be at rest in the true world. No model has a say in it. */
#ifndef SIM_JUDGE_FOOTING_H
#define SIM_JUDGE_FOOTING_H

#include "sim/scenario/scenario.h"

/* How far a body may end from the place that a move promises: up or down, and level. The latter is
 * too little for a body to count as on one block while it overhangs from the next. */
#define FOOTING_HEIGHT_TOLERANCE 0.25
#define FOOTING_LEVEL_TOLERANCE 0.15

/* Whether the body, put there, is clear of solids, held up and unharmed. */
bool footing_at(const nav_world *world, const nav_body_def *body, nav_vec3 position);

/* Moves `position` up or down, by the height tolerance at most, to where the body is clear and
 * held up. False if there is no such place. */
bool footing_settle(const nav_world *world, const nav_body_def *body, nav_vec3 *position);

/* Lets a body fall from `position` until something holds it, and moves `position` there. False if
 * it falls out of the world. */
bool footing_below(nav_world *world, const nav_body_def *body, nav_vec3 *position);

/* Replaces `places` with those at the centre of a column's blocks, from the lowest up. */
void footing_in_column(const nav_world *world, const nav_body_def *body, int32_t x, int32_t z,
                       scenario_points *places);

/* Whether the body is held up within the tolerances of `promised`. */
bool footing_reached(const nav_body *body, nav_vec3 promised);

double level_distance(nav_vec3 a, nav_vec3 b);

#endif
