/* The edges into a node. Unless a kind of graph knows better, they are found by asking each node
 * that could have one, and then kept until the world is edited. Neighbours would ask much the same
 * nodes, so that is done for a tile of them at once. */
#include "nav/graph/graph.h"

#define TILE_SIDE 4 /* in spacings */

void graph_predecessors_forget(nav_graph *graph)
{
    graph_predecessor_cache *cache = &graph->predecessors;
    memory_free(&graph->allocator, cache->runs_by_node.slots);
    cache->runs_by_node = (index_table){0};
    cache->edges.count = cache->runs.count = 0;
}

/* Gives the node an empty run, unless it has one, and widens `sources` to serve it. */
static bool open_run(nav_graph *graph, node_id node, nav_box *sources)
{
    graph_predecessor_cache *cache = &graph->predecessors;
    if (table_find(&cache->runs_by_node, node) != NO_INDEX)
        return true;
    *sources = box_union(*sources, graph->kind->sources(graph, graph_stance(graph, node).position));
    return ARRAY_PUSH(&graph->allocator, &cache->runs, (edge_run){0}) &&
           table_insert(&graph->allocator, &cache->runs_by_node, node, cache->runs.count - 1);
}

static bool open_tile(nav_graph *graph, node_id node, nav_box *sources)
{
    node_list *tiled = &graph->predecessors.candidates;
    nav_vec3 position = graph_stance(graph, node).position;
    double side = TILE_SIDE * graph_spacing(graph);
    nav_box tile = box_of_cell(cell_of(vec_scale(position, 1 / side)));
    graph_find(graph, (nav_box){vec_scale(tile.min, side), vec_scale(tile.max, side)}, tiled);
    *sources = box_of_point(position);
    bool room = open_run(graph, node, sources);
    for (uint32_t i = 0; room && i < tiled->count; i++)
        room = open_run(graph, tiled->items[i], sources);
    return room;
}

/* Lists and counts the edges that belong in the runs from `first_run` on. */
static bool list_arrivals(nav_graph *graph, nav_box sources, uint32_t first_run)
{
    graph_predecessor_cache *cache = &graph->predecessors;
    cache->arrivals.count = 0;
    graph_find(graph, sources, &cache->candidates);
    for (uint32_t i = 0; i < cache->candidates.count; i++) {
        node_id source = cache->candidates.items[i];
        edge_list out = graph->kind->edges(graph, source);
        for (const graph_edge *edge = out.items; out.count--; edge++) {
            uint32_t run = table_find(&cache->runs_by_node, edge->to);
            if (run == NO_INDEX || run < first_run)
                continue;
            edge_arrival arrival = {{source, edge->kind, edge->style, edge->cost}, run};
            if (!ARRAY_PUSH(&graph->allocator, &cache->arrivals, arrival))
                return false;
            cache->runs.items[run].count++;
        }
    }
    return true;
}

static bool gather_tile(nav_graph *graph, node_id node)
{
    graph_predecessor_cache *cache = &graph->predecessors;
    uint32_t first_run = cache->runs.count;
    nav_box sources;
    if (!open_tile(graph, node, &sources) || !list_arrivals(graph, sources, first_run) ||
        !ARRAY_RESERVE(&graph->allocator, &cache->edges,
                       (size_t)cache->edges.count + cache->arrivals.count))
        return false;
    for (uint32_t i = first_run; i < cache->runs.count; i++) {
        uint32_t count = cache->runs.items[i].count;
        cache->runs.items[i] = (edge_run){.first = cache->edges.count};
        cache->edges.count += count;
    }
    for (uint32_t i = 0; i < cache->arrivals.count; i++) {
        edge_run *run = &cache->runs.items[cache->arrivals.items[i].run];
        cache->edges.items[run->first + run->count++] = cache->arrivals.items[i].edge;
    }
    return true;
}

static edge_list cached_predecessors(nav_graph *graph, node_id node)
{
    graph_predecessor_cache *cache = &graph->predecessors;
    uint32_t index = table_find(&cache->runs_by_node, node);
    if (index == NO_INDEX) {
        index = cache->runs.count;
        if (!graph_allocated(graph, gather_tile(graph, node))) {
            graph_predecessors_forget(graph);
            return (edge_list){0};
        }
    }
    edge_run run = cache->runs.items[index];
    return (edge_list){run.count ? cache->edges.items + run.first : NULL, run.count};
}

edge_list graph_predecessors(nav_graph *graph, node_id node)
{
    edge_list edges = graph->kind->predecessors ? graph->kind->predecessors(graph, node)
                                                : cached_predecessors(graph, node);
    return graph->links.usable.count ? graph_links_merge(graph, node, GRAPH_BACKWARD, edges)
                                     : edges;
}
