#include "nav/world/grid_bits.h"

#include "nav/base/memory.h"

static bool plane_create(bit_plane *plane, const nav_allocator *allocator, compass_point way,
                         const nav_grid_def *grid)
{
    bool by_rows = way == TO_EAST || way == TO_WEST, mirrored = way == TO_WEST || way == TO_NORTH;
    ptrdiff_t lines = by_rows ? grid->rows : grid->columns;
    ptrdiff_t length = by_rows ? grid->columns : grid->rows;

    /* The closed cell after one line is also the one before the next. */
    ptrdiff_t line_bytes = length / 8 + 1;
    ptrdiff_t along = mirrored ? -1 : 1, across = 8 * line_bytes;
    *plane = (bit_plane){memory_zeroed(allocator, plane_size(line_bytes, lines)), line_bytes,
                         .origin = 8 + across + (mirrored ? length - 1 : 0),
                         .per_x = by_rows ? along : across, .per_z = by_rows ? across : along};
    return plane->bytes != NULL;
}

void grid_bits_change(grid_bits *bits, nav_cell cell, double before, double after)
{
    bits->weighted_cells += after > 0 && after != 1;
    bits->weighted_cells -= before > 0 && before != 1;
    for (int way = 0; way < COMPASS_POINTS && (before > 0) != (after > 0); way++) {
        size_t bit = plane_bit(&bits->planes[way], cell);
        bits->planes[way].bytes[bit / 8] ^= (uint8_t)(1U << bit % 8);
    }
}

bool grid_bits_create(grid_bits *bits, const nav_allocator *allocator, const nav_grid_def *grid)
{
    for (compass_point way = 0; way < COMPASS_POINTS; way++) {
        if (!plane_create(&bits->planes[way], allocator, way, grid))
            return false;
    }
    const uint8_t *letter = grid->cells;
    cell_range all = {.max = {grid->columns - 1, 0, grid->rows - 1}};
    FOR_CELLS (cell, all)
        grid_bits_change(bits, cell, 0, grid->costs[*letter++]);
    return true;
}

void grid_bits_release(grid_bits *bits, const nav_allocator *allocator)
{
    for (int way = 0; way < COMPASS_POINTS; way++)
        memory_free(allocator, bits->planes[way].bytes);
}
