/* Chooses which blocks to leave out, so that the selected agent and what stops it can be seen. */
#ifndef REPLAY_DRAW_CUTAWAY_H
#define REPLAY_DRAW_CUTAWAY_H

#include "replay/draw/shot.h"

/* For a block world. It includes the view's height slice. */
world_cut cutaway_choose(const shot *frame);

/* How badly the agent and its move are hidden under this cut; 0 is not at all. */
int cutaway_hidden_count(const shot *frame, const world_cut *cut);

#endif
