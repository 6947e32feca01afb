#include "nav/graph/areas/area_map.h"

/* Sorts them by area and then by node, and leaves out repeats. */
static bool add_portals(const nav_allocator *allocator, area_map *map, const node_list *nodes)
{
    bool room = true;
    radix_clear(&map->open);
    for (uint32_t i = 0; room && i < nodes->count; i++) {
        node_id node = nodes->items[i];
        room = radix_push(allocator, &map->open, (int64_t)map->area_of[node] << 32 | node, node);
    }
    for (open_entry next; room && radix_peek(&map->open, &next); radix_pop(&map->open)) {
        if (table_find(&map->portal_at, next.item) != NO_INDEX)
            continue;
        map->first_portals[map->area_of[next.item] + 1]++;
        room = table_insert(allocator, &map->portal_at, next.item, map->portals.count) &&
               ARRAY_PUSH(allocator, &map->portals, (portal){.node = next.item});
    }
    for (uint32_t area = 0; room && area < map->area_count; area++)
        map->first_portals[area + 1] += map->first_portals[area];
    return room;
}

static bool build(nav_graph *graph, area_map *map)
{
    const nav_allocator *allocator = &map->allocator;
    const uint32_t count = grid_cell_count(graph);
    map->graph = graph;
    map->area_of = memory_zeroed(allocator, count * sizeof *map->area_of);
    if (!map->area_of || !areas_split(graph, map->area_of, &map->area_count))
        return false;
    map->index_in_area = memory_zeroed(allocator, count * sizeof *map->index_in_area);
    map->area_sizes = memory_zeroed(allocator, map->area_count * sizeof *map->area_sizes);
    map->first_portals = memory_zeroed(allocator, (map->area_count + 1) * sizeof(uint32_t));
    if (!map->index_in_area || !map->area_sizes || !map->first_portals)
        return false;
    for (node_id node = 0; node < count; node++) {
        if (map->area_of[node] != NAV_NO_AREA)
            map->index_in_area[node] = map->area_sizes[map->area_of[node]]++;
    }
    node_list portals = {0};
    bool built = chokepoints_find(graph, map, &portals) && add_portals(allocator, map, &portals);
    memory_free(allocator, portals.items);
    return built;
}

area_map *area_map_of(nav_graph *graph)
{
    grid_graph *grid = (grid_graph *)graph;
    if (grid->areas)
        return grid->areas;
    area_map *map = pool_create(&graph->allocator, sizeof *map);
    if (graph_allocated(graph, map && build(graph, map)))
        grid->areas = map;
    else
        pool_destroy(map);
    return grid->areas;
}

static nav_cost *cost_at(const area_map *map, node_id node)
{
    return &map->costs.items[map->index_in_area[node]];
}

static bool expand(void *context, open_entry from)
{
    area_map *map = context;
    if (from.priority > *cost_at(map, from.item))
        return true;
    edge_list edges = graph_edges(map->graph, from.item);
    for (const graph_edge *edge = edges.items; edges.count--; edge++) {
        nav_cost cost = from.priority + edge->cost;
        if (map->area_of[edge->to] != map->area_of[from.item] || *cost_at(map, edge->to) <= cost)
            continue;
        *cost_at(map, edge->to) = cost;
        if (!radix_push(&map->allocator, &map->open, cost, edge->to))
            return false;
    }
    return true;
}

/* Dijkstra, over the `size` cells of one area. */
static bool flood_area(area_map *map, node_id start, uint32_t size)
{
    if (!ARRAY_RESERVE(&map->allocator, &map->costs, size))
        return false;
    for (uint32_t i = 0; i < size; i++)
        map->costs.items[i] = NAV_COST_UNLIMITED;
    *cost_at(map, start) = 0;
    radix_clear(&map->open);
    return radix_push(&map->allocator, &map->open, 0, start) &&
           best_first_flood((best_first){RADIX_LIST(&map->open), .expand = expand, map});
}

const portal *portal_measured(area_map *map, uint32_t index)
{
    NAV_ASSERT(index < map->portals.count);
    portal *from = &map->portals.items[index];
    if (from->to_portals)
        return from;
    uint32_t area = map->area_of[from->node], size = map->area_sizes[area];
    uint32_t first = map->first_portals[area], count = map->first_portals[area + 1] - first;
    if (flood_area(map, from->node, size))
        from->to_portals =
            memory_zeroed(&map->allocator, count * sizeof(nav_cost) + size * sizeof(uint16_t));
    if (!graph_allocated(map->graph, from->to_portals != NULL))
        return NULL;
    for (uint32_t i = 0; i < count; i++)
        from->to_portals[i] = *cost_at(map, map->portals.items[first + i].node);

    const nav_cost *costs = map->costs.items;
    nav_cost greatest = 0;
    for (uint32_t i = 0; i < size; i++)
        greatest = costs[i] > greatest && costs[i] != NAV_COST_UNLIMITED ? costs[i] : greatest;
    from->unit = greatest / OUT_OF_REACH + 1;
    from->to_cells = (uint16_t *)(from->to_portals + count);
    for (uint32_t i = 0; i < size; i++)
        from->to_cells[i] =
            costs[i] == NAV_COST_UNLIMITED ? OUT_OF_REACH : (uint16_t)(costs[i] / from->unit);
    return from;
}

nav_error nav_graph_areas(nav_graph *graph, nav_areas *areas)
{
    if (!is_grid_graph(graph))
        return NAV_ERROR_ARGUMENT;
    graph_refresh(graph);
    const area_map *map = area_map_of(graph);
    if (!map)
        return NAV_ERROR_MEMORY;
    *areas =
        (nav_areas){map->area_of, map->area_count, map->chokepoints.items, map->chokepoints.count};
    return NAV_OK;
}
