/* Best-first search on any graph. */
#include "nav/search/best_first.h"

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
        const landmark_bearing *own = &landmarks->bearings[*end];
        if (!search->has_bearing)
            search->end_bearing = *own;
        search->has_bearing = true;
        for (int i = 0; i < BEARING_PARTS; i++)
            search->end_bearing.parts[i] = lesser_int(search->end_bearing.parts[i], own->parts[i]);
    }
}

bool best_first_offer(nav_search *search, node_id node, node_id parent, nav_cost cost)
{
    if (!best_first_estimates(search))
        return frontier_offer(&search->open, &search->allocator, node, parent, cost, cost);
    nav_vec3 position = graph_stance(search->graph, node).position;
    nav_cost estimate = targets_estimate(&search->targets, &search->graph->who, position);
    return best_first_queue(search, node, parent, cost,
                            cost + best_first_sharpen(search, node, estimate), position);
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
        nav_cost weight = overlay_cost(&search->costs, node, *edge, GRAPH_FORWARD);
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

static nav_search_status advance(nav_search *search, uint64_t until)
{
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
