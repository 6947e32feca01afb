/* Searching a plain grid: every open cell costs the same, the body fits in one, diagonals cut no
 * corner, and nothing is added to the graph or laid over it. The world's bits then say all.
 *
 * No cost is kept for a cell. Several ways to one that is still open may be queued, and the first
 * to come out is the best. So a cell takes one bit, and a search stays in the processor's cache. */
#ifndef NAV_SEARCH_GRID_PLAIN_GRID_H
#define NAV_SEARCH_GRID_PLAIN_GRID_H

#include "nav/search/astar.h"

#include <stdlib.h>

/* A step's way is the number of its bit among those of rows_around. */
enum { WAY_NOWHERE = 4, WAYS = 9 };

/* A cell, and the visit from which it was reached. */
typedef struct {
    uint16_t x, z;
    uint32_t parent : 28;
    uint32_t way : 4; /* of the last step */
} grid_visit;

enum { NO_VISIT = (1 << 28) - 1 };

/* The steps on from a cell that its parent has no cheaper way round. */
typedef struct {
    uint16_t needed; /* with STEP_NOWHERE */
    uint16_t tied;   /* the parent has a way as cheap that takes its diagonal step first */
} step_choice;

/* The state of each method on a plain grid begins with this. */
typedef struct {
    nav_search *search;
    grid_bits bits; /* the world's */
    int32_t columns;
    nav_cost straight, diagonal, cost_limit;
    cell_range ends; /* encloses the cells that serve a target */
    cell_range aim;  /* what it estimates the way to: `ends`, or for Dijkstra everywhere */

    uint8_t *closed;             /* laid out as the world's open cells */
    uint32_t capacity;           /* of that, in bytes */
    int32_t first_row, last_row; /* those cleared so far: a short search pays for no others */
    ARRAY(grid_visit) visits;    /* in the order of closing */
    grid_visit next;             /* the open list's `peek` sets this to what its entry stands for */

    /* By the way that came and the open cells around; zero until asked for. */
    step_choice onward[WAYS][STEPS_ALL + 1];
} plain_grid;

/* As in search_method. A way goes diagonally first between one visit and the next. */
bool plain_grid_serves(const nav_search *search);
bool plain_grid_trace(nav_search *search);
bool plain_grid_has_reached(const nav_search *search, node_id node);

/* Leaves the start in `grid->next`. False when memory runs out. */
bool plain_grid_begin(nav_search *search, plain_grid *grid);

void plain_grid_clear_rows(plain_grid *grid, int32_t first, int32_t last);

/* Call it before asking whether cells of these rows are closed. */
static inline void plain_grid_need_rows(plain_grid *grid, int32_t first, int32_t last)
{
    if (first < grid->first_row || last > grid->last_row)
        plain_grid_clear_rows(grid, first, last);
}

static inline bit_plane plain_grid_closed(const plain_grid *grid)
{
    bit_plane closed = grid->bits.open;
    closed.bytes = grid->closed;
    return closed;
}

static inline bool plain_grid_is_closed(const plain_grid *grid, nav_cell cell)
{
    NAV_ASSERT(cell.z >= grid->first_row && cell.z <= grid->last_row);
    const bit_plane closed = plain_grid_closed(grid);
    return plane_has(&closed, row_bit(&closed, cell));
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

static inline nav_vec3 visit_centre(grid_visit visit)
{
    return vec(visit.x + 0.5, 0, visit.z + 0.5);
}

static inline grid_visit visit_of(nav_cell cell, uint32_t parent, uint32_t way)
{
    return (grid_visit){(uint16_t)cell.x, (uint16_t)cell.z, parent & NO_VISIT, way & 15};
}

/* The distances along the two axes. */
typedef struct {
    int32_t longer, shorter;
} grid_span;

static inline grid_span span_between(nav_cell from, nav_cell to)
{
    int32_t x = abs(to.x - from.x), z = abs(to.z - from.z);
    return (grid_span){greater_int(x, z), lesser_int(x, z)};
}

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

static inline bool plain_grid_is_stale(void *context, open_entry entry)
{
    (void)entry;
    const plain_grid *grid = context;
    return plain_grid_is_closed(grid, visit_cell(grid->next));
}

static inline bool plain_grid_is_goal(void *context, open_entry entry)
{
    const plain_grid *grid = context;
    entry.item = plain_grid_node(grid, visit_cell(grid->next));
    return plain_grid_is_end(grid, visit_cell(grid->next)) && astar_is_goal(grid->search, entry);
}

/* Closes `grid->next` and counts the work. False when memory runs out. */
static ALWAYS_INLINE bool plain_grid_close(plain_grid *grid)
{
    const nav_cell cell = visit_cell(grid->next);
    const node_id node = plain_grid_node(grid, cell);
    size_t bit = row_bit(&grid->bits.open, cell);
    grid->closed[bit / 8] |= (uint8_t)(1U << bit % 8);
    return ARRAY_PUSH(&grid->search->allocator, &grid->visits, grid->next) &&
           search_count_expansion(grid->search, node);
}

static ALWAYS_INLINE nav_search_status plain_grid_run(plain_grid *grid, uint64_t until,
                                                      open_list open, entry_function *expand)
{
    nav_search_status status =
        astar_run(grid->search, until,
                  (best_first){open, plain_grid_is_stale, plain_grid_is_goal, expand, grid});
    bool room = status != NAV_SEARCH_FOUND ||
                ARRAY_PUSH(&grid->search->allocator, &grid->visits, grid->next);
    return room ? status : NAV_SEARCH_OUT_OF_MEMORY;
}

static inline nav_cell cell_after(nav_cell cell, uint32_t way)
{
    static const int8_t x[] = {-1, 0, 1, -1, 0, 1, -1, 0, 1}, z[] = {-1, -1, -1, 0, 0, 0, 1, 1, 1};
    return (nav_cell){cell.x + x[way], 0, cell.z + z[way]};
}

step_choice choose_steps(uint32_t around, uint32_t way);

/* Those from `grid->next`. */
static ALWAYS_INLINE step_choice plain_grid_steps(plain_grid *grid)
{
    const uint32_t around = rows_around(&grid->bits.open, visit_cell(grid->next));
    step_choice *known = &grid->onward[grid->next.way][around];
    if (!known->needed)
        *known = choose_steps(around, grid->next.way);
    return *known;
}

#endif
