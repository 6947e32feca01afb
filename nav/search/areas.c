/* The algorithm `areas` on a grid, and the existence check.
 *
 * A* first finds a plan. That crosses an area in one hop, from its start or a gate to a gate or its
 * end, at the cost of the bare terrain. Each hop then becomes a leg: a search inside that area,
 * which minds threats and obstacles, and is led by the gate's survey. If a leg is shut, or much
 * dearer than its hop, the plan is made again with that area taken cell by cell, perhaps by other
 * chokepoints. If the gates offer no plan at all, plain A* takes over, so no route is missed. */
#include "nav/graph/areas/atlas.h"
#include "nav/graph/areas/connection.h"
#include "nav/search/best_first.h"

#define LEG_ALLOWANCE 1.25 /* times its hop's cost */
#define LEG_HASTE 1.4      /* on the estimate, so that a leg does not try every way of equal cost */

enum {
    LEG_SLACK = 4,  /* cells, on top of that */
    GATE_LIMIT = 96 /* past this, an area's hops would cost more to measure than they save */
};

void area_search_release(area_search *self, const nav_allocator *allocator)
{
    records_release(&self->leg, allocator);
    memory_free(allocator, self->leg_queue.items);
    memory_free(allocator, self->detailed.items);
    memory_free(allocator, self->plan.items);
    memory_free(allocator, self->way.items);
    memory_free(allocator, self->beacons.notes.items);
    memory_free(allocator, self->beacons.kept.items);
    memory_free(allocator, self->beacons.queue.items);
}

static bool can_check_connection(const nav_search *search)
{
    const nav_graph *graph = search->graph;
    return graph->who.world->kind == NAV_WORLD_GRID && !graph->links.crossings.count &&
           search->def.max_cost == 0 && search->targets.all_listed;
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
    if (search->status != NAV_SEARCH_RUNNING || !can_check_connection(search))
        return nav_search_advance(search, UINT64_MAX);
    bool connected = is_connected(search);
    return graph->who.out_of_memory ? NAV_SEARCH_OUT_OF_MEMORY
           : connected              ? NAV_SEARCH_FOUND
                                    : NAV_SEARCH_UNREACHABLE;
}

static bool is_detailed(const nav_search *search, const atlas *map, node_id node)
{
    return search->areas.detailed.items[map->area_of[node]];
}

static bool start_planning(nav_search *search)
{
    search->areas.plan.count = 0;
    search->areas.on_leg = false;
    frontier_clear(&search->open);
    return frontier_offer(&search->open, &search->allocator, search->start, NO_NODE, 0, 0);
}

static nav_search_status give_up(nav_search *search)
{
    search->met_solid = search->costs.has_solids;
    return NAV_SEARCH_UNREACHABLE;
}

/* As set_out. A search for the nearest place is left to A*. */
static bool give_up_at_once(nav_search *search)
{
    if (!search->def.partial)
        search->status = give_up(search);
    return !search->def.partial;
}

/* Makes the existence check at the first setback. A search that has none does not need it. */
static bool is_hopeless(nav_search *search)
{
    search->areas.is_connected = search->areas.is_connected || is_connected(search);
    return !search->areas.is_connected;
}

static bool set_out(nav_search *search)
{
    if (!can_check_connection(search))
        return false;
    const node_list *ends = &search->targets.serving;
    if (!grid_connects(search->graph, NULL, &(nav_caution){.cost = 0}, search->start, ends))
        return give_up_at_once(search);
    const atlas *map = atlas_of(search->graph);
    area_search *self = &search->areas;
    if (!map || !ARRAY_RESERVE(&search->allocator, &self->detailed, map->area_count) ||
        !start_planning(search)) {
        search->status = NAV_SEARCH_OUT_OF_MEMORY;
        return true;
    }
    for (uint32_t area = 0; area < map->area_count; area++)
        self->detailed.items[area] =
            map->first_gates[area + 1] - map->first_gates[area] > GATE_LIMIT;
    uint32_t home = map->area_of[search->start];
    for (uint32_t i = 0; i < ends->count; i++)
        self->detailed.items[home] |= map->area_of[ends->items[i]] == home;

    /* Going cell by cell from the first, it could not afford to learn late that there is no way. */
    self->is_connected = false;
    return !(self->detailed.items[home] && is_hopeless(search)) || give_up_at_once(search);
}

/* ---- The plan -------------------------------------------------------------------------------- */

static bool offer_hop(nav_search *search, node_id from, nav_cost cost, node_id to, nav_cost hop)
{
    return hop == NO_WAY || !frontier_improves(&search->open, to, cost + hop) ||
           best_first_offer(search, to, from, cost + hop);
}

static bool offer_first_hops(nav_search *search, atlas *map)
{
    const uint32_t *first = &map->first_gates[map->area_of[search->start]];
    for (uint32_t i = first[0]; i < first[1]; i++) {
        const gate *to = gate_surveyed(search->graph, map, i);
        if (!to ||
            !offer_hop(search, search->start, 0, to->node, gate_reach(map, to, search->start)))
            return false;
    }
    return true;
}

static bool offer_hops(nav_search *search, atlas *map, node_id node, nav_cost cost)
{
    const gate *from = gate_surveyed(search->graph, map, table_find(&map->gate_at, node));
    const uint32_t *first = &map->first_gates[map->area_of[node]];
    bool room = from != NULL;
    for (uint32_t i = first[0]; room && i < first[1]; i++)
        room = offer_hop(search, node, cost, map->gates.items[i].node, from->hops[i - first[0]]);
    const node_list *ends = &search->targets.serving;
    for (uint32_t i = 0; room && i < ends->count; i++) {
        if (map->area_of[ends->items[i]] == map->area_of[node])
            room = offer_hop(search, node, cost, ends->items[i],
                             gate_reach(map, from, ends->items[i]));
    }
    return room;
}

static bool expand_plan(nav_search *search, const void *context, node_id node, node_record record)
{
    (void)context;
    atlas *map = atlas_of(search->graph);
    edge_list edges = graph_edges(search->graph, node);
    for (const graph_edge *edge = edges.items; edges.count--; edge++) {
        bool leads_on =
            is_detailed(search, map, edge->to) || (map->area_of[edge->to] != map->area_of[node] &&
                                                   table_find(&map->gate_at, edge->to) != NO_INDEX);
        if (!leads_on || !frontier_improves(&search->open, edge->to, record.cost + edge->cost))
            continue;
        nav_cost weight = overlay_cost(&search->costs, node, *edge, GRAPH_FORWARD);
        if (weight != COST_BARRED && !offer_hop(search, node, record.cost, edge->to, weight))
            return false;
    }
    if (is_detailed(search, map, node))
        return true;
    if (node == search->start)
        return offer_first_hops(search, map);
    /* Two hops in a row are never better than one. */
    return map->area_of[record.parent] == map->area_of[node] ||
           offer_hops(search, map, node, record.cost);
}

static nav_search_status seek_plan(nav_search *search, uint64_t until)
{
    area_search *self = &search->areas;
    nav_search_status status =
        best_first_advance(search, until, best_first_serves_target, expand_plan, NULL);
    if (status == NAV_SEARCH_UNREACHABLE)
        return is_hopeless(search) ? give_up(search) : search_fall_back(search);
    if (status != NAV_SEARCH_FOUND)
        return status;
    bool room =
        records_trace(&search->open.records, &search->allocator, search->end, &self->plan) &&
        ARRAY_ASSIGN(&search->allocator, &self->way, &search->start, 1);
    return room ? NAV_SEARCH_RUNNING : NAV_SEARCH_OUT_OF_MEMORY;
}

/* ---- The legs -------------------------------------------------------------------------------- */

/* A leg is searched toward a gate: forward from the start, and otherwise backward. */
typedef struct {
    const atlas *map;
    const gate *aim;
    node_id origin;
    graph_direction direction;
    nav_cost allowed;
} leg_terms;

static leg_terms terms_of_leg(nav_search *search, const atlas *map, node_id from, node_id to)
{
    bool forward = from == search->start;
    nav_cost hop =
        frontier_find(&search->open, to)->cost - frontier_find(&search->open, from)->cost;
    return (leg_terms){map, &map->gates.items[table_find(&map->gate_at, forward ? to : from)],
                       forward ? from : to, forward ? GRAPH_FORWARD : GRAPH_BACKWARD,
                       (nav_cost)(LEG_ALLOWANCE * (double)hop) +
                           LEG_SLACK * search->graph->who.straight_cost};
}

static bool offer_on_leg(nav_search *search, const leg_terms *terms, node_id node, node_id parent,
                         nav_cost cost)
{
    area_search *self = &search->areas;
    nav_cost left = gate_reach(terms->map, terms->aim, node);
    return left > terms->allowed - cost ||
           (records_set(&self->leg, &search->allocator, node, parent, cost) &&
            heap_push(&search->allocator, &self->leg_queue,
                      (heap_entry){cost + (nav_cost)(LEG_HASTE * (double)left), node}));
}

static bool expand_leg(nav_search *search, const leg_terms *terms, node_id node, nav_cost cost)
{
    const uint32_t *area_of = terms->map->area_of;
    edge_list edges = terms->direction == GRAPH_FORWARD ? graph_edges(search->graph, node)
                                                        : graph_predecessors(search->graph, node);
    for (const graph_edge *edge = edges.items; edges.count--; edge++) {
        const node_record *known = records_find(&search->areas.leg, edge->to);
        if (area_of[edge->to] != area_of[node] ||
            (known && (known->closed || known->cost <= cost + edge->cost)))
            continue;
        nav_cost weight = overlay_cost(&search->costs, node, *edge, terms->direction);
        if (weight != COST_BARRED && (!known || cost + weight < known->cost) &&
            !offer_on_leg(search, terms, edge->to, node, cost + weight))
            return false;
    }
    return search_note_expansion(search, node);
}

static bool finish_leg(nav_search *search, const leg_terms *terms)
{
    area_search *self = &search->areas;
    self->on_leg = false;
    self->plan.count--;
    self->way.count--; /* the leg begins with the node at which the last ended */
    if (!records_trace(&self->leg, &search->allocator, terms->aim->node, &self->way))
        return false;
    if (terms->direction == GRAPH_FORWARD)
        node_list_reverse(&self->way); /* which holds nothing else yet */
    return true;
}

static nav_search_status status_if(bool room)
{
    return room ? NAV_SEARCH_RUNNING : NAV_SEARCH_OUT_OF_MEMORY;
}

static nav_search_status walk_leg(nav_search *search, const leg_terms *terms, uint64_t until)
{
    area_search *self = &search->areas;
    bool room = true;
    if (!self->on_leg) {
        self->on_leg = true;
        self->leg_queue.count = 0;
        records_clear(&self->leg);
        room = offer_on_leg(search, terms, terms->origin, NO_NODE, 0);
    }
    while (room && self->leg_queue.count) {
        if (self->leg_queue.items[0].item == terms->aim->node)
            return status_if(finish_leg(search, terms));
        if (search->expanded >= until)
            return NAV_SEARCH_RUNNING;
        node_id node = heap_pop(&self->leg_queue).item;
        node_record *record = records_slot(&self->leg, node);
        if (!record->closed) {
            record->closed = true;
            room = expand_leg(search, terms, node, record->cost);
        }
    }
    if (room && is_hopeless(search))
        return give_up(search);
    self->detailed.items[terms->map->area_of[terms->origin]] = true;
    return status_if(room && start_planning(search));
}

static nav_search_status take_next_hop(nav_search *search, uint64_t until)
{
    const atlas *map = atlas_of(search->graph);
    area_search *self = &search->areas;
    node_id from = self->plan.items[self->plan.count - 1];
    node_id to = self->plan.items[self->plan.count - 2];
    if (map->area_of[from] == map->area_of[to] && !is_detailed(search, map, from)) {
        leg_terms terms = terms_of_leg(search, map, from, to);
        return walk_leg(search, &terms, until);
    }
    self->plan.count--;
    return status_if(ARRAY_PUSH(&search->allocator, &self->way, to));
}

static nav_search_status advance(nav_search *search, uint64_t until)
{
    area_search *self = &search->areas;
    if (search->revision != search->graph->revision)
        return search_fall_back(search); /* the areas are no longer what they were */
    while (self->plan.count != 1) {
        nav_search_status status =
            self->plan.count ? take_next_hop(search, until) : seek_plan(search, until);
        if (status != NAV_SEARCH_RUNNING || self->on_leg || !self->plan.count)
            return status;
    }
    return NAV_SEARCH_FOUND;
}

bool areas_trace(nav_search *search)
{
    const node_list *way = &search->areas.way;
    return ARRAY_ASSIGN(&search->allocator, &search->trail, way->items, way->count);
}

const search_method areas_method = {set_out, advance, areas_trace};
