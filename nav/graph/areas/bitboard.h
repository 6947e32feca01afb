/* The cells of a sector, which is a small square of a grid, as bits. A sector shares its outermost
 * cells with those beside it, so that every move lies wholly within some sector. */
#ifndef NAV_GRAPH_AREAS_BITBOARD_H
#define NAV_GRAPH_AREAS_BITBOARD_H

#include "nav/world/grid_bits.h"

enum { SECTOR_SIDE = 16, SECTOR_LAST = SECTOR_SIDE - 1 };

/* Bit x of row z. */
typedef struct {
    uint16_t rows[SECTOR_SIDE];
} bitboard;

/* Moves go both ways. Each has the bit of the north-west cell of the box around it. */
typedef enum { MOVES_EAST, MOVES_SOUTH, MOVES_SOUTH_EAST, MOVES_SOUTH_WEST, MOVE_AXES } move_axis;

typedef struct {
    bitboard of[MOVE_AXES];
} move_boards;

/* Those that the terrain allows among the open cells. */
move_boards move_boards_among(const bitboard *open, nav_diagonals rule);

/* Keeps the moves that have both ends among the cells. */
void move_boards_confine(move_boards *moves, const bitboard *cells);

/* Adds to `reached` all that the moves lead to. */
void bitboard_flood(bitboard *reached, const move_boards *moves);

/* Those of the cells that the next sector that way has too, as it sees them. */
bitboard bitboard_shared(const bitboard *cells, compass_point way);

static inline bool bitboard_has(const bitboard *cells, nav_cell cell)
{
    return cells->rows[cell.z] >> cell.x & 1;
}

static inline void bitboard_add(bitboard *cells, nav_cell cell)
{
    cells->rows[cell.z] |= (uint16_t)(1U << cell.x);
}

static inline bool bitboards_meet(const bitboard *a, const bitboard *b)
{
    uint16_t shared = 0;
    for (int z = 0; z < SECTOR_SIDE; z++)
        shared |= a->rows[z] & b->rows[z];
    return shared;
}

#endif
