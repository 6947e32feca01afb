/* From the blocks that a file names to the palette of the world being built. */
#ifndef SIM_IMPORT_PALETTE_H
#define SIM_IMPORT_PALETTE_H

#include "sim/import/builder.h"
#include "sim/import/nbt.h"

enum { PALETTE_LIMIT = 1 << 20, UNKNOWN_BLOCK_LIMIT = 4096 };

bool palette_add_state(world_builder *builder, block_state state, nav_block_id *id, problem *why);

/* A full cube that the block table lacks. */
bool palette_add_solid(world_builder *builder, const char *name, nav_block_id *id, problem *why);

/* The same, with a warning the first time. */
bool palette_add_unknown(world_builder *builder, const char *name, nav_block_id *id, problem *why);

/* "minecraft:oak_stairs[facing=east]", known or not. */
bool palette_add_text(world_builder *builder, const char *written, nav_block_id *id, problem *why);

/* Replaces the builder's palette with a list of {Name, Properties}. */
bool palette_read(world_builder *builder, nbt list, problem *why);

bool palette_look_up(const world_builder *builder, uint64_t index, nav_block_id *id, problem *why);

typedef struct {
    unsigned least_bits; /* of an index */
    bool straddles;      /* an index may start in one long and end in the next */
} index_packing;

/* Fills the builder's volume from a long array of indices, each as narrow as the palette allows. */
bool palette_unpack(world_builder *builder, nbt longs, index_packing packing, problem *why);

#endif
