/* World files of every kind in, and a schematic out. */
#ifndef SIM_IMPORT_WORLD_FILE_H
#define SIM_IMPORT_WORLD_FILE_H

#include "nav/nav.h"
#include "replay/base/text.h"

/* The name of the solid block that fills a region's missing and unfinished chunks, in whole
 * sections unless a crop cuts them. No block of the game has this name. */
#define WORLD_UNGENERATED_BLOCK "ungenerated"

/* Corners are inclusive, and `min` is the lower on every axis. */
typedef struct {
    nav_cell min, max;
} cell_range;

/* Narrows `range` to the part that is within `other`. False if nothing is left. */
bool cell_range_clip(cell_range *range, cell_range other);
void cell_range_include(cell_range *range, nav_cell cell);

/* Turns the cells outside `crop` into wall. */
void grid_crop(nav_grid_def *grid, cell_range crop);

/* What the blocks that the table lacks stand for, if their names match a shell pattern. */
typedef struct {
    char *pattern; /* "mod:*_pipe" */
    char *block;   /* "iron_bars" */
} block_stand_in;

/* All of it is borrowed, and may be left zero. */
typedef struct {
    /* Blocks outside it are left out, cells of a grid outside it become wall, and coordinates stay
     * as they are. */
    const cell_range *crop;
    const block_stand_in *stand_ins; /* the longest pattern that matches decides */
    size_t stand_in_count;
} world_options;

typedef struct {
    nav_world *world;
    uint64_t block_count;        /* other than air and ungenerated wall */
    cell_range bounds;           /* of those blocks, if there are any */
    uint32_t ungenerated_chunks; /* walled up */
    text warnings;               /* whole lines, fit for a terminal, for the caller to show */
} loaded_world;

/* These go by the extension, and take any folder for a save. */
bool is_world_file(const char *path);
bool is_grid_file(const char *path);

/* Whether it is a folder with region files where the game keeps them. */
bool is_game_save(const char *path);

/* After a failure there is nothing to free. */
bool world_load(const char *path, world_options options, loaded_world *loaded, problem *why);

/* The same from memory. `name` is for messages, and gives the format by its extension. */
bool world_load_bytes(const char *name, const void *bytes, size_t size, world_options options,
                      loaded_world *loaded, problem *why);

/* To keep the world, free only `warnings.bytes` instead. */
void loaded_world_free(loaded_world *loaded);

/* Appends all within a block world's bounds as a Sponge schematic, version 2. Reading it back puts
 * the lowest corner at 0,0,0. */
bool world_encode_schematic(const nav_world *world, text *out, problem *why);

/* Whether the point is in a wall that stands for a missing chunk. */
bool world_is_ungenerated_at(const nav_world *world, nav_vec3 point);

#endif
