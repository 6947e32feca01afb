/* A* from the start, in `search->open`, as far as other methods build on it. Dijkstra and
 * breadth-first differ from it only in a node's heuristic and an edge's weight. */
#ifndef NAV_SEARCH_ASTAR_H
#define NAV_SEARCH_ASTAR_H

#include "nav/search/method.h"

/* As in search_method. */
nav_search_status astar_begin(nav_search *search);
nav_search_status astar_advance(nav_search *search, uint64_t until);
bool astar_has_reached(const nav_search *search, node_id node);

/* The context of these two is the search. This queues a node by its cost and its heuristic. False
 * when memory runs out. */
bool astar_offer(void *context, node_id node, node_id parent, nav_cost cost);

/* Whether the entry's node serves a target. If so, that becomes the search's end. */
entry_function astar_is_goal;

static inline bool astar_has_heuristic(const nav_search *search)
{
    return search->def.algorithm != NAV_ALGORITHM_DIJKSTRA &&
           search->def.algorithm != NAV_ALGORITHM_BFS;
}

/* Runs a loop within the search's budget and cost limit. To get as near as it can, a partial search
 * must also go where no route within that limit goes. */
static ALWAYS_INLINE nav_search_status astar_run(nav_search *search, uint64_t until,
                                                 best_first loop)
{
    bool is_limited = !search->def.partial && search->def.algorithm != NAV_ALGORITHM_BFS;
    return best_first_run(loop, is_limited ? search->cost_limit : NAV_COST_UNLIMITED,
                          &search->expanded, until);
}

/* Call it after queuing a node at `position`. */
static ALWAYS_INLINE void astar_break_tie(const nav_search *search, radix_heap *queue,
                                          nav_cost priority, nav_vec3 position)
{
    if (priority <= queue->least)
        radix_break_tie(queue, search_deviation(search, position));
}

/* As astar_offer, given the node's position and the straight-line estimate from there. */
static ALWAYS_INLINE bool astar_offer_at(nav_search *search, node_id node, node_id parent,
                                         nav_cost cost, nav_vec3 position, nav_cost estimate)
{
    nav_cost priority =
        cost + landmarks_raise(&search->graph->landmarks, &search->landmarks, node, estimate);
    if (!frontier_offer(&search->open, &search->allocator, node, parent, cost, priority))
        return false;
    astar_break_tie(search, &search->open.queue, priority, position);
    return true;
}

#endif
