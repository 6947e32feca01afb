#include "sim/scenario/box_fills.h"

#include <stdlib.h>

static bool is_due(const block_box *made, const block_box *after, cell_span span, block_state state)
{
    if (!span_holds(made->span, span.max))
        return false;
    FOR_EACH_CELL (cell, span)
        if (block_box_at(after, cell) != state || block_box_at(made, cell) == state)
            return false;
    return true;
}

/* Grows a box from its lowest corner as far as it goes: east, then south, then up. */
static cell_span grow_from(const block_box *made, const block_box *after, nav_cell min)
{
    block_state state = block_box_at(after, min);
    nav_cell max = min;
    while (is_due(made, after, (cell_span){{max.x + 1, min.y, min.z}, {max.x + 1, max.y, max.z}},
                  state))
        max.x++;
    while (is_due(made, after, (cell_span){{min.x, min.y, max.z + 1}, {max.x, max.y, max.z + 1}},
                  state))
        max.z++;
    while (is_due(made, after, (cell_span){{min.x, max.y + 1, min.z}, {max.x, max.y + 1, max.z}},
                  state))
        max.y++;
    return (cell_span){min, max};
}

void scenario_fills_between(const block_box *before, const block_box *after, cell_span within,
                            scenario_fills *fills)
{
    block_box made = block_box_create(within);
    if (before)
        FOR_EACH_CELL (cell, within)
            made.states[block_box_index(&made, cell)] = (uint16_t)block_box_at(before, cell);
    FOR_EACH_CELL (cell, within) {
        block_state state = block_box_at(after, cell);
        if (state == block_box_at(&made, cell))
            continue;
        cell_span span = grow_from(&made, after, cell);
        block_box_fill(&made, span, state);
        scenario_add_fill(fills, span.min, span.max, block_format(state).text);
    }
    free(made.states);
}
