/* Relaxing a node's edges under an overlay, written once and inlined as the best-first loop is. */
#ifndef NAV_SEARCH_RELAX_H
#define NAV_SEARCH_RELAX_H

#include "nav/search/overlay.h"
#include "nav/search/records.h"

typedef struct {
    bool (*admits)(void *context, node_id node, nav_cost cost); /* NULL admits any way */
    bool (*offer)(void *context, node_id node, node_id parent, nav_cost cost);
    void *context;
    const node_records *known; /* if any, a way must also be cheaper than the one recorded */
    graph_direction direction;
    bool counts_moves; /* every edge that is not barred costs 1 */
} relaxer;

static ALWAYS_INLINE bool relaxer_wants(relaxer with, node_id node, nav_cost cost)
{
    return (!with.admits || with.admits(with.context, node, cost)) &&
           (!with.known || cost < records_cost(with.known, node));
}

/* Offers each neighbour whose cost it improves. False if an offer is, for lack of memory. */
static ALWAYS_INLINE bool relax_edges(relaxer with, overlay_costs *costs, node_id node,
                                      nav_cost so_far)
{
    edge_list edges = with.direction == GRAPH_FORWARD ? graph_edges(costs->graph, node)
                                                      : graph_predecessors(costs->graph, node);
    for (const graph_edge *edge = edges.items; edges.count--; edge++) {
        /* The overlay is slow to ask, and can only make an edge worse. */
        const nav_cost least = so_far + (with.counts_moves ? 1 : edge->cost);
        if (!relaxer_wants(with, edge->to, least))
            continue;
        const nav_cost weight = overlay_cost(costs, node, *edge, with.direction);
        if (weight == COST_BARRED)
            continue;
        NAV_ASSERT(weight >= edge->cost);
        const nav_cost cost = with.counts_moves ? least : so_far + weight;
        if ((cost == least || relaxer_wants(with, edge->to, cost)) &&
            !with.offer(with.context, edge->to, node, cost))
            return false;
    }
    return true;
}

#endif
