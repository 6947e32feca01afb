/* How well a block is held by its neighbours. */
#ifndef SIM_BLOCKS_SUPPORT_H
#define SIM_BLOCKS_SUPPORT_H

#include "sim/blocks/draft.h"

/* Worlds hold blocks that the game would not keep, such as a flower on stone. That is HELD_POORLY:
 * it could not be placed there, and yet it drops when the stone is dug. */
typedef enum { HELD_BY_NOTHING, HELD_POORLY, HELD_WELL } hold;

/* A `hold`; for scaffolding it is more than HELD_WELL, the nearer it is to a column. `block` need
 * not be in the cell yet. */
unsigned support_of(block_draft *blocks, nav_cell cell, const block_facts *block);

/* Scaffolding that is held well, in the state that its neighbours give it. */
block_state scaffolding_shaped(block_draft *blocks, nav_cell cell, block_state scaffolding);

#endif
