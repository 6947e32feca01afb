/* Before 1.13 the game saved part of a block's state, and took the rest from its neighbours. */
#ifndef SIM_IMPORT_NEIGHBOURS_H
#define SIM_IMPORT_NEIGHBOURS_H

#include "sim/import/builder.h"

/* Shapes stairs, pairs the halves of doors, tall plants and chests, and joins fences, panes and
 * walls. The cells hold block states; any number past the last state is a full cube. */
void neighbours_complete(const block_volume *states);

#endif
