/* A* and Dijkstra on a plain grid, where a cell's successors come from three loads and a table. */
#include "nav/search/plain_grid.h"

/* What a step can add to the priority, where a straight step costs S and a diagonal one S + E. */
enum {
    RISE_0 = LANE_LEVEL,
    RISE_S_LESS_E,
    RISE_2E,
    RISE_S_E,
    RISE_2S,
    RISE_2S_2E,
    LANES_TO_A_CELL, /* the rest arise only on the way to a wider range */
    RISE_E = LANES_TO_A_CELL,
    RISE_S,
    RISE_S_2E,
    RISE_2S_E
};

/* By whether the step is diagonal, and by what it adds to the two parts of the span, plus one. */
static const uint8_t lane_of[2][3][3] = {
    {{0, RISE_0, 0}, {RISE_S_LESS_E, RISE_S, RISE_S_E}, {0, RISE_2S, 0}},
    {{RISE_0, RISE_E, RISE_2E}, {RISE_S, RISE_S_E, RISE_S_2E}, {RISE_2S, RISE_2S_E, RISE_2S_2E}}};

/* The steps worth taking after one along `way`: the three most like it, and one to the side where a
 * wall kept the parent from cutting across. The parent has a cheaper way to all the rest. */
static inline uint32_t steps_onward(uint32_t around, uint32_t way)
{
    static const uint16_t ahead[] = {STEP_WEST | STEP_NORTH_WEST | STEP_NORTH,
                                     STEP_NORTH_WEST | STEP_NORTH | STEP_NORTH_EAST,
                                     STEP_NORTH | STEP_NORTH_EAST | STEP_EAST,
                                     STEP_NORTH_WEST | STEP_WEST | STEP_SOUTH_WEST,
                                     UINT16_MAX,
                                     STEP_NORTH_EAST | STEP_EAST | STEP_SOUTH_EAST,
                                     STEP_WEST | STEP_SOUTH_WEST | STEP_SOUTH,
                                     STEP_SOUTH_WEST | STEP_SOUTH | STEP_SOUTH_EAST,
                                     STEP_SOUTH | STEP_SOUTH_EAST | STEP_EAST};
    static const uint16_t sides[] = {[1] = STEP_WEST | STEP_EAST,
                                     [3] = STEP_NORTH | STEP_SOUTH,
                                     [5] = STEP_NORTH | STEP_SOUTH,
                                     [7] = STEP_WEST | STEP_EAST,
                                     [8] = 0};
    uint32_t around_parent = around << way >> WAY_NOWHERE;
    return steps_open(around) & (ahead[way] | (sides[way] & ~around_parent));
}

static inline uint32_t steps_within(const plain_grid *grid, nav_cost left)
{
    return left >= grid->diagonal ? UINT32_MAX : left >= grid->straight ? STEPS_STRAIGHT : 0;
}

static inline uint32_t open_around(grid_memory *memory, nav_cell cell)
{
    grid_memory_reach(memory, cell.z - 1, cell.z + 1);
    return ~rows_around(&memory->closed, cell);
}

static inline uint32_t way_of(lane_entry entry)
{
    return entry.origin % (1U << WAY_BITS);
}

static double drift_of(const nav_search *search, const lane_entry *entry)
{
    return search_drift(search, vec(entry->x + 0.5, 0, entry->z + 0.5));
}

/* Of the two newest, the one nearer to the straight way is to come out first. */
static void break_tie(const nav_search *search, lane *level)
{
    lane_entry *newer = level->end - 1, older = newer[-1];
    if (drift_of(search, &older) <= drift_of(search, newer)) {
        newer[-1] = *newer;
        *newer = older;
    }
}

/* Queues the neighbours of the cell that has just been closed. False when memory runs out. */
static ALWAYS_INLINE bool expand(nav_search *search, const plain_grid *grid, lane_entry from)
{
    grid_memory *memory = &search->cells;
    lane *lanes = search->lanes.of, *level = &lanes[LANE_LEVEL];
    const ptrdiff_t level_before = level->end - level->first;
    const nav_cell cell = {from.x, 0, from.z};
    const grid_span before = span_to(cell, grid->aim);
    const uint32_t origin = (memory->visits.count - 1) << WAY_BITS;
    uint32_t steps = steps_onward(rows_around(&grid->bits->planes[TO_EAST], cell), way_of(from));
    if (grid->cost_limit != NAV_COST_UNLIMITED)
        steps &= steps_within(grid, grid->cost_limit - (from.priority - span_cost(grid, before)));
    for (steps &= open_around(memory, cell); steps; steps &= steps - 1) {
        uint32_t way = (uint32_t)__builtin_ctz(steps);
        nav_cell next = cell_after(cell, way);
        grid_span after = span_to(next, grid->aim);
        lane *line = &lanes[lane_of[way_is_diagonal(way)][after.longer - before.longer + 1]
                                   [after.shorter - before.shorter + 1]];
        lane_entry entry = {from.priority + line->rise, (uint16_t)next.x, (uint16_t)next.z,
                            origin | way};
        if (!lane_add(line, &search->allocator, entry))
            return false;
    }
    if (level->end - level->first > level_before + 1)
        break_tie(search, level);
    return true;
}

static nav_search_status advance(nav_search *search, uint64_t until)
{
    plain_grid grid;
    if (!plain_grid_of(search, &grid))
        return search_fall_back(search);
    lane_queue *queue = &search->lanes;
    const bool to_a_cell = grid.aim.min.x == grid.aim.max.x && grid.aim.min.z == grid.aim.max.z;
    const nav_cost limit = best_first_limit(search);
    for (;;) {
        lane *line = to_a_cell ? lanes_best(queue, LANES_TO_A_CELL) : lanes_best(queue, LANE_LIMIT);
        if (line->first == line->end)
            return NAV_SEARCH_UNREACHABLE;
        const lane_entry next = *lane_next(queue, line);
        if (next.priority > limit)
            return NAV_SEARCH_UNREACHABLE;
        const grid_visit visit = {next.x, next.z, next.origin >> WAY_BITS};
        if (grid_memory_is_closed(&search->cells, visit_cell(visit))) {
            lane_drop_next(queue, line);
            continue;
        }
        nav_search_status status;
        if (!plain_grid_take(search, &grid, visit, until, &status))
            return status;
        lane_drop_next(queue, line);
        if (!expand(search, &grid, next))
            return NAV_SEARCH_OUT_OF_MEMORY;
    }
}

static bool set_out(nav_search *search)
{
    plain_grid grid;
    if (!plain_grid_set_out(search, &grid))
        return false;
    const nav_cost s = grid.straight, e = grid.diagonal - grid.straight;
    const nav_cost rises[LANE_LIMIT] = {[RISE_S_LESS_E] = s - e,
                                        [RISE_2E] = 2 * e,
                                        [RISE_S_E] = s + e,
                                        [RISE_2S] = 2 * s,
                                        [RISE_2S_2E] = 2 * s + 2 * e,
                                        [RISE_E] = e,
                                        [RISE_S] = s,
                                        [RISE_S_2E] = s + 2 * e,
                                        [RISE_2S_E] = 2 * s + e};
    nav_cell cell = plain_grid_cell(&grid, search->start);
    lane_entry start = {span_cost(&grid, span_to(cell, grid.aim)), (uint16_t)cell.x,
                        (uint16_t)cell.z, (uint32_t)NO_VISIT << WAY_BITS | WAY_NOWHERE};
    if (!lanes_clear(&search->lanes, &search->allocator, rises) ||
        !lane_add(&search->lanes.of[LANE_LEVEL], &search->allocator, start))
        search->status = NAV_SEARCH_OUT_OF_MEMORY;
    return true;
}

const search_method plain_grid_method = {set_out, advance, plain_grid_trace};
