/* Whether the game would keep some blocks as they are, and how to make it so.
 *
 * The rules are those that the game applies when a block is updated, and docs/fuzzed-worlds.md
 * lists them. Where they are simplified, they ask for more than the game does. */
#ifndef SIM_BLOCKS_SURVIVAL_SURVIVAL_H
#define SIM_BLOCKS_SURVIVAL_SURVIVAL_H

#include "sim/blocks/box.h"
#include "sim/blocks/kind_set.h"

/* The air that a box needs round its blocks, for a basin or for sand and what holds that up. */
enum { SETTLING_MARGIN = 2 };

/* False if the game would change some block. `why` then names the first, and may be NULL. */
bool blocks_survive(const block_box *blocks, problem *why);

typedef struct {
    bool only_removes;        /* a ladder on nothing goes, where it would have been given a wall */
    const kind_set *excluded; /* never put down; it has neither air nor stone */
    const cell_span *edited;  /* or NULL. All else survived before, and gives way to these cells */
} settling;

/* Changes the blocks until they survive. */
void blocks_settle(block_box *blocks, settling how);

/* Turns those that are excluded to stone, or to air if they have no shape. With water goes all that
 * is waterlogged or grows in it. */
void blocks_exclude(block_box *blocks, cell_span within, const kind_set *excluded);

#endif
