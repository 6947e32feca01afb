/* Which shape stops a move. Agents never learn this, so it is worked out from the true world. */
#ifndef SIM_RUN_BLAME_H
#define SIM_RUN_BLAME_H

#include "nav/nav.h"

/* What the body's box meets on its way up, across and down from `from` to `to`. */
nav_hit blame_sweep(const nav_world *world, const nav_body_def *body, nav_vec3 from, nav_vec3 to);

/* The likeliest cause of a move's failure. `bump` is the last hit that nav_body_step gave while the
 * body tried the move; its kind is NAV_HIT_NOTHING if there was none, or no attempt. */
nav_hit blame_move(const nav_world *world, const nav_body_def *body, nav_stance from, nav_move move,
                   nav_hit bump);

#endif
