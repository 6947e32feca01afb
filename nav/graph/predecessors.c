/* The edges into a node. Unless a kind of graph knows better, they are found by asking each node
 * that could have one, and then kept until the world is edited. */
#include "nav/graph/graph.h"

void graph_predecessors_forget(nav_graph *graph)
{
    graph_predecessor_cache *cache = &graph->predecessors;
    memory_free(&graph->allocator, cache->first_edges.slots);
    cache->first_edges = (index_table){0};
    cache->edges.count = 0;
}

void graph_predecessors_release(nav_graph *graph)
{
    graph_predecessors_forget(graph);
    memory_free(&graph->allocator, graph->predecessors.edges.items);
    memory_free(&graph->allocator, graph->predecessors.candidates.items);
}

/* Appends them to the cache, and then an edge to NO_NODE. */
static bool gather(nav_graph *graph, node_id node)
{
    graph_predecessor_cache *cache = &graph->predecessors;
    graph_find(graph, graph->kind->sources(graph, graph_stance(graph, node).position),
               &cache->candidates);
    for (uint32_t i = 0; i < cache->candidates.count; i++) {
        node_id source = cache->candidates.items[i];
        edge_list out = graph->kind->edges(graph, source);
        for (uint32_t j = 0; j < out.count; j++) {
            if (out.items[j].to != node)
                continue;
            graph_edge edge = out.items[j];
            edge.to = source;
            if (!ARRAY_PUSH(&graph->allocator, &cache->edges, edge))
                return false;
        }
    }
    return ARRAY_PUSH(&graph->allocator, &cache->edges, (graph_edge){.to = NO_NODE});
}

static edge_list cached_predecessors(nav_graph *graph, node_id node)
{
    graph_predecessor_cache *cache = &graph->predecessors;
    uint32_t first = table_find(&cache->first_edges, node);
    if (first == NO_INDEX) {
        first = cache->edges.count;
        if (!graph_allocated(graph,
                             gather(graph, node) &&
                                 table_insert(&graph->allocator, &cache->first_edges, node, first)))
            return (edge_list){0};
    }
    edge_list edges = {cache->edges.items + first, 0};
    while (edges.items[edges.count].to != NO_NODE)
        edges.count++;
    return edges;
}

edge_list graph_predecessors(nav_graph *graph, node_id node)
{
    edge_list edges = graph->kind->predecessors ? graph->kind->predecessors(graph, node)
                                                : cached_predecessors(graph, node);
    return graph->links.crossings.count ? graph_links_merge(graph, node, GRAPH_BACKWARD, edges)
                                        : edges;
}
