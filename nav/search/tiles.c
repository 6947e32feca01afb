/* A* on a grid that exists only in the caller's callbacks. */
#include "nav/search/frontier.h"

enum { STRAIGHT_COST = 2, DIAGONAL_COST = 3 };

struct nav_tile_search {
    nav_allocator allocator;
    nav_tile_query query;
    ARRAY(nav_tile) tiles; /* by node */
    index_table nodes;     /* by a hash of the tile */
    frontier open;
    node_list trail;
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
    nav_allocator chosen = allocator_or_default(allocator);
    nav_tile_search *search = memory_zeroed(&chosen, sizeof *search);
    if (search) {
        search->allocator = chosen;
        search->result.status = NAV_SEARCH_UNREACHABLE;
    }
    return search;
}

void nav_tile_search_destroy(nav_tile_search *search)
{
    if (!search)
        return;
    nav_allocator allocator = search->allocator;
    frontier_release(&search->open, &allocator);
    memory_free(&allocator, search->tiles.items);
    memory_free(&allocator, search->nodes.slots);
    memory_free(&allocator, search->trail.items);
    memory_free(&allocator, search->path.items);
    memory_free(&allocator, search);
}

static bool same_tile(nav_tile a, nav_tile b)
{
    return a.x == b.x && a.y == b.y;
}

/* NO_NODE when memory runs out. A tile whose hash is taken by another has the next free one. */
static node_id node_of(nav_tile_search *search, nav_tile tile)
{
    uint64_t key = hash_add(hash_scramble((uint64_t)tile.x), (uint64_t)tile.y);
    for (node_id node; (node = table_find(&search->nodes, key)) != NO_INDEX; key++) {
        if (same_tile(search->tiles.items[node], tile))
            return node;
    }
    node_id node = search->tiles.count;
    return ARRAY_PUSH(&search->allocator, &search->tiles, tile) &&
                   table_insert(&search->allocator, &search->nodes, key, node)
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
    if (node == NO_NODE || !frontier_improves(&search->open, node, cost))
        return node != NO_NODE;

    /* A heuristic on trial has no say in the search, so that the costs are the true ones. */
    nav_cost priority =
        saturated_sum(cost, query->check_heuristic ? 0 : estimate_from(query, tile));
    if (priority > query->max_cost)
        return true;
    if (!frontier_offer(&search->open, &search->allocator, node, parent, cost, priority))
        return false;
    if (priority <= search->open.least)
        frontier_break_tie(&search->open, drift_from_line(point_of(query->from),
                                                          point_of(query->to), point_of(tile)));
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
    memory_free(&search->allocator, search->nodes.slots);
    search->nodes = (index_table){0};
    search->tiles.count = 0;
    bool begun = relax(search, query->from, NO_NODE, 0);
    search->result.status = begun ? NAV_SEARCH_RUNNING : NAV_SEARCH_OUT_OF_MEMORY;
    return begun ? NAV_OK : NAV_ERROR_MEMORY;
}

static bool expand(nav_tile_search *search, node_id node)
{
    const nav_tile_query *query = &search->query;
    nav_cost so_far = frontier_close(&search->open, node)->cost;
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

/* Along a cheapest path, what is left of it is the true cost to the end. */
static void check_heuristic(nav_tile_search *search)
{
    nav_tile_result *result = &search->result;
    for (uint32_t i = 0; i < search->trail.count; i++) {
        nav_tile tile = search->tiles.items[search->trail.items[i]];
        nav_cost left = result->cost - frontier_find(&search->open, search->trail.items[i])->cost;
        nav_cost excess = estimate_from(&search->query, tile) - left;
        if (excess > result->overestimate) {
            result->overestimate = excess;
            result->overestimated_at = tile;
        }
    }
}

static bool arrive(nav_tile_search *search, node_id end)
{
    node_list *trail = &search->trail;
    trail->count = 0;
    if (!records_trace(&search->open.records, &search->allocator, end, trail) ||
        !ARRAY_RESERVE(&search->allocator, &search->path, trail->count))
        return false;
    node_list_reverse(trail);
    for (uint32_t i = 1; i < trail->count; i++)
        search->path.items[i - 1] = search->tiles.items[trail->items[i]];
    search->result.path = search->path.items;
    search->result.count = trail->count - 1;
    search->result.cost = frontier_find(&search->open, end)->cost;
    if (search->query.check_heuristic)
        check_heuristic(search);
    return true;
}

nav_tile_result nav_tile_search_advance(nav_tile_search *search, uint64_t budget)
{
    nav_tile_result *result = &search->result;
    while (result->status == NAV_SEARCH_RUNNING) {
        node_id node = frontier_best(&search->open);
        if (node == NO_NODE)
            result->status = NAV_SEARCH_UNREACHABLE;
        else if (same_tile(search->tiles.items[node], search->query.to))
            result->status = arrive(search, node) ? NAV_SEARCH_FOUND : NAV_SEARCH_OUT_OF_MEMORY;
        else if (result->expanded >= search->query.max_nodes)
            result->status = NAV_SEARCH_OUT_OF_WORK;
        else if (budget-- == 0)
            break;
        else if (!expand(search, node))
            result->status = NAV_SEARCH_OUT_OF_MEMORY;
    }
    return *result;
}

nav_tile_result nav_tile_search_run(nav_tile_search *search, const nav_tile_query *query)
{
    nav_tile_search_begin(search, query);
    return nav_tile_search_advance(search, UINT64_MAX);
}
