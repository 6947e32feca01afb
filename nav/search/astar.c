#include "nav/search/astar.h"

#include "nav/search/actions.h"
#include "nav/search/relax.h"

nav_search_status astar_begin(nav_search *search)
{
    const node_list *ends = &search->targets.serving;
    /* Landmarks know nothing of doors, and would keep it from those that the next stage needs. */
    if (search_knows_ends(search) && (search->def.no_actions || !actions_are_possible(search)))
        landmarks_set_goal(&search->graph->landmarks, search->start, ends->items, ends->count,
                           &search->landmarks);
    return running_if(
        frontier_offer(&search->open, &search->allocator, search->start, NO_NODE, 0, 0));
}

bool astar_offer(void *context, node_id node, node_id parent, nav_cost cost)
{
    nav_search *search = context;
    if (!astar_has_heuristic(search))
        return frontier_offer(&search->open, &search->allocator, node, parent, cost, cost);
    nav_vec3 position = graph_stance(search->graph, node).position;
    return astar_offer_at(search, node, parent, cost, position,
                          targets_estimate(&search->targets, position));
}

bool astar_is_goal(void *context, open_entry entry)
{
    nav_search *search = context;
    nav_vec3 end;
    if (targets_match(&search->targets, graph_stance(search->graph, entry.item), &end) < 0)
        return false;
    search->end = entry.item;
    return true;
}

static bool offer_within_limit(void *context, node_id node, node_id parent, nav_cost cost)
{
    nav_search *search = context;
    return (cost > search->cost_limit && search->def.algorithm != NAV_ALGORITHM_BFS) ||
           astar_offer(search, node, parent, cost);
}

static bool expand(void *context, open_entry entry)
{
    nav_search *search = context;
    relaxer with = {NULL, offer_within_limit, search, &search->open.records,
                    .counts_moves = search->def.algorithm == NAV_ALGORITHM_BFS};
    nav_cost so_far = records_close(&search->open.records, entry.item)->cost;
    return relax_edges(with, &search->costs, entry.item, so_far) &&
           search_count_expansion(search, entry.item);
}

nav_search_status astar_advance(nav_search *search, uint64_t until)
{
    return astar_run(
        search, until,
        (best_first){FRONTIER_LIST(&search->open), NULL, astar_is_goal, expand, search});
}

static bool trace(nav_search *search)
{
    return records_trace(&search->open.records, &search->allocator, search->end, GRAPH_FORWARD,
                         &search->nodes);
}

bool astar_has_reached(const nav_search *search, node_id node)
{
    return records_find(&search->open.records, node);
}

const search_method astar_method = {.algorithms = UINT32_MAX,
                                    .begin = astar_begin,
                                    .advance = astar_advance,
                                    .trace = trace,
                                    .has_reached = astar_has_reached,
                                    .keeps_costs = true};
