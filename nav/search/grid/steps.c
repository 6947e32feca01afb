/* A* and Dijkstra on a plain grid, where a cell's successors come from three loads and a table. */
#include "nav/search/grid/buckets.h"

/* What a step can add to the priority, where a straight step costs S and a diagonal one S + E. */
enum {
    RISE_0 = BUCKET_LEVEL,
    RISE_S_LESS_E,
    RISE_2E,
    RISE_S_E,
    RISE_2S,
    RISE_2S_2E,
    BUCKETS_TO_A_CELL, /* the rest arise only on the way to a wider range */
    RISE_E = BUCKETS_TO_A_CELL,
    RISE_S,
    RISE_S_2E,
    RISE_2S_E
};

/* By whether the step is diagonal, and by what it adds to the two parts of the span, plus one. */
static const uint8_t bucket_of[2][3][3] = {
    {{0, RISE_0, 0}, {RISE_S_LESS_E, RISE_S, RISE_S_E}, {0, RISE_2S, 0}},
    {{RISE_0, RISE_E, RISE_2E}, {RISE_S, RISE_S_E, RISE_S_2E}, {RISE_2S, RISE_2S_E, RISE_2S_2E}}};

typedef struct {
    plain_grid grid;
    bucket buckets[BUCKET_LIMIT];
    bucket *best; /* that `peek` last looked into */
    bool aims_at_a_cell;
} step_search;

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

static inline nav_cell cell_after(nav_cell cell, uint32_t way)
{
    static const int8_t x[] = {-1, 0, 1, -1, 0, 1, -1, 0, 1}, z[] = {-1, -1, -1, 0, 0, 0, 1, 1, 1};
    return (nav_cell){cell.x + x[way], 0, cell.z + z[way]};
}

/* Of the two newest, the one nearer to the straight way is to come out first. */
static void break_tie(const nav_search *search, bucket *level)
{
    bucket_entry *newer = level->end - 1, older = newer[-1];
    if (search_deviation(search, visit_centre(older.visit)) <=
        search_deviation(search, visit_centre(newer->visit))) {
        newer[-1] = *newer;
        *newer = older;
    }
}

static bool peek(void *queue, open_entry *best)
{
    step_search *self = queue;
    bucket *from = &self->buckets[BUCKET_LEVEL];
    const bucket_entry *next;
    if (from->first != from->end) {
        next = from->end - 1;
    } else {
        from = self->aims_at_a_cell ? buckets_best(self->buckets, BUCKETS_TO_A_CELL)
                                    : buckets_best(self->buckets, BUCKET_LIMIT);
        if (from->first == from->end)
            return false;
        next = from->first;
    }
    self->best = from;
    self->grid.next = next->visit;
    *best = (open_entry){.priority = next->priority};
    return true;
}

static inline void pop(void *queue)
{
    step_search *self = queue;
    if (self->best == &self->buckets[BUCKET_LEVEL])
        self->best->end--;
    else
        self->best->first++;
}

static bool expand(void *context, open_entry from)
{
    step_search *self = context;
    plain_grid *grid = &self->grid;
    const nav_cell cell = visit_cell(grid->next);
    const uint32_t parent = grid->visits.count, came_by = grid->next.way;
    if (!plain_grid_close(grid))
        return false;
    bucket *level = &self->buckets[BUCKET_LEVEL];
    const ptrdiff_t level_before = level->end - level->first;
    const grid_span before = span_to(cell, grid->aim);
    uint32_t steps = steps_onward(rows_around(&grid->bits->planes[TO_EAST], cell), came_by);
    if (grid->cost_limit != NAV_COST_UNLIMITED)
        steps &= steps_within(grid, grid->cost_limit - (from.priority - span_cost(grid, before)));
    plain_grid_need_rows(grid, cell.z - 1, cell.z + 1);
    for (steps &= ~rows_around(&grid->closed, cell); steps; steps &= steps - 1) {
        uint32_t way = (uint32_t)__builtin_ctz(steps);
        bool is_diagonal = way % 2 == 0;
        nav_cell next = cell_after(cell, way);
        grid_span after = span_to(next, grid->aim);
        bucket *into = &self->buckets[bucket_of[is_diagonal][after.longer - before.longer + 1]
                                               [after.shorter - before.shorter + 1]];
        bucket_entry entry = {from.priority + into->rise, visit_of(next, parent, way)};
        if (!bucket_push(into, &grid->search->allocator, entry))
            return false;
    }
    if (level->end - level->first > level_before + 1)
        break_tie(grid->search, level);
    return true;
}

static nav_search_status advance(nav_search *search, uint64_t until)
{
    step_search *self = search->state;
    return plain_grid_run(&self->grid, until, (open_list){peek, pop, self}, expand);
}

static nav_search_status begin(nav_search *search)
{
    step_search *self = search->state;
    plain_grid *grid = &self->grid;
    bool room = plain_grid_begin(search, grid);
    self->aims_at_a_cell = grid->aim.min.x == grid->aim.max.x && grid->aim.min.z == grid->aim.max.z;
    const nav_cost s = grid->straight, e = grid->diagonal - grid->straight;
    const nav_cost rises[BUCKET_LIMIT] = {[RISE_S_LESS_E] = s - e,
                                          [RISE_2E] = 2 * e,
                                          [RISE_S_E] = s + e,
                                          [RISE_2S] = 2 * s,
                                          [RISE_2S_2E] = 2 * s + 2 * e,
                                          [RISE_E] = e,
                                          [RISE_S] = s,
                                          [RISE_S_2E] = s + 2 * e,
                                          [RISE_2S_E] = 2 * s + e};
    for (size_t i = 0; room && i < BUCKET_LIMIT; i++)
        room = bucket_clear(&self->buckets[i], &search->allocator, rises[i]);
    bucket_entry start = {span_cost(grid, span_to(visit_cell(grid->next), grid->aim)), grid->next};
    return running_if(room && bucket_push(&self->buckets[BUCKET_LEVEL], &search->allocator, start));
}

const search_method grid_steps_method = {.algorithms =
                                             ALGORITHM_BIT(ASTAR) | ALGORITHM_BIT(DIJKSTRA),
                                         .serves = plain_grid_serves,
                                         .state_size = sizeof(step_search),
                                         .begin = begin,
                                         .advance = advance,
                                         .trace = plain_grid_trace,
                                         .has_reached = plain_grid_has_reached};
