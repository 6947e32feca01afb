/* What the rules know of each block in a world's palette. It is worked out from the block's name
 * and state when first asked for, and kept. */
#ifndef SIM_BLOCKS_CATALOG_H
#define SIM_BLOCKS_CATALOG_H

#include "replay/base/memory.h"
#include "sim/blocks/nature.h"

/* A block that the table lacks is like bedrock, and no item places it. */
typedef struct {
    nav_block_id id;
    block_state state;
    block_kind kind;
    block_nature nature;
    block_fit fit;
    uint32_t traits, level; /* as in nav_block_def */
    double shift;
    double top; /* of its collision boxes; 0 with none */
} block_facts;

typedef struct {
    block_facts *facts; /* NULL until they are asked for */
} catalog_entry;

/* Zeroed but for `world`, it is empty. The facts that it gives last until it is freed. */
typedef struct {
    nav_world *world;
    LIST(catalog_entry) by_id;
    const block_facts *by_state[251]; /* the last that was asked for, of each remainder */
} block_catalog;

void catalog_free(block_catalog *catalog);

/* An id past the palette gives air. */
const block_facts *catalog_by_id(block_catalog *catalog, nav_block_id id);

/* Adds the block to the palette, if it is not there. */
const block_facts *catalog_by_state(block_catalog *catalog, block_state state);

/* Air and bare fluids, which no ray meets. */
static inline bool is_empty(const block_facts *block)
{
    return block->fit.outline_count == 0;
}

#endif
