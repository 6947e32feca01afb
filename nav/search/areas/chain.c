#include "nav/search/areas/chain.h"

/* What stands for the end of the trip among the beacons. */
static uint32_t end_of(const beacon_chain *self)
{
    return self->map->count;
}

nav_cost chain_cost_to_beacon(const beacon_chain *self, node_id point)
{
    double length = length_by_steps(self->bake->points.items[point].position,
                                    self->map->beacons[self->map->by_point[point]].position);
    return cost_of_length(self->search, length * ground_rate(self->bake, point));
}

static bool add_hop(beacon_chain *self, node_id from, uint32_t to, nav_cost cost)
{
    const nav_allocator *allocator = &self->search->allocator;
    const uint32_t own = self->map->by_point[from];
    extra_hop hop = {to, table_find(&self->extras_by_beacon, own),
                     chain_cost_to_beacon(self, from) + cost};
    return table_set(allocator, &self->extras_by_beacon, own, self->extras.count) &&
           ARRAY_PUSH(allocator, &self->extras, hop);
}

static ALWAYS_INLINE bool offer(const beacon_chain *self, uint32_t index, uint32_t parent,
                                nav_cost cost)
{
    nav_search *search = self->search;
    const node_record *known = records_find(&search->open.records, index);
    if (known && (known->closed || known->cost <= cost))
        return true;
    nav_cost left = index == end_of(self)
                        ? 0
                        : estimate_to_box(&search->graph->mover, self->map->beacons[index].position,
                                          search->targets.ends);
    return frontier_offer(&search->open, &search->allocator, index, parent, cost, cost + left);
}

bool chain_begin(beacon_chain *self, nav_search *search, shared_bake *bake)
{
    self->search = search;
    self->bake = bake;
    self->map = beacons_of(bake);
    self->extras.count = self->stops.count = 0;
    table_clear(&self->extras_by_beacon);
    bool room = self->map != NULL;
    for (uint32_t i = 0; room && i < search->targets.serving.count; i++)
        room = add_hop(self, search->targets.serving.items[i], end_of(self), 0);
    for (uint32_t i = 0; room && i < search->graph->links.usable.count; i++) {
        const usable_link *link = &search->graph->links.usable.items[i];
        room = add_hop(self, link->ends[GRAPH_FORWARD], self->map->by_point[link->edge.to],
                       link->edge.cost + chain_cost_to_beacon(self, link->edge.to));
    }
    return room && offer(self, self->map->by_point[search->start], NO_NODE, 0);
}

static bool is_end(void *context, open_entry entry)
{
    return entry.item == end_of(context);
}

static bool expand(void *context, open_entry entry)
{
    const beacon_chain *self = context;
    nav_search *search = self->search;
    const beacon *own = &self->map->beacons[entry.item];
    const nav_cost so_far = records_close(&search->open.records, entry.item)->cost;
    bool room = search_count_expansion(search, own->point);
    for (uint32_t i = own->first_hop; room && i < own[1].first_hop; i++) {
        beacon_hop hop = self->map->hops[i];
        room = offer(self, hop.to, entry.item, so_far + cost_of_length(search, hop.length));
    }
    for (uint32_t i = table_find(&self->extras_by_beacon, entry.item); room && i != NO_INDEX;) {
        extra_hop hop = self->extras.items[i];
        room = offer(self, hop.to, entry.item, so_far + hop.cost);
        i = hop.next;
    }
    return room;
}

static bool list_stops(beacon_chain *self)
{
    nav_search *search = self->search;
    const node_records *records = &search->open.records;
    node_list *beacons = &search->nodes;
    beacons->count = 0;
    bool room = records_trace(records, &search->allocator, end_of(self), GRAPH_FORWARD, beacons);
    for (uint32_t i = 0; room && i < beacons->count; i++) {
        chain_stop stop = {beacons->items[i], records_cost(records, beacons->items[i])};
        room = ARRAY_PUSH(&search->allocator, &self->stops, stop);
    }
    return room;
}

nav_search_status chain_advance(beacon_chain *self, uint64_t until)
{
    nav_search *search = self->search;
    best_first loop = {FRONTIER_LIST(&search->open), NULL, is_end, expand, self};
    nav_search_status status = best_first_run(loop, NAV_COST_UNLIMITED, &search->expanded, until);
    return status != NAV_SEARCH_FOUND || list_stops(self) ? status : NAV_SEARCH_OUT_OF_MEMORY;
}

double chain_length(const beacon_chain *self)
{
    const chain_stop *stops = self->stops.items;
    double length = 0;
    for (uint32_t i = 1; i + 1 < self->stops.count; i++)
        length += length_by_steps(self->map->beacons[stops[i - 1].beacon].position,
                                  self->map->beacons[stops[i].beacon].position);
    return length;
}
