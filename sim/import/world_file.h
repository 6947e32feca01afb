/* World files of every kind in, and a schematic out. */
#ifndef SIM_IMPORT_WORLD_FILE_H
#define SIM_IMPORT_WORLD_FILE_H

#include "nav/nav.h"
#include "replay/base/text.h"

typedef enum {
    WORLD_FORMAT_NONE,
    WORLD_FORMAT_SPONGE,    /* .schem */
    WORLD_FORMAT_LEGACY,    /* .schematic */
    WORLD_FORMAT_LITEMATIC, /* .litematic */
    WORLD_FORMAT_STRUCTURE, /* .nbt */
    WORLD_FORMAT_ANVIL,     /* .mca, a folder of them, or a save folder */
    WORLD_FORMAT_GRID,      /* .map */
    WORLD_FORMAT_COUNT
} world_format;

/* The name of the solid block that fills a region's missing and unfinished chunks, in whole
 * sections unless a crop cuts them. No block of the game has this name. */
#define WORLD_UNGENERATED_BLOCK "ungenerated"

/* Corners are inclusive, and `min` is the lower on every axis. */
typedef struct {
    nav_cell min, max;
} cell_range;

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

/* By extension; any folder is taken for Anvil. */
world_format world_format_of(const char *path);

/* After a failure there is nothing to free. */
bool world_load(const char *path, world_options options, loaded_world *loaded, problem *why);

/* The same from memory. `name` is for messages, and gives the format by its extension. */
bool world_load_bytes(const char *name, const void *bytes, size_t size, world_options options,
                      loaded_world *loaded, problem *why);

/* To keep the world, take it and set `world` to NULL first. */
void loaded_world_free(loaded_world *loaded);

/* Appends all within a block world's bounds as a Sponge schematic, version 2. Reading it back puts
 * the lowest corner at 0,0,0. */
bool world_encode_schematic(const nav_world *world, text *out, problem *why);

#endif
