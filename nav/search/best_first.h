/* Best-first search, written once. A*, Dijkstra and breadth-first differ only in an edge's weight
 * and a node's estimate. */
#ifndef NAV_SEARCH_BEST_FIRST_H
#define NAV_SEARCH_BEST_FIRST_H

#include "nav/search/search.h"

/* Each method compiles the loop with its own two of these, so that they are inlined. An expander
 * offers the successors of a node that has just been closed, and is false when memory runs out. */
typedef bool end_test(const nav_search *search, const void *context, node_id node);
typedef bool expander(nav_search *search, const void *context, node_id node, node_record record);

/* The priority at which it gives up. To get as near as it can, it must also go where no route
 * within the cost limit goes. */
static inline nav_cost best_first_limit(const nav_search *search)
{
    bool counts_moves = search->def.algorithm == NAV_ALGORITHM_BFS;
    return search->def.partial || counts_moves ? NAV_COST_UNLIMITED : search->cost_limit;
}

static ALWAYS_INLINE nav_search_status best_first_advance(nav_search *search, uint64_t until,
                                                          end_test *is_end, expander *expand,
                                                          const void *context)
{
    const nav_cost limit = best_first_limit(search);
    for (;;) {
        node_id node = frontier_best(&search->open);
        if (node == NO_NODE || search->open.least > limit)
            return NAV_SEARCH_UNREACHABLE;
        if (is_end(search, context, node)) {
            search->end = node;
            return NAV_SEARCH_FOUND;
        }
        if (search->expanded >= until)
            return NAV_SEARCH_RUNNING;
        if (!expand(search, context, node, *frontier_close(&search->open, node)) ||
            !search_note_expansion(search, node))
            return NAV_SEARCH_OUT_OF_MEMORY;
    }
}

static inline bool best_first_estimates(const nav_search *search)
{
    return search->def.algorithm != NAV_ALGORITHM_DIJKSTRA &&
           search->def.algorithm != NAV_ALGORITHM_BFS;
}

/* The nodes' bearings, or NULL if it has no landmarks to go by. */
static inline const landmark_bearing *best_first_bearings(const nav_search *search)
{
    const landmark_set *landmarks = &search->graph->landmarks;
    return search->has_bearing && search->bearing_edition == landmarks->edition
               ? landmarks->bearings
               : NULL;
}

/* The greater of an estimate for the node and that of the landmarks, if there are any. */
static ALWAYS_INLINE nav_cost best_first_sharpen(const nav_search *search, node_id node,
                                                 nav_cost estimate)
{
    const landmark_bearing *bearings = best_first_bearings(search);
    nav_cost gap = bearings ? bearing_gap(&bearings[node], &search->end_bearing) : 0;
    return gap > estimate ? gap : estimate;
}

static ALWAYS_INLINE bool best_first_queue(nav_search *search, node_id node, node_id parent,
                                           nav_cost cost, nav_cost priority, nav_vec3 position)
{
    frontier *open = &search->open;
    if (!frontier_offer(open, &search->allocator, node, parent, cost, priority))
        return false;
    if (priority <= open->least)
        frontier_break_tie(open, search_drift(search, position));
    return true;
}

/* Queues a node by its cost and its estimate. False when memory runs out. */
bool best_first_offer(nav_search *search, node_id node, node_id parent, nav_cost cost);
end_test best_first_serves_target;

#endif
