/* A headless bot speaks to the server with no game client between, so only the server's checks hold
 * it back. docs/hands.md gives them in words. */
#ifndef SIM_JUDGE_HEADLESS_H
#define SIM_JUDGE_HEADLESS_H

#include "sim/blocks/click.h"

/* As click_aim, but a server tests neither sight nor faces, and allows a longer reach. */
refusal headless_aim(block_draft *blocks, const nav_body_def *def, const nav_body *body,
                     nav_action action, click *aimed);

/* Stops and shifts the body as the graph's pilot last asked for that agent, if it did and the
 * server would let it. Call it on each tick, before the hands and the body step. */
void headless_move(const nav_graph *graph, uint32_t tag, const nav_world *world,
                   const nav_body_def *def, nav_body *body);

#endif
