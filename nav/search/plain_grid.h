/* Searching a plain grid: every open cell costs the same, the body fits in one, diagonals cut no
 * corner, and nothing is added to the graph or laid over it. The world's bits then say all. */
#ifndef NAV_SEARCH_PLAIN_GRID_H
#define NAV_SEARCH_PLAIN_GRID_H

#include "nav/search/best_first.h"

typedef struct {
    const grid_bits *bits;
    int32_t columns;
    nav_cost straight, diagonal, cost_limit;
    cell_range ends; /* encloses the cells that serve a target */
    cell_range aim;  /* what it estimates the way to: `ends`, or for Dijkstra everywhere */
} plain_grid;

/* False if the search's world is not one, as things stand. */
bool plain_grid_of(const nav_search *search, plain_grid *grid);

/* Gets ready for either search. False if the world is not a plain grid; when memory runs out, it
 * sets the search's status. */
bool plain_grid_set_out(nav_search *search, plain_grid *grid);

bool plain_grid_has_closed(const nav_search *search, node_id node);

/* As search_method.trace. Between one visit and the next, it goes diagonally first. */
bool plain_grid_trace(nav_search *search);

/* Fills in the moves after the first, for a trail of neighbouring cells. */
void plain_grid_moves(const nav_graph *graph, const node_list *trail, nav_move *moves);

static inline nav_cell plain_grid_cell(const plain_grid *grid, node_id node)
{
    return (nav_cell){(int32_t)(node % (uint32_t)grid->columns), 0,
                      (int32_t)(node / (uint32_t)grid->columns)};
}

static inline node_id plain_grid_node(const plain_grid *grid, nav_cell cell)
{
    return (node_id)(cell.z * grid->columns + cell.x);
}

static inline bool is_between(int32_t value, int32_t low, int32_t high)
{
    return (uint32_t)(value - low) <= (uint32_t)(high - low);
}

static inline bool plain_grid_is_end(const plain_grid *grid, nav_cell cell)
{
    return is_between(cell.z, grid->ends.min.z, grid->ends.max.z) &&
           is_between(cell.x, grid->ends.min.x, grid->ends.max.x);
}

static inline nav_cell visit_cell(grid_visit visit)
{
    return (nav_cell){visit.x, 0, visit.z};
}

static inline int32_t sign_of(int32_t value)
{
    return (value > 0) - (value < 0);
}

/* The last step of the way from one cell to another. */
static inline nav_cell last_step(nav_cell from, nav_cell to)
{
    int32_t x = to.x - from.x;
    int32_t z = to.z - from.z;
    int32_t surplus = x * sign_of(x) - z * sign_of(z);
    return (nav_cell){surplus < 0 ? 0 : sign_of(x), 0, surplus > 0 ? 0 : sign_of(z)};
}

/* The distances along the two axes. */
typedef struct {
    int32_t longer, shorter;
} grid_span;

/* From a cell to the nearest of a range. */
static inline grid_span span_to(nav_cell cell, cell_range range)
{
    int32_t x = greater_int(greater_int(range.min.x - cell.x, cell.x - range.max.x), 0);
    int32_t z = greater_int(greater_int(range.min.z - cell.z, cell.z - range.max.z), 0);
    return (grid_span){greater_int(x, z), lesser_int(x, z)};
}

/* With no wall between. */
static inline nav_cost span_cost(const plain_grid *grid, grid_span span)
{
    return span.longer * grid->straight + span.shorter * (grid->diagonal - grid->straight);
}

/* Closes the cell whose turn it is and counts the work, so that it can be expanded. If instead the
 * search must stop there, this is false and sets `*status`. */
static ALWAYS_INLINE bool plain_grid_take(nav_search *search, const plain_grid *grid,
                                          grid_visit next, uint64_t until,
                                          nav_search_status *status)
{
    const nav_allocator *allocator = &search->allocator;
    node_id node = plain_grid_node(grid, visit_cell(next));
    *status = NAV_SEARCH_OUT_OF_MEMORY;
    if (plain_grid_is_end(grid, visit_cell(next)) && best_first_serves_target(search, NULL, node)) {
        search->end = node;
        if (ARRAY_PUSH(allocator, &search->cells.visits, next))
            *status = NAV_SEARCH_FOUND;
        return false;
    }
    if (search->expanded >= until) {
        *status = NAV_SEARCH_RUNNING;
        return false;
    }
    return grid_memory_close(&search->cells, allocator, next) &&
           search_note_expansion(search, node);
}

/* Sets of steps from a cell are in the bits of rows_around, and a step's way is the
 * number of its bit. */
enum {
    STEP_NORTH_WEST = 1 << 0,
    STEP_NORTH = 1 << 1,
    STEP_NORTH_EAST = 1 << 2,
    STEP_WEST = 1 << 3,
    STEP_NOWHERE = 1 << 4,
    STEP_EAST = 1 << 5,
    STEP_SOUTH_WEST = 1 << 6,
    STEP_SOUTH = 1 << 7,
    STEP_SOUTH_EAST = 1 << 8,
    WAY_NOWHERE = 4,
    STEPS_STRAIGHT = STEP_NORTH | STEP_WEST | STEP_EAST | STEP_SOUTH
};

/* The steps that end on an open cell and cut no corner. */
static inline uint32_t steps_open(uint32_t around)
{
    uint32_t across = (around & (STEP_WEST | STEP_EAST)) >> 3;
    uint32_t along = around & (STEP_NORTH | STEP_SOUTH);
    return around & (STEPS_STRAIGHT | ((across | across << 6) & (along >> 1 | along << 1)));
}

static inline bool way_is_diagonal(uint32_t way)
{
    return way % 2 == 0;
}

static inline nav_cell cell_after(nav_cell cell, uint32_t way)
{
    static const int8_t x[] = {-1, 0, 1, -1, 0, 1, -1, 0, 1}, z[] = {-1, -1, -1, 0, 0, 0, 1, 1, 1};
    return (nav_cell){cell.x + x[way], 0, cell.z + z[way]};
}

#endif
