#include "nav/agent/traffic/guide.h"

void guide_destroy(const nav_allocator *allocator, guide *map)
{
    if (!map)
        return;
    memory_free(allocator, map->spots.items);
    memory_free(allocator, map->by_node.slots);
    frontier_release(&map->open, allocator);
    memory_free(allocator, map);
}

void guide_restart(guide *map, nav_graph *graph, nav_vec3 focus)
{
    map->graph = graph;
    map->focus = focus;
    map->spots.count = 0;
    table_clear(&map->by_node);
    frontier_clear(&map->open);
}

static nav_cost estimate(const guide *map, nav_vec3 position)
{
    const mover *who = &map->graph->who;
    return (nav_cost)(least_level_cost(who, position, map->focus) * who->least_multiplier);
}

static void offer(guide *map, const guide_terms *terms, node_id node, uint32_t parent,
                  nav_cost cost)
{
    nav_graph *graph = map->graph;
    uint32_t index = table_find(&map->by_node, node);
    if (index != NO_INDEX && !frontier_improves(&map->open, index, cost))
        return;
    nav_vec3 position = graph_stance(graph, node).position;
    nav_vec3 onward =
        parent == NO_INDEX ? position : graph_stance(graph, map->spots.items[parent].node).position;
    if (index == NO_INDEX) {
        index = map->spots.count;
        guide_spot fresh = {node, .toll = terms->toll_at(terms->context, position,
                                                         vec_unit(vec_level(position, onward)))};
        if (!graph_allocated(graph,
                             ARRAY_PUSH(&graph->allocator, &map->spots, fresh) &&
                                 table_insert(&graph->allocator, &map->by_node, node, index)))
            return;
    }
    if (parent != NO_INDEX)
        map->spots.items[index].length =
            map->spots.items[parent].length + nav_distance(position, onward);
    graph_allocated(graph, frontier_offer(&map->open, &graph->allocator, index, parent, cost,
                                          cost + estimate(map, position)));
}

void guide_add_beacon(guide *map, const guide_terms *terms, node_id node)
{
    offer(map, terms, node, NO_INDEX, 0);
}

bool guide_covers(guide *map, node_id node, nav_cost slack)
{
    bearing way = guide_read(map, node);
    if (!way.known)
        return false;
    nav_cost priority = way.cost + estimate(map, graph_stance(map->graph, node).position);
    return frontier_best(&map->open) == NO_NODE || map->open.least > priority + slack;
}

bool guide_expand(guide *map, guide_terms *terms)
{
    uint32_t index = frontier_best(&map->open);
    if (index == NO_NODE)
        return false;
    guide_spot spot = map->spots.items[index];
    nav_cost cost = frontier_close(&map->open, index)->cost + spot.toll;
    edge_list edges = graph_predecessors(map->graph, spot.node);
    for (uint32_t i = 0; i < edges.count; i++) {
        nav_cost weight = scales_weigh(&terms->scales, spot.node, edges.items[i], GRAPH_BACKWARD);
        if (weight != COST_BARRED)
            offer(map, terms, edges.items[i].to, index, cost + weight);
    }
    return true;
}

bearing guide_read(const guide *map, node_id node)
{
    uint32_t index = table_find(&map->by_node, node);
    const node_record *record = index == NO_INDEX ? NULL : frontier_find(&map->open, index);
    if (!record)
        return (bearing){.next = NO_NODE};
    const guide_spot *spots = map->spots.items;
    return (bearing){true, record->cost, spots[index].toll, spots[index].length,
                     record->parent == NO_INDEX ? NO_NODE : spots[record->parent].node};
}
