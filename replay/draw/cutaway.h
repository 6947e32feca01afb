/* Chooses which blocks to leave out, so that the selected agent and what stops it can be seen. */
#ifndef REPLAY_DRAW_CUTAWAY_H
#define REPLAY_DRAW_CUTAWAY_H

#include "replay/draw/render_pass.h"

/* For a block world. It includes the view's height slice. */
world_cut cutaway_choose(const render_pass *pass);

/* How badly the agent and its move are hidden under this cut; 0 is not at all. */
int cutaway_hidden_count(const render_pass *pass, const world_cut *cut);

#endif
