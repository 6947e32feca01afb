/* A* over tiles that exist only in the caller's callbacks. */
#include "nav/search/frontier.h"

enum { STRAIGHT_COST = 2, DIAGONAL_COST = 3 };

struct nav_tile_search {
    nav_allocator allocator; /* it is a pool */
    nav_tile_query query;
    ARRAY(nav_tile) tiles; /* by node */
    index_table by_tile;   /* by a hash of the tile */
    frontier open;
    node_list nodes; /* of the path */
    ARRAY(nav_tile) path;
    nav_tile_result result;
};

/* Neither may be negative. */
static nav_cost saturated_sum(nav_cost a, nav_cost b)
{
    return a > NAV_COST_UNLIMITED - b ? NAV_COST_UNLIMITED : a + b;
}

static bool can_step(int64_t from, int by)
{
    return by == 0 || from != (by > 0 ? INT64_MAX : INT64_MIN);
}

static uint32_t eight_neighbors(void *user, nav_tile at, nav_tile *neighbors)
{
    (void)user;
    uint32_t count = 0;
    for (int y = -1; y <= 1; y++) {
        for (int x = -1; x <= 1; x++) {
            if ((x || y) && can_step(at.x, x) && can_step(at.y, y))
                neighbors[count++] = (nav_tile){at.x + x, at.y + y};
        }
    }
    return count;
}

/* Cut short where no search could get to, so that costs made from it cannot overflow. */
static nav_cost gap_between(int64_t a, int64_t b)
{
    uint64_t gap = a > b ? (uint64_t)a - (uint64_t)b : (uint64_t)b - (uint64_t)a;
    return gap < INT64_MAX / 4 ? (nav_cost)gap : INT64_MAX / 4;
}

/* It is the cost of one step too. */
static nav_cost open_ground_cost(void *user, nav_tile from, nav_tile to)
{
    (void)user;
    nav_cost x = gap_between(from.x, to.x);
    nav_cost y = gap_between(from.y, to.y);
    return x > y ? STRAIGHT_COST * (x - y) + DIAGONAL_COST * y
                 : STRAIGHT_COST * (y - x) + DIAGONAL_COST * x;
}

nav_tile_query nav_tile_query_defaults(void)
{
    return (nav_tile_query){.size = sizeof(nav_tile_query),
                            .max_cost = NAV_COST_UNLIMITED,
                            .max_nodes = NAV_TILE_DEFAULT_NODES};
}

nav_tile_search *nav_tile_search_create(const nav_allocator *allocator)
{
    nav_tile_search *search = pool_create(allocator, sizeof *search);
    if (search)
        search->result.status = NAV_SEARCH_UNREACHABLE;
    return search;
}

void nav_tile_search_destroy(nav_tile_search *search)
{
    pool_destroy(search);
}

static bool same_tile(nav_tile a, nav_tile b)
{
    return a.x == b.x && a.y == b.y;
}

/* NO_NODE when memory runs out. A tile whose hash is taken by another has the next free one. */
static node_id node_of(nav_tile_search *search, nav_tile tile)
{
    uint64_t key = hash_add(hash_scramble((uint64_t)tile.x), (uint64_t)tile.y);
    for (node_id node; (node = table_find(&search->by_tile, key)) != NO_INDEX; key++) {
        if (same_tile(search->tiles.items[node], tile))
            return node;
    }
    node_id node = search->tiles.count;
    return ARRAY_PUSH(&search->allocator, &search->tiles, tile) &&
                   table_insert(&search->allocator, &search->by_tile, key, node)
               ? node
               : NO_NODE;
}

static nav_cost estimate_from(const nav_tile_query *query, nav_tile tile)
{
    nav_cost estimate = query->heuristic(query->user, tile, query->to);
    return estimate > 0 ? estimate : 0;
}

static nav_vec3 point_of(nav_tile tile)
{
    return vec((double)tile.x, 0, (double)tile.y);
}

/* False when memory runs out. */
static bool relax(nav_tile_search *search, nav_tile tile, node_id parent, nav_cost cost)
{
    const nav_tile_query *query = &search->query;
    node_id node = node_of(search, tile);
    if (node == NO_NODE)
        return false;
    const node_record *known = records_find(&search->open.records, node);
    if (known && cost >= known->cost)
        return true;

    /* A heuristic on trial has no say in the search, so that the costs are the true ones. */
    nav_cost priority =
        saturated_sum(cost, query->check_heuristic ? 0 : estimate_from(query, tile));
    if (priority > query->max_cost)
        return true;
    if (!frontier_offer(&search->open, &search->allocator, node, parent, cost, priority))
        return false;
    if (priority <= search->open.queue.least)
        radix_break_tie(
            &search->open.queue,
            deviation_from_line(point_of(query->from), point_of(query->to), point_of(tile)));
    return true;
}

nav_error nav_tile_search_begin(nav_tile_search *search, const nav_tile_query *query)
{
    search->result = (nav_tile_result){.status = NAV_SEARCH_UNREACHABLE};
    if (query->size != sizeof *query || !query->traversable || query->max_cost < 0)
        return NAV_ERROR_ARGUMENT;
    search->query = *query;
    search->query.neighbors = query->neighbors ? query->neighbors : eight_neighbors;
    search->query.cost = query->cost ? query->cost : open_ground_cost;
    search->query.heuristic = query->heuristic ? query->heuristic : open_ground_cost;
    if (!same_tile(query->from, query->to) && !query->traversable(query->user, query->to))
        return NAV_OK;

    frontier_clear(&search->open);
    memory_free(&search->allocator, search->by_tile.slots);
    search->by_tile = (index_table){0};
    search->tiles.count = 0;
    bool begun = relax(search, query->from, NO_NODE, 0);
    search->result.status = begun ? NAV_SEARCH_RUNNING : NAV_SEARCH_OUT_OF_MEMORY;
    return begun ? NAV_OK : NAV_ERROR_MEMORY;
}

static bool expand(void *context, open_entry entry)
{
    nav_tile_search *search = context;
    const node_id node = entry.item;
    const nav_tile_query *query = &search->query;
    nav_cost so_far = records_close(&search->open.records, node)->cost;
    nav_tile at = search->tiles.items[node];
    nav_tile neighbors[NAV_TILE_NEIGHBOR_LIMIT];
    uint32_t count = query->neighbors(query->user, at, neighbors);
    search->result.expanded++;
    for (uint32_t i = 0; i < count && i < NAV_TILE_NEIGHBOR_LIMIT; i++) {
        if (!query->traversable(query->user, neighbors[i]))
            continue;
        nav_cost step = query->cost(query->user, at, neighbors[i]);
        if (step >= 0 && !relax(search, neighbors[i], node, saturated_sum(so_far, step)))
            return false;
    }
    return true;
}

static bool is_goal(void *context, open_entry entry)
{
    const nav_tile_search *search = context;
    return same_tile(search->tiles.items[entry.item], search->query.to);
}

static bool arrive(nav_tile_search *search)
{
    nav_tile_result *result = &search->result;
    const node_records *records = &search->open.records;
    const node_id end = node_of(search, search->query.to);
    node_list *nodes = &search->nodes;
    nodes->count = 0;
    if (!records_trace(records, &search->allocator, end, GRAPH_FORWARD, nodes) ||
        !ARRAY_RESERVE(&search->allocator, &search->path, nodes->count))
        return false;
    result->path = search->path.items + 1; /* without the start */
    result->count = nodes->count - 1;
    result->cost = records_cost(records, end);
    for (uint32_t i = 0; i < nodes->count; i++) {
        nav_tile tile = search->path.items[i] = search->tiles.items[nodes->items[i]];

        /* Along a cheapest path, what is left of it is the true cost to the end. */
        nav_cost left = result->cost - records_cost(records, nodes->items[i]);
        nav_cost excess =
            search->query.check_heuristic ? estimate_from(&search->query, tile) - left : 0;
        if (excess > result->overestimate) {
            result->overestimate = excess;
            result->overestimated_at = tile;
        }
    }
    return true;
}

nav_tile_result nav_tile_search_advance(nav_tile_search *search, uint64_t budget)
{
    nav_tile_result *result = &search->result;
    if (result->status != NAV_SEARCH_RUNNING)
        return *result;
    const uint64_t limit = search->query.max_nodes;
    uint64_t until = budget < limit - result->expanded ? result->expanded + budget : limit;
    best_first loop = {FRONTIER_LIST(&search->open), NULL, is_goal, expand, search};
    result->status = best_first_run(loop, NAV_COST_UNLIMITED, &result->expanded, until);
    if (result->status == NAV_SEARCH_RUNNING && result->expanded >= limit)
        result->status = NAV_SEARCH_OUT_OF_WORK;
    if (result->status == NAV_SEARCH_FOUND && !arrive(search))
        result->status = NAV_SEARCH_OUT_OF_MEMORY;
    return *result;
}

nav_tile_result nav_tile_search_run(nav_tile_search *search, const nav_tile_query *query)
{
    nav_tile_search_begin(search, query);
    return nav_tile_search_advance(search, UINT64_MAX);
}
