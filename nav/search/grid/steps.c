/* A* and Dijkstra on a plain grid, where a cell's successors come from three loads and a table.
 *
 * A step raises the priority by one of only a few amounts, and cells are taken in order of
 * priority. So those that rose by the same amount arrive already sorted, and a first-in, first-out
 * bucket for each amount serves in place of a heap. */
#include "nav/search/grid/plain_grid.h"

/* What a step can add to the priority, where a straight step costs S and a diagonal one S + E. */
static const struct {
    int8_t s, e;
} RISES[] = {{0, 0}, {1, -1}, {0, 2}, {1, 1}, {2, 0}, {2, 2}, {0, 1}, {1, 0}, {1, 2}, {2, 1}};

enum {
    RISE_0,                /* this bucket alone is taken newest first */
    BUCKETS_TO_A_CELL = 6, /* the rest arise only on the way to a wider range */
    BUCKET_LIMIT = COUNT_OF(RISES),
    BUCKET_FIRST_CAPACITY = 64
};

typedef struct {
    nav_cost priority;
    grid_visit visit;
} bucket_entry;

typedef struct {
    bucket_entry *first, *end; /* those that wait. At `end` is one of unlimited priority */
    bucket_entry *items, *last;
    nav_cost rise;
} bucket;

/* Moves the entries to the front, and grows unless that frees most of the room. False when memory
 * runs out. */
static inline bool bucket_make_room(bucket *self, const nav_allocator *allocator)
{
    uint32_t capacity = self->items ? (uint32_t)(self->last - self->items) + 1 : 0;
    size_t count = self->items ? (size_t)(self->end - self->first) : 0;
    memory_move(self->items, self->first, count * sizeof *self->items);
    size_t wanted = 3 * count + BUCKET_FIRST_CAPACITY;
    bool room = wanted <= capacity ||
                array_grow(allocator, &self->items, &capacity, wanted, sizeof *self->items);
    if (self->items) {
        *self = (bucket){self->items, self->items + count, self->items, self->items + capacity - 1,
                         self->rise};
        self->end->priority = NAV_COST_UNLIMITED;
    }
    return room;
}

static inline bool bucket_push(bucket *self, const nav_allocator *allocator, bucket_entry entry)
{
    NAV_ASSERT(self->first == self->end || self->end[-1].priority <= entry.priority);
    if (self->end == self->last && !bucket_make_room(self, allocator))
        return false;
    *self->end++ = entry;
    self->end->priority = NAV_COST_UNLIMITED;
    return true;
}

/* Of the first `count` buckets but that of RISE_0, that whose turn it is. Empty only if all are. */
static ALWAYS_INLINE bucket *buckets_best(bucket *buckets, uint32_t count)
{
    uint32_t best = 1;
    nav_cost least = buckets[best].first->priority;
#pragma GCC unroll 8
    for (uint32_t i = 2; i < count; i++) {
        nav_cost priority = buckets[i].first->priority;
        best = priority < least ? i : best;
        least = priority < least ? priority : least;
    }
    return &buckets[best];
}

typedef struct {
    plain_grid grid;
    bucket buckets[BUCKET_LIMIT];
    bucket *by_rise[3][4]; /* by its S, and its E plus one */
    bool aims_at_a_cell;
} step_search;

static inline uint32_t steps_within(const plain_grid *grid, nav_cost left)
{
    return left >= grid->diagonal ? UINT32_MAX : left >= grid->straight ? STEPS_STRAIGHT : 0;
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

static ALWAYS_INLINE void *peek(void *list, open_entry *best)
{
    step_search *self = list;
    bucket *from = &self->buckets[RISE_0];
    const bucket_entry *next;
    if (from->first != from->end) {
        next = from->end - 1;
    } else {
        from = self->aims_at_a_cell ? buckets_best(self->buckets, BUCKETS_TO_A_CELL)
                                    : buckets_best(self->buckets, BUCKET_LIMIT);
        if (from->first == from->end)
            return NULL;
        next = from->first;
    }
    self->grid.next = next->visit;
    *best = (open_entry){.priority = next->priority};
    return from;
}

static inline void pop(void *queue)
{
    bucket *from = queue;
    if (from->rise)
        from->first++;
    else
        from->end--;
}

/* The step that gets nearer to the range along each axis on which it can. */
static inline uint32_t step_toward(nav_cell cell, cell_range aim)
{
    int32_t x = (cell.x < aim.min.x) - (cell.x > aim.max.x);
    int32_t z = (cell.z < aim.min.z) - (cell.z > aim.max.z);
    return 1U << (WAY_NOWHERE + 3 * z + x);
}

static ALWAYS_INLINE grid_span span_left(const plain_grid *grid, nav_cell cell, bool aims_at_a_cell)
{
    return aims_at_a_cell ? span_between(cell, grid->aim.min) : span_to(cell, grid->aim);
}

/* Of the tied steps it takes only one toward the aim, which lets a way lean to the straight line.
 */
static ALWAYS_INLINE bool expand(step_search *self, nav_cost priority, bool aims_at_a_cell)
{
    plain_grid *grid = &self->grid;
    const nav_cell cell = visit_cell(grid->next);
    const uint32_t parent = grid->visits.count;
    plain_grid_need_rows(grid, cell.z - 1, cell.z + 1);
    const grid_span before = span_left(grid, cell, aims_at_a_cell);
    const step_choice choice = plain_grid_steps(grid);
    uint32_t steps = choice.needed | (choice.tied & step_toward(cell, grid->aim));
    const bit_plane closed = plain_grid_closed(grid);
    steps &= ~(rows_around(&closed, cell) | STEP_NOWHERE);
    if (grid->cost_limit != NAV_COST_UNLIMITED)
        steps &= steps_within(grid, grid->cost_limit - (priority - span_cost(grid, before)));
    if (!plain_grid_close(grid))
        return false;

    bucket *level = &self->buckets[RISE_0];
    uint32_t level_steps = 0;
    for (; steps; steps &= steps - 1) {
        uint32_t way = (uint32_t)__builtin_ctz(steps);
        bool is_diagonal = way % 2 == 0;
        nav_cell next = cell_after(cell, way);
        grid_span after = span_left(grid, next, aims_at_a_cell);
        bucket *into = self->by_rise[1 + after.longer - before.longer]
                                    [1 + is_diagonal + after.shorter - before.shorter];
        bucket_entry entry = {priority + into->rise, visit_of(next, parent, way)};
        level_steps += into == level;
        if (!bucket_push(into, &grid->search->allocator, entry))
            return false;
    }
    if (level_steps > 1)
        break_tie(grid->search, level);
    return true;
}

static bool expand_toward_cell(void *context, open_entry from)
{
    return expand(context, from.priority, true);
}

static bool expand_toward_range(void *context, open_entry from)
{
    return expand(context, from.priority, false);
}

static nav_search_status advance(nav_search *search, uint64_t until)
{
    step_search *self = search->state;
    const open_list open = {peek, pop, self};
    return self->aims_at_a_cell ? plain_grid_run(&self->grid, until, open, expand_toward_cell)
                                : plain_grid_run(&self->grid, until, open, expand_toward_range);
}

static nav_search_status begin(nav_search *search)
{
    step_search *self = search->state;
    plain_grid *grid = &self->grid;
    bool room = plain_grid_begin(search, grid);
    self->aims_at_a_cell = grid->aim.min.x == grid->aim.max.x && grid->aim.min.z == grid->aim.max.z;
    for (size_t i = 0; room && i < BUCKET_LIMIT; i++) {
        bucket *each = self->by_rise[RISES[i].s][RISES[i].e + 1] = &self->buckets[i];
        each->rise = span_cost(grid, (grid_span){RISES[i].s, RISES[i].e});
        each->first = each->end;
        room = bucket_make_room(each, &search->allocator);
    }
    bucket_entry start = {span_cost(grid, span_to(visit_cell(grid->next), grid->aim)), grid->next};
    return running_if(room && bucket_push(&self->buckets[RISE_0], &search->allocator, start));
}

const search_method grid_steps_method = {.algorithms =
                                             ALGORITHM_BIT(ASTAR) | ALGORITHM_BIT(DIJKSTRA),
                                         .serves = plain_grid_serves,
                                         .state_size = sizeof(step_search),
                                         .begin = begin,
                                         .advance = advance,
                                         .trace = plain_grid_trace,
                                         .has_reached = plain_grid_has_reached};
