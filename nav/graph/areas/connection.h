/* Whether a route exists on a grid, at a small part of the cost of finding it. */
#ifndef NAV_GRAPH_AREAS_CONNECTION_H
#define NAV_GRAPH_AREAS_CONNECTION_H

#include "nav/graph/graph.h"

/* Whether some way from `start` to one of `goals` meets neither `solids`, which may be NULL, nor
 * what `caution` forbids. The graph must be a grid's, with no links. If memory runs out it says so
 * through the graph. */
bool grid_connects(nav_graph *graph, const world_view *solids, const nav_caution *caution,
                   node_id start, const node_list *goals);

#endif
