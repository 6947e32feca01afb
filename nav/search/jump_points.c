/* Jump point search (Harabor and Grastien), with their later word-wide scans.
 *
 * Of the equal ways between two cells it takes only the one that goes diagonally first. So a way
 * can turn only where it passes the end of a wall, and those cells are the only nodes. */
#include "nav/search/plain_grid.h"

typedef struct {
    uint32_t steps;
    bool is_open; /* a wall beside the line has just ended there. Otherwise it is itself a wall */
} line_stop;

static ALWAYS_INLINE uint64_t stops_in_word(const uint8_t *at, ptrdiff_t line_bytes)
{
    uint64_t left = plane_word(at - line_bytes), right = plane_word(at + line_bytes);
    return ~(plane_word(at) & (~left | left << 1) & (~right | right << 1));
}

/* The first cell after the one at `bit` where a straight way must end or may turn. */
static ALWAYS_INLINE line_stop scan_line(const bit_plane *plane, size_t bit)
{
    const uint8_t *at = plane->bytes + bit / 8;
    uint64_t stops = stops_in_word(at, plane->line_bytes) & ~UINT64_C(1) << bit % 8;
    uint32_t passed = 0;
    while (!stops) {
        /* Words overlap, since a stop depends on the cell before it. */
        at += 7;
        passed += 7 * 8;
        stops = stops_in_word(at, plane->line_bytes) & ~UINT64_C(1);
    }
    uint32_t first = (uint32_t)__builtin_ctzll(stops);
    return (line_stop){passed + first - (uint32_t)(bit % 8), plane_word(at) >> first & 1};
}

static inline const bit_plane *plane_along(const plain_grid *grid, nav_cell step)
{
    return &grid->bits->planes[step.x ? (step.x > 0 ? TO_EAST : TO_WEST)
                                      : (step.z > 0 ? TO_SOUTH : TO_NORTH)];
}

/* False when memory runs out. */
static bool offer(nav_search *search, const plain_grid *grid, grid_visit visit, nav_cost cost)
{
    frontier *open = &search->open;
    grid_memory *memory = &search->cells;
    nav_cell cell = visit_cell(visit);
    grid_memory_reach(memory, cell.z, cell.z);
    if (grid_memory_is_closed(memory, cell) || cost > grid->cost_limit)
        return true;
    nav_cost priority = cost + span_cost(grid, span_to(cell, grid->aim));
    if (!frontier_enqueue(open, &search->allocator, memory->offers.count, priority))
        return false;
    if (priority <= open->least)
        frontier_break_tie(open, search_drift(search, vec(cell.x + 0.5, 0, cell.z + 0.5)));
    return ARRAY_PUSH(&search->allocator, &memory->offers, visit);
}

static inline grid_visit visit_of(int32_t x, int32_t z, uint32_t parent)
{
    return (grid_visit){(uint16_t)x, (uint16_t)z, parent};
}

/* The steps along one axis to the next place from `low` to `high`; not above 0 if there is none. */
static inline int32_t steps_into(int32_t from, int32_t sign, int32_t low, int32_t high)
{
    int32_t next = lesser_int(greater_int(from + sign, low), high);
    return (next - from) * sign;
}

static ALWAYS_INLINE bool is_in_line_with_ends(const plain_grid *grid, nav_cell cell, nav_cell step)
{
    const cell_range *ends = &grid->ends;
    return step.x ? is_between(cell.z, ends->min.z, ends->max.z)
                  : is_between(cell.x, ends->min.x, ends->max.x);
}

/* Offers the jump point that a scan from `cell` has found, or an end that comes before it. */
static ALWAYS_INLINE bool offer_stop(nav_search *search, const plain_grid *grid, nav_cell cell,
                                     nav_cell step, line_stop stop, uint32_t parent, nav_cost cost)
{
    int32_t steps = (int32_t)stop.steps;
    if (is_in_line_with_ends(grid, cell, step)) {
        const cell_range *ends = &grid->ends;
        int32_t to_end = step.x ? steps_into(cell.x, step.x, ends->min.x, ends->max.x)
                                : steps_into(cell.z, step.z, ends->min.z, ends->max.z);
        if (to_end > 0 && to_end < steps) {
            steps = to_end;
            stop.is_open = true;
        }
    }
    return !stop.is_open ||
           offer(search, grid, visit_of(cell.x + steps * step.x, cell.z + steps * step.z, parent),
                 cost + steps * grid->straight);
}

static ALWAYS_INLINE bool jump_straight(nav_search *search, const plain_grid *grid, nav_cell cell,
                                        nav_cell step, uint32_t parent, nav_cost cost)
{
    const bit_plane *plane = plane_along(grid, step);
    return offer_stop(search, grid, cell, step, scan_line(plane, plane_bit(plane, cell)), parent,
                      cost);
}

static inline bool is_blocked(line_stop stop)
{
    return stop.steps + stop.is_open == 1;
}

/* The cells of a diagonal are never queued: what their scans find hangs from `parent` itself. */
static ALWAYS_INLINE bool jump_diagonally(nav_search *search, const plain_grid *grid, nav_cell cell,
                                          nav_cell step, uint32_t parent, nav_cost cost)
{
    const nav_cell by_x = {step.x, 0, 0}, by_z = {0, 0, step.z};
    const bit_plane *rows = plane_along(grid, by_x), *columns = plane_along(grid, by_z);
    const size_t row_step = (size_t)(1 + step.z * rows->per_z);
    const size_t column_step = (size_t)(1 + step.x * columns->per_x);
    size_t in_row = plane_bit(rows, cell) + row_step, in_column = plane_bit(columns, cell);
    line_stop along_x, along_z;
    do {
        cell = (nav_cell){cell.x + step.x, 0, cell.z + step.z};
        cost += grid->diagonal;
        in_column += column_step;
        if (plain_grid_is_end(grid, cell))
            return offer(search, grid, visit_of(cell.x, cell.z, parent), cost);
        along_x = scan_line(rows, in_row);
        along_z = scan_line(columns, in_column);
        if (!offer_stop(search, grid, cell, by_x, along_x, parent, cost) ||
            !offer_stop(search, grid, cell, by_z, along_z, parent, cost))
            return false;
        in_row += row_step;
    } while (!is_blocked(along_x) && !is_blocked(along_z) && plane_has(rows, in_row));
    return true;
}

static uint32_t steps_after(uint32_t around, nav_cell arrival)
{
    int32_t x = arrival.x;
    int32_t z = arrival.z;
    if (x && z)
        return around_bit(x, 0) | around_bit(0, z) | around_bit(x, z);
    uint32_t steps = around_bit(x, z);
    for (int32_t side = -1; side <= 1; side += 2) {
        if (!(around & around_bit(side * z - x, side * x - z)))
            steps |= around_bit(side * z, side * x) | around_bit(side * z + x, side * x + z);
    }
    return steps;
}

/* Each direction is compiled apart, which takes every test of it out of the scans. */
static ALWAYS_INLINE bool expand(nav_search *search, const plain_grid *grid, grid_visit from,
                                 nav_cost priority)
{
    const grid_memory *memory = &search->cells;
    const nav_cell cell = visit_cell(from);
    const nav_cost cost = priority - span_cost(grid, span_to(cell, grid->aim));
    const uint32_t parent = memory->visits.count - 1;
    uint32_t around = rows_around(&grid->bits->planes[TO_EAST], cell);
    uint32_t steps = steps_open(around);
    if (from.parent != NO_VISIT)
        steps &=
            steps_after(around, last_step(visit_cell(memory->visits.items[from.parent]), cell));
#pragma GCC unroll 9
    for (int32_t way = 0; way < 9; way++) {
        nav_cell step = {way % 3 - 1, 0, way / 3 - 1};
        if (!(steps & ~(uint32_t)STEP_NOWHERE & 1U << way))
            continue;
        if (!(step.x && step.z ? jump_diagonally(search, grid, cell, step, parent, cost)
                               : jump_straight(search, grid, cell, step, parent, cost)))
            return false;
    }
    return true;
}

static nav_search_status advance(nav_search *search, uint64_t until)
{
    plain_grid grid;
    if (!plain_grid_of(search, &grid))
        return search_fall_back(search);
    frontier *open = &search->open;
    const nav_cost limit = best_first_limit(search);
    for (uint32_t first; (first = frontier_first(open)) != NO_NODE && open->least <= limit;) {
        const grid_visit next = search->cells.offers.items[first];
        if (grid_memory_is_closed(&search->cells, visit_cell(next))) {
            frontier_drop_first(open);
            continue;
        }
        nav_search_status status;
        if (!plain_grid_take(search, &grid, next, until, &status))
            return status;
        frontier_drop_first(open);
        if (!expand(search, &grid, next, open->least))
            return NAV_SEARCH_OUT_OF_MEMORY;
    }
    return NAV_SEARCH_UNREACHABLE;
}

static bool set_out(nav_search *search)
{
    plain_grid grid;
    if (!plain_grid_set_out(search, &grid))
        return false;
    nav_cell cell = plain_grid_cell(&grid, search->start);
    if (search->status == NAV_SEARCH_RUNNING &&
        !offer(search, &grid, visit_of(cell.x, cell.z, NO_VISIT), 0))
        search->status = NAV_SEARCH_OUT_OF_MEMORY;
    return true;
}

const search_method jump_point_method = {set_out, advance, plain_grid_trace};
