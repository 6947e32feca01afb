/* One input of the fuzzer: a small world and its layout, a trip, and for the pipeline check its
 * actors and events.
 *
 * Every byte string decodes to a valid case: missing bytes are zero, and each number is taken
 * modulo its range. */
#ifndef FUZZ_CASE_CASE_H
#define FUZZ_CASE_CASE_H

#include "nav/nav.h"

enum {
    CASE_CELL_LIMIT = 800,
    CASE_ELEMENT_LIMIT = 10,
    CASE_BYTE_LIMIT = 2048 /* of any case, encoded */
};

enum { SETTING_HAS_THREATS = 4 }; /* a bit of a grid's `setting` */

/* A cell, counted from the world's lowest corner. */
typedef struct {
    uint8_t x, y, z;
} voxel;

/* An actor, a goal or an event. What its numbers mean is up to its feature. */
typedef struct {
    uint8_t feature;
    voxel at, to;
    uint8_t time, variety;
} element;

/* All bytes, so that it is its own encoding. */
typedef struct {
    voxel size;
    voxel from, to;
    uint8_t setting; /* the body's health, a grid's diagonals or the cells of surfaces */
    uint8_t build;   /* the body: its jump boost and effects, or on a grid its radius */
    uint8_t choice;  /* seeds what a check leaves to chance */
    uint8_t element_count;
    element elements[CASE_ELEMENT_LIMIT];
} case_header;

/* Where the world lies, and whether it is drawn out. See place.h and layout.h. */
typedef struct {
    uint8_t orientation, place[3];
    uint8_t plan, length, breadth;
    uint8_t layer, height; /* one layer of a block world stands so many more times */
} case_layout;

/* A block_state; on a grid, a case_terrain; on surfaces, as shapes.h has it. */
typedef uint16_t material;
typedef enum {
    TERRAIN_OPEN,
    TERRAIN_WALL,
    TERRAIN_DEAR,
    TERRAIN_CHEAP,
    TERRAIN_COUNT
} case_terrain;

typedef struct {
    nav_world_kind kind;
    case_header header;
    material cells[CASE_CELL_LIMIT]; /* indexed (y * size.z + z) * size.x + x */
    uint8_t kit; /* the body's tools, blocks and latency; off blocks, its terrain and handling */
    case_layout layout;
} fuzz_case;

/* The largest size. */
nav_cell case_limits(nav_world_kind kind);

void case_decode(nav_world_kind kind, const uint8_t *bytes, size_t size, fuzz_case *made);

/* Returns the size. */
size_t case_encode(const fuzz_case *source, uint8_t bytes[CASE_BYTE_LIMIT]);

/* Of `cells`, those that are in use. */
size_t case_cell_count(const fuzz_case *self);

/* Outside the case, cells read as 0 and take no writes. */
material case_get(const fuzz_case *self, nav_cell cell);
void case_fill(fuzz_case *self, nav_cell from, nav_cell to, material with);

/* The size is brought within its limits. New cells repeat those at the old level edges. */
void case_resize(fuzz_case *self, nav_cell size);

/* The nearest voxel in the case, and back. */
voxel case_voxel(const fuzz_case *self, nav_cell cell);
nav_cell voxel_cell(voxel at);

#endif
