/* Tells the judge when a graph's pathfinder is a headless bot, and what that does to its own body.
 * On any other graph these do nothing. */
#ifndef SIM_RUN_HEADLESS_PILOT_H
#define SIM_RUN_HEADLESS_PILOT_H

#include "sim/judge/hands.h"

/* Call it once they are made. `graph` may be NULL. */
void hands_serve(hands *self, const nav_graph *graph);

/* Call it on each tick, before the hands and the body step. `tag` is the agent's. */
void headless_move(const nav_graph *graph, uint32_t tag, const nav_world *world,
                   const nav_body_def *def, nav_body *body);

#endif
