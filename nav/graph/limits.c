#include "nav/graph/limits.h"

#define SUNKEN_FEET                                                                                \
    0.4 /* on soul sand they count as in the cell above, and on a slab they do not */

enum { SAMPLES_A_CELL = 8 };

static bool is_avoided(const route_limits *limits, nav_cell cell)
{
    return table_find(&limits->cells, cell_key(cell)) == 1;
}

bool limits_set_cell(route_limits *limits, const nav_allocator *allocator, nav_cell cell,
                     bool avoided)
{
    if (is_avoided(limits, cell) == avoided)
        return true;
    if (!table_set(allocator, &limits->cells, cell_key(cell), avoided))
        return false;
    limits->cell_count = avoided ? limits->cell_count + 1 : limits->cell_count - 1;
    return true;
}

static nav_cell cell_at_feet(nav_vec3 feet)
{
    return cell_of(vec_at_height(feet, feet.y + SUNKEN_FEET));
}

/* No sample is at the very middle of a diagonal, which is the corner of four cells. */
static bool crosses_avoided(const route_limits *limits, nav_vec3 from, nav_vec3 to)
{
    nav_vec3 way = vec_sub(to, from);
    int32_t samples = SAMPLES_A_CELL * (floor_int(vec_length(way)) + 1);
    for (int32_t i = 0; i <= samples; i++) {
        nav_cell cell = cell_at_feet(vec_advance(from, way, lesser(1, (i + 0.5) / samples)));
        if (is_avoided(limits, cell) && !same_cell(cell, cell_at_feet(from)))
            return true;
    }
    return false;
}

bool limits_bar_move(const route_limits *limits, nav_vec3 from, nav_vec3 to)
{
    return (limits->max_drop > 0 && from.y - to.y > limits->max_drop + CONTACT) ||
           (limits->cell_count > 0 && crosses_avoided(limits, from, to));
}
