/* Fluid never spreads here. These say where the game's would, and what a broken block leaves. */
#ifndef SIM_BLOCKS_FLUID_H
#define SIM_BLOCKS_FLUID_H

#include "sim/blocks/draft.h"

bool is_water_source(const block_facts *block);
bool water_covers(block_draft *blocks, nav_vec3 point);

/* Air, or the water that was in it. Ice that is `dug` melts, unless it is over nothing. */
const block_facts *remains_of(block_draft *blocks, nav_cell cell, bool dug);

/* Whether the edit that has just replaced `before` lets a fluid spread, and from which cell. */
bool find_loose_fluid(block_draft *blocks, nav_cell cell, const block_facts *before,
                      nav_cell *fluid);

#endif
