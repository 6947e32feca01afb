/* A box of block states, with air all round it. */
#ifndef SIM_BLOCKS_BOX_H
#define SIM_BLOCKS_BOX_H

#include "sim/blocks/blocks.h"

typedef struct {
    nav_cell min, max; /* inclusive */
} cell_span;

typedef struct {
    cell_span span;
    uint16_t *states; /* x fastest, then z, then y; release it with free */
} block_box;

/* Of two opposite corners, in any order. */
cell_span span_between(nav_cell a, nav_cell b);
cell_span span_joined(cell_span a, cell_span b);
cell_span span_grown(cell_span span, int32_t margin);

/* It has no cells if they do not meet. */
cell_span span_shared(cell_span a, cell_span b);
size_t span_volume(cell_span span);

static inline bool span_holds(cell_span span, nav_cell cell)
{
    return cell.x >= span.min.x && cell.x <= span.max.x && cell.y >= span.min.y &&
           cell.y <= span.max.y && cell.z >= span.min.z && cell.z <= span.max.z;
}

/* Declares `cell`, and takes it through a span in the order of a box's states. */
#define FOR_EACH_CELL(cell, span)                                                                  \
    for (nav_cell cell = (span).min; (cell).y <= (span).max.y; (cell).y++)                         \
        for ((cell).z = (span).min.z; (cell).z <= (span).max.z; (cell).z++)                        \
            for ((cell).x = (span).min.x; (cell).x <= (span).max.x; (cell).x++)

/* All air. */
block_box block_box_create(cell_span span);
block_box block_box_copy(const block_box *original);

/* The cell is in the box. */
static inline size_t block_box_index(const block_box *self, nav_cell cell)
{
    nav_cell min = self->span.min, max = self->span.max;
    size_t row = (size_t)(cell.y - min.y) * (size_t)(max.z - min.z + 1) + (size_t)(cell.z - min.z);
    return row * (size_t)(max.x - min.x + 1) + (size_t)(cell.x - min.x);
}

static inline block_state block_box_at(const block_box *self, nav_cell cell)
{
    return span_holds(self->span, cell) ? self->states[block_box_index(self, cell)] : 0;
}

/* What lies outside the box is passed over. */
void block_box_fill(block_box *self, cell_span span, block_state with);

/* Puts all but its air in a block world. */
void block_box_write(const block_box *self, nav_world *world);

#endif
