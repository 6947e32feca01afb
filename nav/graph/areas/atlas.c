#include "nav/graph/areas/atlas.h"

void atlas_destroy(const nav_allocator *allocator, atlas *map)
{
    if (!map)
        return;
    for (uint32_t i = 0; i < map->gates.count; i++)
        memory_free(allocator, map->gates.items[i].hops);
    const void *held[] = {map->area_of,
                          map->chokepoints.items,
                          map->chokepoint_cells.items,
                          map->gates.items,
                          map->first_gates,
                          map->gate_at.slots,
                          map->settled.items,
                          map->place_of,
                          map->area_sizes,
                          map->queue.items,
                          map};
    for (size_t i = 0; i < COUNT_OF(held); i++)
        memory_free(allocator, held[i]);
}

static bool file_gates(const nav_allocator *allocator, atlas *map, const node_list *nodes)
{
    map->first_gates = memory_zeroed(allocator, (map->area_count + 1) * sizeof *map->first_gates);
    bool room = map->first_gates != NULL;
    for (uint32_t i = 0; room && i < nodes->count; i++) {
        node_id node = nodes->items[i];
        int64_t area_then_node = (int64_t)map->area_of[node] << 32 | node;
        room = heap_push(allocator, &map->queue, (heap_entry){area_then_node, node});
    }
    while (room && map->queue.count) {
        node_id node = heap_pop(&map->queue).item;
        if (table_find(&map->gate_at, node) != NO_INDEX)
            continue;
        map->first_gates[map->area_of[node] + 1]++;
        room = table_insert(allocator, &map->gate_at, node, map->gates.count) &&
               ARRAY_PUSH(allocator, &map->gates, (gate){.node = node});
    }
    for (uint32_t area = 0; room && area < map->area_count; area++)
        map->first_gates[area + 1] += map->first_gates[area];
    return room;
}

static bool number_places(const nav_graph *graph, atlas *map)
{
    uint32_t count = grid_cell_count(graph);
    map->place_of = memory_zeroed(&graph->allocator, count * sizeof *map->place_of);
    map->area_sizes = memory_zeroed(&graph->allocator, map->area_count * sizeof *map->area_sizes);
    if (!map->place_of || !map->area_sizes)
        return false;
    for (node_id node = 0; node < count; node++) {
        if (map->area_of[node] != NAV_NO_AREA)
            map->place_of[node] = map->area_sizes[map->area_of[node]]++;
    }
    return true;
}

static bool atlas_build(const nav_graph *graph, atlas *map)
{
    const nav_allocator *allocator = &graph->allocator;
    map->area_of = memory_zeroed(allocator, grid_cell_count(graph) * sizeof *map->area_of);
    node_list gates = {0};
    bool built = map->area_of && areas_split(graph, map->area_of, &map->area_count) &&
                 number_places(graph, map) && chokepoints_find(graph, map, &gates) &&
                 file_gates(allocator, map, &gates);
    memory_free(allocator, gates.items);
    return built;
}

atlas *atlas_of(nav_graph *graph)
{
    grid_graph *grid = (grid_graph *)graph;
    if (grid->atlas)
        return grid->atlas;
    atlas *map = memory_zeroed(&graph->allocator, sizeof *map);
    if (graph_allocated(graph, map && atlas_build(graph, map)))
        grid->atlas = map;
    else
        atlas_destroy(&graph->allocator, map);
    return grid->atlas;
}

static bool reach(const nav_allocator *allocator, atlas *map, node_id node, nav_cost cost)
{
    nav_cost *known = &map->settled.items[map->place_of[node]];
    if (*known <= cost)
        return true;
    *known = cost;
    return heap_push(allocator, &map->queue, (heap_entry){cost, node});
}

/* Dijkstra, over one area. Returns the greatest cost, or NO_WAY when memory runs out. */
static nav_cost flood_area(nav_graph *graph, atlas *map, node_id start)
{
    uint32_t area = map->area_of[start];
    if (!ARRAY_RESERVE(&graph->allocator, &map->settled, map->area_sizes[area]))
        return NO_WAY;
    for (uint32_t place = 0; place < map->area_sizes[area]; place++)
        map->settled.items[place] = NO_WAY;
    nav_cost greatest = 0;
    bool room = reach(&graph->allocator, map, start, 0);
    while (room && map->queue.count) {
        heap_entry best = heap_pop(&map->queue);
        if (best.key != map->settled.items[map->place_of[best.item]])
            continue;
        greatest = best.key;
        edge_list edges = graph_edges(graph, best.item);
        for (const graph_edge *edge = edges.items; edges.count--; edge++) {
            if (map->area_of[edge->to] == area)
                room &= reach(&graph->allocator, map, edge->to, best.key + edge->cost);
        }
    }
    map->queue.count = 0;
    return room ? greatest : NO_WAY;
}

const gate *gate_surveyed(nav_graph *graph, atlas *map, uint32_t index)
{
    gate *from = &map->gates.items[index];
    if (from->hops)
        return from;
    uint32_t area = map->area_of[from->node], size = map->area_sizes[area];
    uint32_t first = map->first_gates[area], gate_count = map->first_gates[area + 1] - first;
    nav_cost greatest = flood_area(graph, map, from->node);
    if (greatest != NO_WAY)
        from->hops = memory_zeroed(&graph->allocator,
                                   gate_count * sizeof *from->hops + size * sizeof *from->reaches);
    if (!from->hops) {
        graph_allocated(graph, false);
        return NULL;
    }
    const nav_cost *costs = map->settled.items;
    for (uint32_t i = 0; i < gate_count; i++)
        from->hops[i] = costs[map->place_of[map->gates.items[first + i].node]];
    from->reaches = (uint16_t *)(from->hops + gate_count);
    from->grain = greatest / OUT_OF_REACH + 1;
    for (uint32_t place = 0; place < size; place++)
        from->reaches[place] =
            costs[place] == NO_WAY ? OUT_OF_REACH : (uint16_t)(costs[place] / from->grain);
    return from;
}

nav_error nav_graph_areas(nav_graph *graph, nav_areas *areas)
{
    if (graph->who.world->kind != NAV_WORLD_GRID || graph->pathfinder)
        return NAV_ERROR_ARGUMENT;
    graph_refresh(graph);
    const atlas *map = atlas_of(graph);
    if (!map)
        return NAV_ERROR_MEMORY;
    *areas =
        (nav_areas){map->area_of, map->area_count, map->chokepoints.items, map->chokepoints.count};
    return NAV_OK;
}
