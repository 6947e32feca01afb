#include "nav/search/grid_memory.h"

#include <string.h>

void grid_memory_release(grid_memory *memory, const nav_allocator *allocator)
{
    memory_free(allocator, memory->closed.bytes);
    memory_free(allocator, memory->visits.items);
    memory_free(allocator, memory->offers.items);
}

bool grid_memory_reset(grid_memory *memory, const nav_allocator *allocator, const grid_bits *bits,
                       int32_t rows, int32_t start_row)
{
    uint8_t *bytes = memory->closed.bytes;
    size_t size = plane_size(bits->planes[TO_EAST].line_bytes, rows);
    if (size > memory->capacity && !array_grow(allocator, &bytes, &memory->capacity, size, 1))
        return false;
    memory->closed = bits->planes[TO_EAST];
    memory->closed.bytes = bytes;
    memory->visits.count = memory->offers.count = 0;
    memory->first_row = start_row;
    memory->last_row = start_row - 1;
    grid_memory_clear_rows(memory, start_row, start_row);
    return true;
}

static void clear(bit_plane *plane, int32_t first, int32_t last)
{
    if (first <= last)
        memset(plane->bytes + row_bit(plane, (nav_cell){.z = first}) / 8, 0,
               (size_t)((last - first + 1) * plane->line_bytes));
}

void grid_memory_clear_rows(grid_memory *memory, int32_t first, int32_t last)
{
    clear(&memory->closed, first, memory->first_row - 1);
    clear(&memory->closed, memory->last_row + 1, last);
    memory->first_row = lesser_int(memory->first_row, first);
    memory->last_row = greater_int(memory->last_row, last);
}
