/* Jump point search (Harabor and Grastien), with their later word-wide scans.
 *
 * Of the equal ways between two cells it takes only the one that goes diagonally first. So a way
 * can turn only where it passes the end of a wall, and those cells are nearly the only nodes. */
#include "nav/search/grid/plain_grid.h"

enum {
    LONGEST_DIAGONAL = 32, /* the rest of one waits in the queue, and may never be needed */
    BYTES_A_SCAN = 7       /* that a word is sure to hold, from any bit on */
};

typedef struct {
    plain_grid grid;
    ARRAY(grid_visit) offers; /* what the entries of its queue stand for */
} jump_search;

/* A cell that an expansion has jumped to, by the diagonal and then by `way`. */
typedef struct {
    int32_t x, z;
    uint32_t way;
} landing;

/* The first stop after a cell, along a line. */
typedef struct {
    int32_t steps;
    bool is_turn;
} line_stop;

/* The clear bits from those of the next cell on. There are none just if that is a wall. */
static ALWAYS_INLINE uint32_t scan_line(const uint8_t *stops, size_t next)
{
    const uint8_t *first = stops + next / 8, *at = first;
    uint64_t found = plane_word(at) >> next % 8;
    while (!found) {
        at += BYTES_A_SCAN;
        found = plane_word(at) >> next % 8;
    }
    return (uint32_t)(8 * (at - first) + __builtin_ctzll(found));
}

static inline line_stop stop_after(uint32_t bits)
{
    return (line_stop){(int32_t)(bits / STOP_BITS + 1), bits % STOP_BITS};
}

static inline const bit_plane *stops_along(const plain_grid *grid, nav_cell step)
{
    return &grid->bits.stops[step.x ? (step.x > 0 ? TO_EAST : TO_WEST)
                                    : (step.z > 0 ? TO_SOUTH : TO_NORTH)];
}

static inline uint32_t way_of(nav_cell step)
{
    return (uint32_t)(WAY_NOWHERE + 3 * step.z + step.x);
}

/* This and the jumps return where the next landing goes. One at a wall is written over. */
static ALWAYS_INLINE landing *land(nav_cell cell, nav_cell step, line_stop stop, landing *next)
{
    *next = (landing){cell.x + stop.steps * step.x, cell.z + stop.steps * step.z, way_of(step)};
    return next + stop.is_turn;
}

/* The steps along one axis to the next place from `low` to `high`; not above 0 if there is none. */
static inline int32_t steps_into(int32_t from, int32_t sign, int32_t low, int32_t high)
{
    int32_t next = lesser_int(greater_int(from + sign, low), high);
    return (next - from) * sign;
}

/* To the next turn, or to an end that comes before it. */
static ALWAYS_INLINE landing *jump_straight(const plain_grid *grid, nav_cell cell, nav_cell step,
                                            landing *next)
{
    const cell_range *ends = &grid->ends;
    const bit_plane *line = stops_along(grid, step);
    line_stop stop = stop_after(scan_line(line->bytes, plane_bit(line, cell) + STOP_BITS));
    if (step.x ? is_between(cell.z, ends->min.z, ends->max.z)
               : is_between(cell.x, ends->min.x, ends->max.x)) {
        int32_t to_end = step.x ? steps_into(cell.x, step.x, ends->min.x, ends->max.x)
                                : steps_into(cell.z, step.z, ends->min.z, ends->max.z);
        if (to_end > 0 && to_end < stop.steps)
            stop = (line_stop){to_end, true};
    }
    return land(cell, step, stop, next);
}

/* What the scans from its cells find hangs from where it began. It lands on one of those itself
 * only in line with the ends, which these scans do not look for. */
static ALWAYS_INLINE landing *jump_diagonally(const plain_grid *grid, nav_cell cell, nav_cell step,
                                              landing *next)
{
    const cell_range *ends = &grid->ends;
    const nav_cell by_x = {step.x, 0, 0}, by_z = {0, 0, step.z};
    const bit_plane *rows = stops_along(grid, by_x), *columns = stops_along(grid, by_z);
    const size_t row_step = (size_t)(STOP_BITS + step.z * rows->per_z);
    const size_t column_step = (size_t)(STOP_BITS + step.x * columns->per_x);
    size_t in_row = plane_bit(rows, cell) + STOP_BITS,
           in_column = plane_bit(columns, cell) + STOP_BITS;
    for (int left = LONGEST_DIAGONAL;;) {
        cell = (nav_cell){cell.x + step.x, 0, cell.z + step.z};
        if (--left == 0 || is_between(cell.x, ends->min.x, ends->max.x) ||
            is_between(cell.z, ends->min.z, ends->max.z)) {
            *next = (landing){cell.x, cell.z, way_of(step)};
            return next + 1;
        }
        in_row += row_step;
        in_column += column_step;
        uint32_t along_x = scan_line(rows->bytes, in_row);
        uint32_t along_z = scan_line(columns->bytes, in_column);
        next = land(cell, by_x, stop_after(along_x), next);
        next = land(cell, by_z, stop_after(along_z), next);
        size_t wall_ahead = in_row + row_step - STOP_BITS;
        if (!along_x || !along_z || plane_has(rows, wall_ahead))
            return next;
    }
}

/* Queues a way to the cell from the latest visit, or before the first from NO_VISIT. */
static ALWAYS_INLINE bool offer(jump_search *self, landing at, nav_cost cost)
{
    plain_grid *grid = &self->grid;
    const nav_cell cell = {at.x, 0, at.z};
    nav_search *search = grid->search;
    nav_cost priority = cost + span_cost(grid, span_to(cell, grid->aim));
    grid_visit visit = visit_of(cell, grid->visits.count - 1, at.way);
    if (!ARRAY_PUSH(&search->allocator, &self->offers, visit) ||
        !radix_push(&search->allocator, &search->open.queue, priority, self->offers.count - 1))
        return false;
    astar_break_tie(search, &search->open.queue, priority, visit_centre(visit));
    return true;
}

/* Each direction is compiled apart, which takes every test of it out of the scans. */
static ALWAYS_INLINE bool expand(void *context, open_entry entry)
{
    jump_search *self = context;
    plain_grid *grid = &self->grid;
    const nav_cell cell = visit_cell(grid->next);
    const uint32_t steps = plain_grid_steps(grid).needed;
    landing landings[8 * LONGEST_DIAGONAL], *end = landings;
#pragma GCC unroll 9
    for (int32_t way = 0; way < WAYS; way++) {
        nav_cell step = {way % 3 - 1, 0, way / 3 - 1};
        if (way != WAY_NOWHERE && steps & 1U << way)
            end = step.x && step.z ? jump_diagonally(grid, cell, step, end)
                                   : jump_straight(grid, cell, step, end);
    }
    if (!plain_grid_close(grid))
        return false;
    const nav_cost so_far = entry.priority - span_cost(grid, span_to(cell, grid->aim));
    for (const landing *at = landings; at < end; at++) {
        nav_cell to = {at->x, 0, at->z};
        plain_grid_need_rows(grid, to.z, to.z);
        if (plain_grid_is_closed(grid, to))
            continue;
        nav_cost cost = so_far + span_cost(grid, span_between(cell, to));
        if (cost <= grid->cost_limit && !offer(self, *at, cost))
            return false;
    }
    return true;
}

static ALWAYS_INLINE void *peek(void *list, open_entry *best)
{
    jump_search *self = list;
    void *queue = radix_peek(&self->grid.search->open.queue, best);
    if (queue)
        self->grid.next = self->offers.items[best->item];
    return queue;
}

static nav_search_status advance(nav_search *search, uint64_t until)
{
    return plain_grid_run(search->state, until, (open_list){peek, radix_pop, search->state},
                          expand);
}

static nav_search_status begin(nav_search *search)
{
    jump_search *self = search->state;
    const grid_visit *start = &self->grid.next;
    self->offers.count = 0;
    return running_if(plain_grid_begin(search, &self->grid) &&
                      offer(self, (landing){start->x, start->z, WAY_NOWHERE}, 0));
}

const search_method jump_point_method = {.algorithms = ALGORITHM_BIT(JPS),
                                         .serves = plain_grid_serves,
                                         .state_size = sizeof(jump_search),
                                         .begin = begin,
                                         .advance = advance,
                                         .trace = plain_grid_trace};
