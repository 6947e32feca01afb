/* The cells of one small square of a grid, as bits. A square shares its outermost cells with those
 * beside it, so that every move lies wholly within some square. */
#ifndef NAV_GRAPH_AREAS_SHEET_H
#define NAV_GRAPH_AREAS_SHEET_H

#include "nav/world/grid_bits.h"

enum { SHEET_SIDE = 16, SHEET_LAST = SHEET_SIDE - 1 };

/* Bit x of row z. */
typedef struct {
    uint16_t rows[SHEET_SIDE];
} sheet;

/* Moves go both ways. Each has the bit of the north-west cell of the box around it. */
typedef enum {
    MOVES_EAST,
    MOVES_SOUTH,
    MOVES_SOUTH_EAST,
    MOVES_SOUTH_WEST,
    MOVE_SLANTS
} move_slant;

typedef struct {
    sheet of[MOVE_SLANTS];
} sheet_moves;

/* Those that the terrain allows among the open cells. */
sheet_moves sheet_moves_among(const sheet *open, nav_diagonals rule);

/* Keeps the moves that have both ends among the cells. */
void sheet_moves_confine(sheet_moves *moves, const sheet *cells);

/* Adds to `reached` all that the moves lead to. */
void sheet_flood(sheet *reached, const sheet_moves *moves);

/* Those of the cells that the next square that way has too, as it sees them. */
sheet sheet_handed_on(const sheet *cells, compass_point way);

static inline bool sheet_has(const sheet *cells, nav_cell cell)
{
    return cells->rows[cell.z] >> cell.x & 1;
}

static inline void sheet_add(sheet *cells, nav_cell cell)
{
    cells->rows[cell.z] |= (uint16_t)(1U << cell.x);
}

static inline bool sheets_meet(const sheet *a, const sheet *b)
{
    uint16_t shared = 0;
    for (int z = 0; z < SHEET_SIDE; z++)
        shared |= a->rows[z] & b->rows[z];
    return shared;
}

#endif
