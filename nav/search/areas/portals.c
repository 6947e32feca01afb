/* The algorithm `areas` on a grid, which is hierarchical A*; and the existence check.
 *
 * A* first finds an abstract path. That crosses an area in one hop, from its start or a portal to a
 * portal or its end, at the cost of the bare terrain. Each hop is then refined by a search inside
 * that area, which minds threats and obstacles, and is led by the portal's costs. If that finds no
 * way, or only one much dearer than the hop, the abstract path is sought again with that area taken
 * cell by cell. If the portals offer none at all, plain A* takes over, so no route is missed. */
#include "nav/graph/areas/area_map.h"
#include "nav/graph/areas/components.h"
#include "nav/search/astar.h"
#include "nav/search/relax.h"

#define HOP_ALLOWANCE 1.25   /* times its cost: the most that its refinement may cost */
#define HEURISTIC_WEIGHT 1.4 /* so that refining does not try every way of equal cost */

enum {
    HOP_SLACK = 4,    /* cells, on top of the allowance */
    PORTAL_LIMIT = 96 /* past this, an area's hops would cost more to measure than they save */
};

typedef struct {
    nav_search *search;
    area_map *map;
    ARRAY(bool) detailed; /* by area: the abstract path goes through it cell by cell */
    bool is_connected;    /* the existence check has said so */
    node_list abstract;   /* from its end back to where `refined` has got to; empty while sought */
    node_list refined;    /* cell by cell, from the start */
    uint32_t area;        /* of the node being expanded */

    /* A hop is refined toward a portal: forward from the start, and otherwise backward. */
    const portal *aim; /* NULL between hops */
    graph_direction direction;
    nav_cost allowed;
    node_records records;
    min_heap open;
} portal_search;

/* It gives way after any edit, since the areas are then no longer what they were. */
static bool serves(const nav_search *search)
{
    const nav_graph *graph = search->graph;
    return is_grid_graph(graph) && !graph->links.usable.count && search->def.max_cost == 0 &&
           search_knows_ends(search) && search->revision == graph->revision;
}

static bool is_connected(nav_search *search)
{
    const world_view *solids = search->costs.has_solids ? &search->costs.solids : NULL;
    return grid_connects(search->graph, solids, &search->over.caution, search->start,
                         &search->targets.serving);
}

nav_search_status nav_search_exists(nav_search *search, nav_graph *graph, const nav_search_def *def)
{
    nav_search_def plain = *def;
    /* This one lists the ends, and is soon out of a pocket. */
    plain.algorithm = NAV_ALGORITHM_BIDIRECTIONAL;
    plain.partial = false;
    nav_search_begin(search, graph, &plain);
    if (search->status != NAV_SEARCH_RUNNING || !serves(search))
        return nav_search_advance(search, UINT64_MAX);
    bool connected = is_connected(search);
    return graph->mover.out_of_memory ? NAV_SEARCH_OUT_OF_MEMORY
           : connected                ? NAV_SEARCH_FOUND
                                      : NAV_SEARCH_UNREACHABLE;
}

/* Makes the existence check, at most once. A search that goes well does not need it. */
static bool is_hopeless(portal_search *self)
{
    self->is_connected = self->is_connected || is_connected(self->search);
    return !self->is_connected;
}

/* A search for the nearest place is left to A*. */
static nav_search_status give_up(nav_search *search)
{
    search->met_solid = search->costs.has_solids;
    return search->def.partial ? search_fall_back(search) : NAV_SEARCH_UNREACHABLE;
}

static bool is_detailed(const portal_search *self, node_id node)
{
    return self->detailed.items[self->map->area_of[node]];
}

static nav_search_status restart(portal_search *self)
{
    nav_search *search = self->search;
    self->abstract.count = 0;
    self->aim = NULL;
    frontier_clear(&search->open);
    return running_if(
        frontier_offer(&search->open, &search->allocator, search->start, NO_NODE, 0, 0));
}

static nav_search_status begin(nav_search *search)
{
    const node_list *ends = &search->targets.serving;
    if (!grid_connects(search->graph, NULL, &(nav_caution){.cost = 0}, search->start, ends))
        return give_up(search);
    portal_search *self = search->state;
    const area_map *map = self->map = area_map_of(search->graph);
    if (!map || !ARRAY_RESERVE(&search->allocator, &self->detailed, map->area_count))
        return NAV_SEARCH_OUT_OF_MEMORY;
    for (uint32_t area = 0; area < map->area_count; area++)
        self->detailed.items[area] =
            map->first_portals[area + 1] - map->first_portals[area] > PORTAL_LIMIT;
    uint32_t start_area = map->area_of[search->start];
    for (uint32_t i = 0; i < ends->count; i++)
        self->detailed.items[start_area] |= map->area_of[ends->items[i]] == start_area;

    /* Going cell by cell from the first, it could not afford to learn late that there is no way. */
    self->search = search;
    self->is_connected = false;
    return self->detailed.items[start_area] && is_hopeless(self) ? give_up(search) : restart(self);
}

/* ---- The abstract path ----------------------------------------------------------------------- */

static bool offer_hop(nav_search *search, node_id from, nav_cost so_far, node_id to, nav_cost hop)
{
    return hop == NAV_COST_UNLIMITED || so_far + hop >= records_cost(&search->open.records, to) ||
           astar_offer(search, to, from, so_far + hop);
}

static bool offer_first_hops(nav_search *search, area_map *map)
{
    const node_id start = search->start;
    const uint32_t *first = &map->first_portals[map->area_of[start]];
    for (uint32_t i = first[0]; i < first[1]; i++) {
        const portal *to = portal_measured(map, i);
        if (!to || !offer_hop(search, start, 0, to->node, portal_cost(map, to, start)))
            return false;
    }
    return true;
}

static bool offer_hops(nav_search *search, area_map *map, node_id node, nav_cost cost)
{
    const portal *from = portal_measured(map, table_find(&map->portal_at, node));
    const uint32_t *first = &map->first_portals[map->area_of[node]];
    bool room = from != NULL;
    for (uint32_t i = first[0]; room && i < first[1]; i++)
        room = offer_hop(search, node, cost, map->portals.items[i].node,
                         from->to_portals[i - first[0]]);
    const node_list *ends = &search->targets.serving;
    for (const node_id *end = ends->items; room && end < ends->items + ends->count; end++) {
        if (map->area_of[*end] == map->area_of[node])
            room = offer_hop(search, node, cost, *end, portal_cost(map, from, *end));
    }
    return room;
}

/* A single step leads into a detailed area, or across a chokepoint to a portal. */
static bool improves_abstract(void *context, node_id node, nav_cost cost)
{
    const nav_search *search = context;
    const portal_search *self = search->state;
    const area_map *map = self->map;
    return (is_detailed(self, node) ||
            (map->area_of[node] != self->area && table_find(&map->portal_at, node) != NO_INDEX)) &&
           cost < records_cost(&search->open.records, node);
}

static bool expand_abstract(void *context, open_entry entry)
{
    nav_search *search = context;
    portal_search *self = search->state;
    const node_id node = entry.item;
    const node_record record = *records_close(&search->open.records, node);
    self->area = self->map->area_of[node];
    if (!relax_edges((relaxer){improves_abstract, astar_offer, .context = search}, &search->costs,
                     node, record.cost) ||
        !search_count_expansion(search, node))
        return false;
    if (is_detailed(self, node))
        return true;
    if (node == search->start)
        return offer_first_hops(search, self->map);
    /* Two hops in a row are never better than one. */
    return self->map->area_of[record.parent] == self->area ||
           offer_hops(search, self->map, node, record.cost);
}

static nav_search_status seek_abstract_path(portal_search *self, uint64_t until)
{
    nav_search *search = self->search;
    best_first loop = {FRONTIER_LIST(&search->open), NULL, astar_is_goal, expand_abstract, search};
    nav_search_status status = astar_run(search, until, loop);
    if (status == NAV_SEARCH_UNREACHABLE)
        return is_hopeless(self) ? give_up(search) : search_fall_back(search);
    if (status != NAV_SEARCH_FOUND)
        return status;
    return running_if(records_trace(&search->open.records, &search->allocator, search->end,
                                    GRAPH_BACKWARD, &self->abstract) &&
                      ARRAY_ASSIGN(&search->allocator, &self->refined, &search->start, 1));
}

/* ---- Refining it ----------------------------------------------------------------------------- */

static bool improves_refined(void *context, node_id node, nav_cost cost)
{
    const portal_search *self = context;
    const node_record *known = records_find(&self->records, node);
    return self->map->area_of[node] == self->area &&
           (!known || (!known->closed && cost < known->cost));
}

static bool offer_refined(void *context, node_id node, node_id parent, nav_cost cost)
{
    portal_search *self = context;
    const nav_allocator *allocator = &self->search->allocator;
    nav_cost left = portal_cost(self->map, self->aim, node);
    return left > self->allowed - cost ||
           (records_set(&self->records, allocator, node, parent, cost) &&
            heap_push(
                allocator, &self->open,
                (heap_entry){cost + (nav_cost)(HEURISTIC_WEIGHT * (double)left), .item = node}));
}

static bool is_aim(void *context, open_entry entry)
{
    return entry.item == ((const portal_search *)context)->aim->node;
}

static bool expand_refined(void *context, open_entry entry)
{
    portal_search *self = context;
    if (records_get(&self->records, entry.item)->closed)
        return true;
    relaxer with = {improves_refined, offer_refined, self, .direction = self->direction};
    nav_cost so_far = records_close(&self->records, entry.item)->cost;
    return relax_edges(with, &self->search->costs, entry.item, so_far) &&
           search_count_expansion(self->search, entry.item);
}

static bool begin_hop(portal_search *self, node_id from, node_id to)
{
    const nav_search *search = self->search;
    const node_records *abstract = &search->open.records;
    bool forward = from == search->start;
    nav_cost hop = records_cost(abstract, to) - records_cost(abstract, from);
    self->area = self->map->area_of[from];
    self->aim = &self->map->portals.items[table_find(&self->map->portal_at, forward ? to : from)];
    self->direction = forward ? GRAPH_FORWARD : GRAPH_BACKWARD;
    self->allowed =
        (nav_cost)(HOP_ALLOWANCE * (double)hop) + HOP_SLACK * search->graph->mover.straight_cost;
    self->open.count = 0;
    records_clear(&self->records);
    return offer_refined(self, forward ? from : to, NO_NODE, 0);
}

static nav_search_status refine_next_hop(portal_search *self, uint64_t until)
{
    nav_search *search = self->search;
    node_id from = self->abstract.items[self->abstract.count - 1];
    node_id to = self->abstract.items[self->abstract.count - 2];
    NAV_ASSERT(self->refined.items[self->refined.count - 1] == from);
    if (self->map->area_of[from] != self->map->area_of[to] || is_detailed(self, from)) {
        self->abstract.count--;
        return running_if(ARRAY_PUSH(&search->allocator, &self->refined, to));
    }
    if (!self->aim && !begin_hop(self, from, to))
        return NAV_SEARCH_OUT_OF_MEMORY;
    best_first loop = {HEAP_LIST(&self->open), NULL, is_aim, expand_refined, self};
    nav_search_status status = best_first_run(loop, NAV_COST_UNLIMITED, &search->expanded, until);
    if (status == NAV_SEARCH_UNREACHABLE) {
        self->detailed.items[self->area] = true;
        return is_hopeless(self) ? give_up(search) : restart(self);
    }
    if (status != NAV_SEARCH_FOUND)
        return status;
    node_id reached = self->aim->node;
    self->aim = NULL;
    self->abstract.count--;
    self->refined.count--; /* the hop begins with the node at which the last ended */
    return running_if(records_trace(&self->records, &search->allocator, reached, self->direction,
                                    &self->refined));
}

static nav_search_status advance(nav_search *search, uint64_t until)
{
    portal_search *self = search->state;
    while (self->abstract.count != 1) {
        nav_search_status status =
            self->abstract.count ? refine_next_hop(self, until) : seek_abstract_path(self, until);
        if (status != NAV_SEARCH_RUNNING || self->aim || !self->abstract.count)
            return status;
    }
    return NAV_SEARCH_FOUND;
}

static bool trace(nav_search *search)
{
    const node_list *refined = &((const portal_search *)search->state)->refined;
    return ARRAY_ASSIGN(&search->allocator, &search->nodes, refined->items, refined->count);
}

const search_method portal_method = {.algorithms = ALGORITHM_BIT(AREAS),
                                     .serves = serves,
                                     .state_size = sizeof(portal_search),
                                     .begin = begin,
                                     .advance = advance,
                                     .trace = trace};
