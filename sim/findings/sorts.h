/* Sorts of block: what a pathfinder is likely to treat alike, by shape and by trait. */
#ifndef SIM_FINDINGS_SORTS_H
#define SIM_FINDINGS_SORTS_H

#include "sim/blocks/blocks.h"

/* Within each group, the plainest is first. */
typedef enum {
    SORT_FLAME,
    SORT_LAVA,
    SORT_BUSH,
    SORT_POWDER_SNOW,
    SORT_HARMFUL_SOLID,
    SORT_HOT_FLOOR,

    SORT_WATER,
    SORT_CURRENT,
    SORT_BUBBLES,

    SORT_CLIMBABLE,
    SORT_SCAFFOLDING,

    SORT_WEB,
    SORT_BOUNCY,
    SORT_SLOWING,
    SORT_SLIPPERY,

    SORT_LOW,
    SORT_THIN,
    SORT_TALL,
    SORT_NARROW,
    SORT_UNEVEN,
    SORT_RAISED,

    SORT_CUBE,
    SORT_EMPTY,
    SORT_COUNT
} block_sort;

typedef uint32_t sort_set; /* a bit for each */

block_sort sort_of_def(nav_block_def block);
block_sort sort_of(block_state state);

/* The same by its boxes alone. */
block_sort sort_of_shape(block_state state);

/* Those of its group, itself among them. */
sort_set sort_group(block_sort sort);

static inline bool sort_harms(block_sort sort)
{
    return sort <= SORT_HOT_FLOOR;
}

const char *sort_name(block_sort sort);    /* "low" */
const char *sort_example(block_sort sort); /* "stone_slab": the plainest block of it */
block_sort sort_named(const char *name);   /* SORT_COUNT if there is none */

/* Another kind of block with the same boxes and traits, sought from the start of the table or from
 * its end. False if there is none. */
bool block_twin(block_state state, bool from_end, block_state *twin);

#endif
