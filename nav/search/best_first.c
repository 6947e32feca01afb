/* Best-first search on any graph, and the same compiled again for the commonest query on blocks. */
#include "nav/search/best_first.h"

#include "nav/graph/block_graph.h"

static bool is_guided(const nav_search *search)
{
    return search->has_bearing && search->bearing_edition == search->graph->landmarks.edition;
}

/* Each part is the least among the ends, so that the estimate holds for all of them. */
static void take_bearing(nav_search *search)
{
    const landmark_set *landmarks = &search->graph->landmarks;
    const node_list *ends = &search->targets.serving;
    search->has_bearing = false;
    search->bearing_edition = landmarks->edition;
    if (!search->targets.all_listed || !landmarks_cover(landmarks, search->start))
        return;
    for (const node_id *end = ends->items; end && end < ends->items + ends->count; end++) {
        if (!landmarks_cover(landmarks, *end))
            continue;
        const landmark_bearing *own = &landmarks->bearings.items[*end];
        if (!search->has_bearing)
            search->end_bearing = *own;
        search->has_bearing = true;
        for (int i = 0; i < BEARING_PARTS; i++)
            search->end_bearing.parts[i] = lesser_int(search->end_bearing.parts[i], own->parts[i]);
    }
}

static ALWAYS_INLINE bool offer_at(nav_search *search, node_id node, node_id parent, nav_cost cost,
                                   nav_vec3 position, nav_cost estimate)
{
    frontier *open = &search->open;
    if (is_guided(search)) {
        nav_cost gap =
            bearing_gap(&search->graph->landmarks.bearings.items[node], &search->end_bearing);
        estimate = gap > estimate ? gap : estimate;
    }
    if (!frontier_offer(open, &search->allocator, node, parent, cost, cost + estimate))
        return false;
    if (cost + estimate <= open->least)
        frontier_break_tie(open, search_drift(search, position));
    return true;
}

bool best_first_offer(nav_search *search, node_id node, node_id parent, nav_cost cost)
{
    if (!best_first_estimates(search))
        return frontier_offer(&search->open, &search->allocator, node, parent, cost, cost);
    nav_vec3 position = graph_stance(search->graph, node).position;
    return offer_at(search, node, parent, cost, position,
                    targets_estimate(&search->targets, &search->graph->who, position));
}

static bool set_out(nav_search *search)
{
    take_bearing(search);
    if (!frontier_offer(&search->open, &search->allocator, search->start, NO_NODE, 0, 0))
        search->status = NAV_SEARCH_OUT_OF_MEMORY;
    return true;
}

bool best_first_serves_target(const nav_search *search, const void *context, node_id node)
{
    (void)context;
    nav_vec3 end;
    return targets_match(&search->targets, &search->graph->who, graph_stance(search->graph, node),
                         &end) >= 0;
}

static bool expand_edges(nav_search *search, const void *context, node_id node, node_record record)
{
    (void)context;
    bool counts_moves = search->def.algorithm == NAV_ALGORITHM_BFS;
    edge_list edges = graph_edges(search->graph, node);
    for (const graph_edge *edge = edges.items; edges.count--; edge++) {
        nav_cost cost = record.cost + (counts_moves ? 1 : edge->cost);
        if (!frontier_improves(&search->open, edge->to, cost))
            continue;

        /* The overlay is slow to ask, and can only make an edge worse. */
        nav_cost weight = scales_weigh(&search->scales, node, *edge, GRAPH_FORWARD);
        if (weight == COST_BARRED)
            continue;
        if (!counts_moves) {
            cost = record.cost + weight;
            if (cost > search->cost_limit || !frontier_improves(&search->open, edge->to, cost))
                continue;
        }
        if (!best_first_offer(search, edge->to, node, cost))
            return false;
    }
    return true;
}

/* Whether it is A* to one target on blocks, with nothing added to the graph or laid over it. */
static bool is_plain_block_query(const nav_search *search)
{
    const nav_graph *graph = search->graph;
    return graph->who.world->kind == NAV_WORLD_BLOCKS && !graph->pathfinder &&
           !graph->links.crossings.count && search->scales.is_empty &&
           search->targets.list.count == 1 && best_first_estimates(search);
}

static ALWAYS_INLINE bool block_serves_target(const nav_search *search, const void *context,
                                              node_id node)
{
    const block_graph *graph = context;
    const search_target *target = search->targets.list.items;
    double apart = fabs(graph->nodes.items[node].at.x / 2.0 - target->position.x);
    return apart <= target->reach + 2 * NUDGE && best_first_serves_target(search, NULL, node);
}

static ALWAYS_INLINE bool expand_block(nav_search *search, const void *context, node_id node,
                                       node_record record)
{
    const block_graph *graph = context;
    edge_list edges = graph->nodes.items[node].expanded ? block_stored_edges(graph, node)
                                                        : graph_edges(search->graph, node);
    for (const graph_edge *edge = edges.items; edges.count--; edge++) {
        nav_cost cost = record.cost + edge->cost;
        if (!frontier_improves(&search->open, edge->to, cost) || cost > search->cost_limit)
            continue;
        nav_vec3 position = node_stance(&graph->nodes.items[edge->to]).position;
        if (!offer_at(
                search, edge->to, node, cost, position,
                estimate_to_box(&graph->base.who, position, search->targets.list.items->ends)))
            return false;
    }
    return true;
}

static nav_search_status advance(nav_search *search, uint64_t until)
{
    if (is_plain_block_query(search))
        return best_first_advance(search, until, block_serves_target, expand_block, search->graph);
    return best_first_advance(search, until, best_first_serves_target, expand_edges, NULL);
}

static bool trace(nav_search *search)
{
    bool traced =
        records_trace(&search->open.records, &search->allocator, search->end, &search->trail);
    node_list_reverse(&search->trail);
    return traced;
}

const search_method best_first_method = {set_out, advance, trace};
