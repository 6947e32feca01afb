/* A grid's cells as bits, so that a search can read them a word at a time. */
#ifndef NAV_WORLD_GRID_BITS_H
#define NAV_WORLD_GRID_BITS_H

#include "nav/base/geometry.h"

typedef enum { TO_EAST, TO_WEST, TO_SOUTH, TO_NORTH, COMPASS_POINTS } compass_point;

/* Lines of cells. The next bits are of the next cell in its direction. */
typedef struct {
    uint8_t *bytes;
    ptrdiff_t line_bytes;           /* from one line to the next */
    ptrdiff_t origin, per_x, per_z; /* in bits: where a cell is */
} bit_plane;

/* What a straight way finds in a cell, in two bits: a wall, or that one beside it has just ended.
 */
enum { STOP_WALL = 1, STOP_TURN = 2, STOP_BITS = 2 };

typedef struct {
    bit_plane open;                  /* it runs east, with closed cells all round */
    bit_plane stops[COMPASS_POINTS]; /* a wall ends each line */
    uint32_t weighted_cells;         /* open, with a multiplier other than 1 */
} grid_bits;

static inline size_t plane_bit(const bit_plane *plane, nav_cell cell)
{
    return (size_t)(plane->origin + cell.x * plane->per_x + cell.z * plane->per_z);
}

/* The same, for a plane that runs east. */
static inline size_t row_bit(const bit_plane *rows, nav_cell cell)
{
    return (size_t)(rows->origin + cell.x + cell.z * rows->per_z);
}

static inline bool plane_has(const bit_plane *plane, size_t bit)
{
    return plane->bytes[bit / 8] >> bit % 8 & 1;
}

/* In bytes: with the closed lines, a byte before them, and room to read a word at the end. */
static inline size_t plane_size(ptrdiff_t line_bytes, ptrdiff_t lines)
{
    return (size_t)((lines + 2) * line_bytes) + 1 + sizeof(uint64_t);
}

/* The 64 bits from `at` on, lowest first. */
static inline uint64_t plane_word(const uint8_t *at)
{
    /* Compilers make this one load, on a processor of either byte order. */
    return (uint64_t)at[0] | (uint64_t)at[1] << 8 | (uint64_t)at[2] << 16 | (uint64_t)at[3] << 24 |
           (uint64_t)at[4] << 32 | (uint64_t)at[5] << 40 | (uint64_t)at[6] << 48 |
           (uint64_t)at[7] << 56;
}

/* The nine cells round one, or the steps to them. */
enum {
    STEP_NORTH_WEST = 1 << 0,
    STEP_NORTH = 1 << 1,
    STEP_NORTH_EAST = 1 << 2,
    STEP_WEST = 1 << 3,
    STEP_NOWHERE = 1 << 4,
    STEP_EAST = 1 << 5,
    STEP_SOUTH_WEST = 1 << 6,
    STEP_SOUTH = 1 << 7,
    STEP_SOUTH_EAST = 1 << 8,
    STEPS_STRAIGHT = STEP_NORTH | STEP_WEST | STEP_EAST | STEP_SOUTH,
    STEPS_ALL = (1 << 9) - 1
};

static ALWAYS_INLINE uint32_t rows_around(const bit_plane *rows, nav_cell cell)
{
    size_t west = row_bit(rows, cell) - 1;
    const uint8_t *at = rows->bytes + west / 8;
    return (uint32_t)((plane_word(at - rows->line_bytes) >> west % 8 & 7) |
                      (plane_word(at) >> west % 8 & 7) << 3 |
                      (plane_word(at + rows->line_bytes) >> west % 8 & 7) << 6);
}

#endif
