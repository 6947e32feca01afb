#include "sim/blocks/box.h"

#include "replay/base/memory.h"

static nav_cell least(nav_cell a, nav_cell b)
{
    return (nav_cell){a.x < b.x ? a.x : b.x, a.y < b.y ? a.y : b.y, a.z < b.z ? a.z : b.z};
}

static nav_cell most(nav_cell a, nav_cell b)
{
    return (nav_cell){a.x > b.x ? a.x : b.x, a.y > b.y ? a.y : b.y, a.z > b.z ? a.z : b.z};
}

cell_span span_between(nav_cell a, nav_cell b)
{
    return (cell_span){least(a, b), most(a, b)};
}

cell_span span_joined(cell_span a, cell_span b)
{
    return (cell_span){least(a.min, b.min), most(a.max, b.max)};
}

cell_span span_shared(cell_span a, cell_span b)
{
    return (cell_span){most(a.min, b.min), least(a.max, b.max)};
}

cell_span span_grown(cell_span span, int32_t margin)
{
    return (cell_span){{span.min.x - margin, span.min.y - margin, span.min.z - margin},
                       {span.max.x + margin, span.max.y + margin, span.max.z + margin}};
}

size_t span_volume(cell_span span)
{
    if (!span_holds(span, span.min))
        return 0;
    return (size_t)(span.max.x - span.min.x + 1) * (size_t)(span.max.y - span.min.y + 1) *
           (size_t)(span.max.z - span.min.z + 1);
}

block_box block_box_create(cell_span span)
{
    return (block_box){span, allocate(span_volume(span), sizeof(uint16_t))};
}

block_box block_box_copy(const block_box *original)
{
    size_t size = span_volume(original->span) * sizeof *original->states;
    return (block_box){original->span, copy_bytes(original->states, size)};
}

void block_box_fill(block_box *self, cell_span span, block_state with)
{
    cell_span inside = span_shared(span, self->span);
    FOR_EACH_CELL (cell, inside)
        self->states[block_box_index(self, cell)] = (uint16_t)with;
}

void block_box_write(const block_box *self, nav_world *world)
{
    struct {
        block_state state;
        nav_block_id id;
    } known[61] = {0};
    const uint16_t *next = self->states;
    FOR_EACH_CELL (cell, self->span) {
        block_state state = *next++;
        if (!state)
            continue;
        nav_cell first = cell;
        for (; cell.x < self->span.max.x && *next == state; next++)
            cell.x++;
        size_t slot = state % COUNT_OF(known);
        if (known[slot].state != state && block_add(world, state, &known[slot].id))
            out_of_memory();
        known[slot].state = state;
        if (nav_world_fill(world, first, cell, known[slot].id))
            out_of_memory();
    }
}
