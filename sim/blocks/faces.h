/* The six faces of a cell. */
#ifndef SIM_BLOCKS_FACES_H
#define SIM_BLOCKS_FACES_H

#include "nav/nav.h"

/* The sides come first, clockwise, as in nav_side. */
typedef enum {
    FACE_NORTH,
    FACE_EAST,
    FACE_SOUTH,
    FACE_WEST,
    FACE_UP,
    FACE_DOWN,
    FACE_COUNT,
    SIDE_COUNT = FACE_UP
} cell_face;

enum { ALL_FACES = (1 << FACE_COUNT) - 1 };

/* As the properties of blocks have it. */
static inline const char *face_name(cell_face face)
{
    static const char *const names[FACE_COUNT] = {"north", "east", "south", "west", "up", "down"};
    return names[face];
}

static inline bool faces_have(unsigned faces, cell_face face)
{
    return faces >> face & 1;
}

/* Clockwise. */
static inline cell_face side_turned(cell_face side, unsigned quarters)
{
    return (side + quarters) % SIDE_COUNT;
}

static inline cell_face face_opposite(cell_face face)
{
    return face < FACE_UP ? face ^ 2 : face ^ 1;
}

static inline nav_cell cell_beyond(nav_cell cell, cell_face face)
{
    return (nav_cell){cell.x + (face == FACE_EAST) - (face == FACE_WEST),
                      cell.y + (face == FACE_UP) - (face == FACE_DOWN),
                      cell.z + (face == FACE_SOUTH) - (face == FACE_NORTH)};
}

static inline bool is_same_cell(nav_cell a, nav_cell b)
{
    return a.x == b.x && a.y == b.y && a.z == b.z;
}

#endif
