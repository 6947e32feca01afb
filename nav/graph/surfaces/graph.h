/* The graph of a surface world, whose nodes are the points of a bake. */
#ifndef NAV_GRAPH_SURFACES_GRAPH_H
#define NAV_GRAPH_SURFACES_GRAPH_H

#include "nav/graph/graph.h"

/* Bakes if it must. NULL if that fails, or the body is larger than the profile. */
nav_graph *surface_graph_allocate(const nav_graph_def *def);

/* NULL for another kind of graph. */
shared_bake *surface_graph_bake(const nav_graph *graph);

/* Whether the graph's moves are exactly the connections of a bake. */
bool surface_graph_is_plain(const nav_graph *graph);

/* Fills in the moves to all but the first node of a trail. False, having done nothing, unless
 * the graph is plain. */
bool surface_graph_moves(const nav_graph *graph, const node_list *trail, nav_move *moves);

/* The node that stands for the end of a trip: the nearest within one spacing (level, and summed
 * over x and z) and one step up or down. One that no wall parts from it comes first. Or NO_NODE. */
node_id surface_snap(nav_graph *graph, nav_vec3 end);

/* As graph_enter. */
node_id surface_enter(nav_graph *graph, nav_vec3 position, const world_view *solids,
                      const nav_caution *caution, nav_move *entry);

#endif
