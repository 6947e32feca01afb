/* The states that stairs, fences, panes, walls, chests and scaffolding take from their neighbours.
 */
#ifndef SIM_BLOCKS_JOINS_H
#define SIM_BLOCKS_JOINS_H

#include "sim/blocks/nature.h"

/* Of a block that faces one of the four sides. */
cell_face block_facing(block_state state);

/* Straight, or a corner. */
block_state stair_shaped(block_state stair, const block_state beside[SIDE_COUNT]);

/* A fence, a pane or a wall, with its arm on one side to suit the block that is there. */
block_state arm_joined(block_state state, cell_face side, block_state other);

/* Whether a wall has two arms, in a line. */
bool wall_is_straight(block_state wall);

/* With its post, and the height of its arms, to suit the block above. */
block_state wall_topped(block_state wall, block_state above);

/* A half of a large chest is single, unless the other half is still on its side. */
block_state chest_parted(block_state chest, cell_face side, block_state other);

enum { SCAFFOLDING_TOO_FAR = 7 };

/* From a column that stands on something, for scaffolding with these blocks on its faces. */
unsigned scaffolding_distance(const block_state around[FACE_COUNT]);
block_state scaffolding_among(block_state scaffolding, const block_state around[FACE_COUNT]);

#endif
