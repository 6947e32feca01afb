/* Bidirectional A*, with the balanced estimates of Ikeda and others: each side's priority is its
 * cost plus half of its own estimate less the other side's, doubled to keep it whole. Both sides
 * then agree on what an edge costs, and may stop as a bidirectional Dijkstra does. */
#include "nav/search/search.h"

static frontier *frontier_of(nav_search *search, graph_direction side)
{
    return side == GRAPH_FORWARD ? &search->open : &search->backward;
}

static bool offer(nav_search *search, graph_direction side, node_id node, node_id parent,
                  nav_cost cost)
{
    const mover *who = &search->graph->who;
    frontier *own = frontier_of(search, side);
    nav_vec3 position = graph_stance(search->graph, node).position;
    nav_cost lean = targets_estimate(&search->targets, who, position) -
                    estimate_between(who, search->entry.to.position, position);
    nav_cost priority = 2 * cost + (side == GRAPH_FORWARD ? lean : -lean);
    if (!frontier_offer(own, &search->allocator, node, parent, cost, priority))
        return false;
    if (priority <= own->least)
        frontier_break_tie(own, search_drift(search, position));

    const node_record *met = frontier_find(frontier_of(search, !side), node);
    if (met && cost + met->cost < search->meeting_cost) {
        search->meeting_cost = cost + met->cost;
        search->end = node;
    }
    return true;
}

static bool set_out(nav_search *search)
{
    const node_list *ends = &search->targets.serving;
    if (!search->targets.all_listed)
        return false;
    frontier_clear(&search->backward);
    search->meeting_cost = NAV_COST_UNLIMITED;
    bool offered = offer(search, GRAPH_FORWARD, search->start, NO_NODE, 0);
    for (uint32_t i = 0; offered && i < ends->count; i++)
        offered = offer(search, GRAPH_BACKWARD, ends->items[i], NO_NODE, 0);
    if (!offered)
        search->status = NAV_SEARCH_OUT_OF_MEMORY;
    return true;
}

static bool expand(nav_search *search, graph_direction side, node_id node)
{
    frontier *own = frontier_of(search, side);
    nav_cost so_far = frontier_close(own, node)->cost;
    edge_list edges = side == GRAPH_FORWARD ? graph_edges(search->graph, node)
                                            : graph_predecessors(search->graph, node);
    for (const graph_edge *edge = edges.items; edges.count--; edge++) {
        if (!frontier_improves(own, edge->to, so_far + edge->cost))
            continue;
        nav_cost weight = overlay_cost(&search->costs, node, *edge, side);
        if (weight != COST_BARRED && frontier_improves(own, edge->to, so_far + weight) &&
            !offer(search, side, edge->to, node, so_far + weight))
            return false;
    }
    return search_note_expansion(search, node);
}

static nav_search_status advance(nav_search *search, uint64_t until)
{
    for (;;) {
        const node_id best[] = {[GRAPH_FORWARD] = frontier_best(&search->open),
                                [GRAPH_BACKWARD] = frontier_best(&search->backward)};
        nav_cost least_to_come = (search->open.least + search->backward.least) / 2;
        if (best[GRAPH_FORWARD] == NO_NODE || best[GRAPH_BACKWARD] == NO_NODE ||
            least_to_come >= search->meeting_cost || least_to_come > search->cost_limit)
            return search->end != NO_NODE && search->meeting_cost <= search->cost_limit
                       ? NAV_SEARCH_FOUND
                       : NAV_SEARCH_UNREACHABLE;
        if (search->expanded >= until)
            return NAV_SEARCH_RUNNING;
        graph_direction side = search->expanded % 2 ? GRAPH_BACKWARD : GRAPH_FORWARD;
        if (!expand(search, side, best[side]))
            return NAV_SEARCH_OUT_OF_MEMORY;
    }
}

static bool trace(nav_search *search)
{
    if (!records_trace(&search->open.records, &search->allocator, search->end, &search->trail))
        return false;
    node_list_reverse(&search->trail);
    return records_trace(&search->backward.records, &search->allocator,
                         frontier_find(&search->backward, search->end)->parent, &search->trail);
}

const search_method bidirectional_method = {set_out, advance, trace};
