/* What a search on a plain grid remembers. It keeps no cost for a cell: it queues every way to one
 * that is still open, and the first to come out is the best. So a cell takes one bit, and a search
 * stays in the processor's cache. */
#ifndef NAV_SEARCH_GRID_MEMORY_H
#define NAV_SEARCH_GRID_MEMORY_H

#include "nav/base/memory.h"
#include "nav/world/grid_bits.h"

/* A cell, and the visit from which it was reached. */
typedef struct {
    uint16_t x, z;
    uint32_t parent;
} grid_visit;

enum { NO_VISIT = (1 << 28) - 1 };

/* Zero it, then reset it. */
typedef struct {
    bit_plane closed; /* laid out as the world's TO_EAST */
    uint32_t capacity;

    /* Rows are cleared as a search nears them, so a short one pays nothing for the others. */
    int32_t first_row, last_row;

    ARRAY(grid_visit) visits; /* in the order of closing */
    ARRAY(grid_visit) offers; /* jump point search: what the entries of its queue stand for */
} grid_memory;

void grid_memory_release(grid_memory *memory, const nav_allocator *allocator);

/* False when memory runs out. */
bool grid_memory_reset(grid_memory *memory, const nav_allocator *allocator, const grid_bits *bits,
                       int32_t rows, int32_t start_row);

void grid_memory_clear_rows(grid_memory *memory, int32_t first, int32_t last);

/* Call it before asking about these rows. */
static inline void grid_memory_reach(grid_memory *memory, int32_t first, int32_t last)
{
    if (first < memory->first_row || last > memory->last_row)
        grid_memory_clear_rows(memory, first, last);
}

static inline bool grid_memory_is_closed(const grid_memory *memory, nav_cell cell)
{
    return plane_has(&memory->closed, row_bit(&memory->closed, cell));
}

/* False when memory runs out. */
static inline bool grid_memory_close(grid_memory *memory, const nav_allocator *allocator,
                                     grid_visit visit)
{
    size_t bit = row_bit(&memory->closed, (nav_cell){visit.x, 0, visit.z});
    memory->closed.bytes[bit / 8] |= (uint8_t)(1U << bit % 8);
    return ARRAY_PUSH(allocator, &memory->visits, visit);
}

#endif
