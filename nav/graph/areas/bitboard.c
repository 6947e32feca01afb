#include "nav/graph/areas/bitboard.h"

void move_boards_confine(move_boards *moves, const bitboard *cells)
{
    bitboard below = {{0}};
    for (int z = 0; z < SECTOR_LAST; z++)
        below.rows[z] = cells->rows[z + 1];
    const bitboard own = *cells;
    for (int z = 0; z < SECTOR_SIDE; z++) {
        uint16_t row = own.rows[z], next = below.rows[z];
        moves->of[MOVES_EAST].rows[z] &= row & row >> 1;
        moves->of[MOVES_SOUTH].rows[z] &= row & next;
        moves->of[MOVES_SOUTH_EAST].rows[z] &= row & next >> 1;
        moves->of[MOVES_SOUTH_WEST].rows[z] &= row >> 1 & next;
    }
}

move_boards move_boards_among(const bitboard *open, nav_diagonals rule)
{
    move_boards moves;
    for (int z = 0; z < SECTOR_SIDE; z++) {
        moves.of[MOVES_EAST].rows[z] = moves.of[MOVES_SOUTH].rows[z] = UINT16_MAX;
        moves.of[MOVES_SOUTH_EAST].rows[z] = moves.of[MOVES_SOUTH_WEST].rows[z] =
            rule == NAV_DIAGONALS_NONE ? 0 : UINT16_MAX;
    }
    move_boards_confine(&moves, open);
    if (rule == NAV_DIAGONALS_SWEPT) {
        uint16_t *one = moves.of[MOVES_SOUTH_EAST].rows, *other = moves.of[MOVES_SOUTH_WEST].rows;
        for (int z = 0; z < SECTOR_SIDE; z++)
            one[z] = other[z] = one[z] & other[z];
    }
    return moves;
}

/* In strides that double. */
static inline uint32_t flood_row(uint32_t reached, uint32_t moves)
{
#pragma GCC unroll 4
    for (int stride = 1; stride < SECTOR_SIDE; stride *= 2) {
        reached |= (reached & moves) << stride | (reached >> stride & moves);
        moves &= moves >> stride;
    }
    return reached;
}

/* Returns the row's bit if that has gained any. */
static inline uint32_t add_to_row(bitboard *reached, int z, uint32_t cells)
{
    uint32_t fresh = cells & ~(uint32_t)reached->rows[z];
    reached->rows[z] |= (uint16_t)fresh;
    return (uint32_t)(fresh != 0) << z;
}

void bitboard_flood(bitboard *reached, const move_boards *moves)
{
    const uint16_t *south = moves->of[MOVES_SOUTH].rows;
    const uint16_t *south_east = moves->of[MOVES_SOUTH_EAST].rows;
    const uint16_t *south_west = moves->of[MOVES_SOUTH_WEST].rows;
    uint32_t pending = 0;
    for (int z = 0; z < SECTOR_SIDE; z++)
        pending |= (uint32_t)(reached->rows[z] != 0) << z;
    while (pending) {
        int z = __builtin_ctz(pending);
        pending &= pending - 1;
        uint32_t row = flood_row(reached->rows[z], moves->of[MOVES_EAST].rows[z]);
        reached->rows[z] = (uint16_t)row;
        if (z < SECTOR_LAST)
            pending |= add_to_row(reached, z + 1,
                                  (row & south[z]) | (row & south_east[z]) << 1 |
                                      (row >> 1 & south_west[z]));
        if (z > 0)
            pending |= add_to_row(reached, z - 1,
                                  (row & south[z - 1]) | (row >> 1 & south_east[z - 1]) |
                                      (row & south_west[z - 1]) << 1);
    }
}

bitboard bitboard_shared(const bitboard *cells, compass_point way)
{
    bitboard shared = {{0}};
    if (way == TO_EAST) {
        for (int z = 0; z < SECTOR_SIDE; z++)
            shared.rows[z] = cells->rows[z] >> SECTOR_LAST;
    } else if (way == TO_WEST) {
        for (int z = 0; z < SECTOR_SIDE; z++)
            shared.rows[z] = (uint16_t)(cells->rows[z] << SECTOR_LAST);
    } else if (way == TO_SOUTH) {
        shared.rows[0] = cells->rows[SECTOR_LAST];
    } else {
        shared.rows[SECTOR_LAST] = cells->rows[0];
    }
    return shared;
}
