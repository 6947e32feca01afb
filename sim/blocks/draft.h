/* Some blocks, with edits on top that have not been made in any world. */
#ifndef SIM_BLOCKS_DRAFT_H
#define SIM_BLOCKS_DRAFT_H

#include "sim/blocks/catalog.h"

/* Zeroed but for `catalog.world`, it is ready for draft_begin. */
typedef struct {
    block_catalog catalog;
    nav_blocks base;
    LIST(nav_edit) edits; /* one for each cell, in the order in which they were first edited */

    /* A hash table of chains, whose links are indices of `edits` plus 1. */
    uint32_t newest[64];
    LIST(uint32_t) older;
} block_draft;

void draft_free(block_draft *draft);

/* Forgets all edits. */
void draft_begin(block_draft *draft, nav_blocks base);

const block_facts *draft_at(block_draft *draft, nav_cell cell);
void draft_set(block_draft *draft, nav_cell cell, const block_facts *block);

/* Leaves out of `edits` those that change nothing. Only draft_begin may follow. */
void draft_finish(block_draft *draft);

static inline const block_facts *draft_beyond(block_draft *draft, nav_cell cell, cell_face face)
{
    return draft_at(draft, cell_beyond(cell, face));
}

#endif
