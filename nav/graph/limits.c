#include "nav/graph/limits.h"

#define MARGIN 0.25 /* by which a body may stray from its line */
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

static cell_range cells_at_feet(nav_vec3 feet, double margin)
{
    return cells_spanned(
        box_grow(box_of_point(vec_at_height(feet, feet.y + SUNKEN_FEET)), margin, 0));
}

/* Whether it avoids any of the cells, but for those that are `excused`. */
static bool avoids_any(const route_limits *limits, cell_range cells, const cell_range *excused)
{
    FOR_CELLS (cell, cells) {
        if (is_avoided(limits, cell) &&
            !(excused && cells_meet(*excused, (cell_range){cell, cell})))
            return true;
    }
    return false;
}

bool limits_are_near(const route_limits *limits, nav_vec3 feet)
{
    return limits->cell_count > 0 && avoids_any(limits, cells_at_feet(feet, 1), NULL);
}

bool limits_bar_move(const route_limits *limits, nav_vec3 from, nav_vec3 to)
{
    if (limits->max_drop > 0 && from.y - to.y > limits->max_drop + CONTACT)
        return true;
    if (!limits->cell_count)
        return false;
    cell_range start = cells_at_feet(from, MARGIN);
    nav_vec3 way = vec_sub(to, from);
    int32_t samples = SAMPLES_A_CELL * (floor_int(vec_length(way)) + 1);
    for (int32_t i = 1; i <= samples; i++) {
        nav_vec3 feet = vec_advance(from, way, (double)i / samples);
        if (avoids_any(limits, cells_at_feet(feet, MARGIN), &start))
            return true;
    }
    return false;
}
