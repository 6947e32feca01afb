/* Whether some ray from the eyes meets a block's outline, within reach, before any other. */
#ifndef SIM_BLOCKS_SIGHT_H
#define SIM_BLOCKS_SIGHT_H

#include "sim/blocks/draft.h"

#define HAND_REACH 4.5

/* From worst to best. */
typedef enum { SIGHT_TOO_FAR, SIGHT_HIDDEN, SIGHT_CLEAR } sighting;

/* `faces` has a bit for each way that the surface which is met may look. An eye that is inside an
 * outline sees every face of that block, and nothing else. */
sighting sight_of_block(block_draft *blocks, nav_vec3 eye, nav_cell cell, unsigned faces);

/* From a point to the nearest part of a box. */
double distance_to_box(nav_vec3 from, nav_box box);

#endif
