/* What the readers of block files share: a world under construction, and its crop. */
#ifndef SIM_IMPORT_BUILDER_H
#define SIM_IMPORT_BUILDER_H

#include "replay/base/memory.h"
#include "sim/blocks/blocks.h"
#include "sim/import/world_file.h"

enum {
    WORLD_BYTE_LIMIT = 1 << 28, /* of one file, packed or unpacked */
    WORLD_SIDE_LIMIT = 65535,
    WORLD_SECTION_LIMIT = 1 << 16 /* that a schematic spans, or that hold blocks of a save */
};

/* A box of blocks, in the order of every file: x fastest, then z, then y. */
typedef struct {
    nav_cell origin, size;
    size_t count;
    nav_block_id *blocks;
} block_volume;

typedef struct {
    loaded_world *loaded;
    const char *name; /* for warnings */
    world_options options;
    nav_block_id *ids_by_state; /* NAV_AIR until first met */
    uint32_t unknown_count;
    uint64_t sections_read;

    /* The part of the file that is being read. */
    LIST(nav_block_id) palette; /* the world's id for each of the file's indices */
    block_volume volume;
} world_builder;

block_volume section_volume(nav_cell origin, nav_block_id *blocks);
bool volume_holds(const block_volume *volume, nav_cell cell);
nav_block_id *volume_at(const block_volume *volume, nav_cell cell);
nav_cell volume_cell(const block_volume *volume, size_t index);

/* Adds the sections that `size` spans to a running total, which has a limit. */
bool volume_check_size(nav_cell size, uint64_t *sections, problem *why);

world_builder builder_begin(const char *name, world_options options, loaded_world *loaded);
void builder_end(world_builder *builder);

/* Checks the size against the limits, and makes `volume` a box of air. */
bool builder_make_volume(world_builder *builder, nav_cell origin, nav_cell size, problem *why);

/* Narrows `range` to the crop. False if nothing is left. */
bool builder_clip(const world_builder *builder, cell_range *range);

/* Copies what is neither air nor cropped from `volume` to the world. */
bool builder_place(world_builder *builder, problem *why);

/* Sets the loaded world's `block_count` and `bounds`, from all that has been placed. */
void builder_count_blocks(world_builder *builder);

void builder_warn(world_builder *builder, const char *warning);

/* Turns the world's answer to an edit into a problem. */
bool builder_check(nav_error error, problem *why);

#endif
