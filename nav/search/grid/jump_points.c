/* Jump point search (Harabor and Grastien), with their later word-wide scans.
 *
 * Of the equal ways between two cells it takes only the one that goes diagonally first. So a way
 * can turn only where it passes the end of a wall, and those cells are the only nodes. */
#include "nav/search/grid/plain_grid.h"

typedef struct {
    plain_grid grid;
    ARRAY(grid_visit) offers; /* what the entries of its queue stand for */
    bool out_of_memory;
} jump_search;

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

static inline uint32_t way_of(nav_cell step)
{
    return (uint32_t)(WAY_NOWHERE + 3 * step.z + step.x);
}

/* Queues a way to the cell from the latest visit, or before the first from NO_VISIT. */
static void offer(jump_search *self, int32_t x, int32_t z, uint32_t way, nav_cost cost)
{
    plain_grid *grid = &self->grid;
    const nav_cell cell = {x, 0, z};
    plain_grid_need_rows(grid, z, z);
    if (plain_grid_is_closed(grid, cell) || cost > grid->cost_limit)
        return;
    nav_search *search = grid->search;
    nav_cost priority = cost + span_cost(grid, span_to(cell, grid->aim));
    grid_visit visit = visit_of(cell, grid->visits.count - 1, way);
    if (ARRAY_PUSH(&search->allocator, &self->offers, visit) &&
        radix_push(&search->allocator, &search->open.queue, priority, self->offers.count - 1))
        astar_break_tie(search, &search->open.queue, priority, visit_centre(visit));
    else
        self->out_of_memory = true;
}

/* The steps along one axis to the next place from `low` to `high`; not above 0 if there is none. */
static inline int32_t steps_into(int32_t from, int32_t sign, int32_t low, int32_t high)
{
    int32_t next = lesser_int(greater_int(from + sign, low), high);
    return (next - from) * sign;
}

/* Offers the jump point that a scan from `cell` has found, or an end that comes before it. */
static ALWAYS_INLINE void offer_stop(jump_search *self, nav_cell cell, nav_cell step,
                                     line_stop stop, nav_cost cost)
{
    const plain_grid *grid = &self->grid;
    int32_t steps = (int32_t)stop.steps;
    const cell_range *ends = &grid->ends;
    if (step.x ? is_between(cell.z, ends->min.z, ends->max.z)
               : is_between(cell.x, ends->min.x, ends->max.x)) {
        int32_t to_end = step.x ? steps_into(cell.x, step.x, ends->min.x, ends->max.x)
                                : steps_into(cell.z, step.z, ends->min.z, ends->max.z);
        if (to_end > 0 && to_end < steps) {
            steps = to_end;
            stop.is_open = true;
        }
    }
    if (stop.is_open)
        offer(self, cell.x + steps * step.x, cell.z + steps * step.z, way_of(step),
              cost + steps * grid->straight);
}

static inline bool is_blocked(line_stop stop)
{
    return stop.steps + stop.is_open == 1;
}

/* The cells of a diagonal are never queued: what their scans find hangs from where it began. */
static ALWAYS_INLINE void jump_diagonally(jump_search *self, nav_cell cell, nav_cell step,
                                          nav_cost cost)
{
    const plain_grid *grid = &self->grid;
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
        if (plain_grid_is_end(grid, cell)) {
            offer(self, cell.x, cell.z, way_of(step), cost);
            return;
        }
        along_x = scan_line(rows, in_row);
        along_z = scan_line(columns, in_column);
        offer_stop(self, cell, by_x, along_x, cost);
        offer_stop(self, cell, by_z, along_z, cost);
        in_row += row_step;
    } while (!is_blocked(along_x) && !is_blocked(along_z) && plane_has(rows, in_row));
}

/* Each direction is compiled apart, which takes every test of it out of the scans. */
static bool expand(void *context, open_entry entry)
{
    jump_search *self = context;
    plain_grid *grid = &self->grid;
    const grid_visit from = grid->next;
    if (!plain_grid_close(grid))
        return false;
    const nav_cell cell = visit_cell(from);
    const nav_cost cost = entry.priority - span_cost(grid, span_to(cell, grid->aim));
    uint32_t steps = steps_onward(rows_around(&grid->bits->planes[TO_EAST], cell), from.way, true);
#pragma GCC unroll 9
    for (int32_t way = 0; way < 9; way++) {
        nav_cell step = {way % 3 - 1, 0, way / 3 - 1};
        if (!(steps & ~(uint32_t)STEP_NOWHERE & 1U << way))
            continue;
        const bit_plane *line = plane_along(grid, step);
        if (step.x && step.z)
            jump_diagonally(self, cell, step, cost);
        else
            offer_stop(self, cell, step, scan_line(line, plane_bit(line, cell)), cost);
    }
    return !self->out_of_memory;
}

static void *peek(void *list, open_entry *best)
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
    self->offers.count = 0;
    self->out_of_memory = !plain_grid_begin(search, &self->grid);
    if (!self->out_of_memory)
        offer(self, self->grid.next.x, self->grid.next.z, WAY_NOWHERE, 0);
    return running_if(!self->out_of_memory);
}

const search_method jump_point_method = {.algorithms = ALGORITHM_BIT(JPS),
                                         .serves = plain_grid_serves,
                                         .state_size = sizeof(jump_search),
                                         .begin = begin,
                                         .advance = advance,
                                         .trace = plain_grid_trace};
