/* The graph of a surface world, whose nodes are the points of a bake. */
#ifndef NAV_GRAPH_SURFACES_GRAPH_H
#define NAV_GRAPH_SURFACES_GRAPH_H

#include "nav/graph/graph.h"

/* NULL for another kind of graph. */
shared_bake *surface_graph_bake(const nav_graph *graph);

/* As graph_snap and graph_enter. */
node_id surface_snap(nav_graph *graph, nav_vec3 end);
node_id surface_enter(nav_graph *graph, nav_vec3 position, const world_view *solids,
                      const nav_caution *caution, nav_move *entry);

#endif
