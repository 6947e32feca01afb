/* A case as a surface world: each cell holds a small shape, which its material spells out. */
#ifndef FUZZ_CASE_SHAPES_H
#define FUZZ_CASE_SHAPES_H

#include "fuzz/case/subject.h"

/* A material's remainder. Its quotient varies the shape. */
typedef enum {
    SHAPE_NONE,
    SHAPE_BOX,
    SHAPE_SLAB, /* lower or higher than its cell */
    SHAPE_TILE, /* narrower than its cell, so that it leaves gaps */
    SHAPE_RAMP,
    SHAPE_WALL, /* thinner than any spacing */
    SHAPE_POST,
    SHAPE_GHOST,   /* a trigger, or on another layer */
    SHAPE_TERRAIN, /* two triangles, with a height at each corner */
    SHAPE_SHARD,   /* one triangle, at any angle */
    SHAPE_KIND_COUNT
} shape_kind;

enum {
    SHAPE_DEAR_BOX = SHAPE_BOX + 14 * SHAPE_KIND_COUNT,
    SHAPE_CHEAP_BOX = SHAPE_BOX + 15 * SHAPE_KIND_COUNT
};

/* The world, tick rate and body that the case stands for, in a scenario with nothing else. It is
 * not yet turned or moved to its place. */
scenario shapes_describe(const subject *of, const fuzz_case *source);

/* The centre of the floor of one of its cells. */
nav_vec3 shapes_locate(const subject *of, const fuzz_case *source, nav_cell at);

#endif
