/* A headless bot speaks to the server with no game client between, so only the server's checks hold
 * it back. docs/hands.md gives them in words. */
#ifndef SIM_JUDGE_HEADLESS_H
#define SIM_JUDGE_HEADLESS_H

#include "sim/blocks/click.h"

/* As click_aim, but a server tests neither sight nor faces, and allows a longer reach. */
refusal headless_aim(block_draft *blocks, const nav_body_def *def, const nav_body *body,
                     nav_action action, click *aimed);

/* Moves the body by hand, if the server would let it. */
void headless_shift(const nav_world *world, const nav_body_def *def, nav_body *body,
                    nav_vec3 shift);

#endif
