/* An edit and all that follows from it: blocks drop, rejoin their neighbours, and fall. */
#ifndef SIM_BLOCKS_CASCADE_H
#define SIM_BLOCKS_CASCADE_H

#include "sim/blocks/draft.h"

/* What a block has yet to do about an edit beside it. */
typedef struct {
    nav_cell cell;
    cell_face toward; /* the edit */
    bool drops;       /* or else it takes a new shape */
} reaction;

typedef struct {
    nav_cell cell;
    const block_facts *block; /* NULL until it has left its cell */
    uint32_t delay;           /* in ticks, until it does */
    double height, speed;     /* above the floor of `cell`; downward */
} falling_block;

/* Zeroed but for `blocks.catalog.world`, it is ready for draft_begin. */
typedef struct {
    block_draft blocks;
    LIST(reaction) reactions;
    LIST(falling_block) falling;
    bool lets_fluid_loose; /* for the caller to clear */
    nav_cell fluid;        /* the first that was let loose */
} cascade;

void cascade_free(cascade *self);

/* Edits the draft, with all that follows at once. Blocks that will fall are added to `falling`. */
void cascade_put(cascade *self, nav_cell cell, const block_facts *block);

/* Moves the falling blocks on by a tick. */
void cascade_tick(cascade *self);

/* Ticks until nothing falls, and returns how many that took. */
uint32_t cascade_settle(cascade *self);

/* A block in the shape that all of its neighbours would give it there. */
const block_facts *shaped_among(block_draft *blocks, nav_cell cell, const block_facts *block);

#endif
