/* The graph of an outside pathfinder. Any position that it names is a node. */
#ifndef NAV_GRAPH_OUTSIDE_GRAPH_H
#define NAV_GRAPH_OUTSIDE_GRAPH_H

#include "nav/graph/graph.h"

/* Our own, of the same body. */
nav_graph *outside_own_graph(const nav_graph *graph);

/* NO_NODE when memory runs out. */
node_id outside_node(nav_graph *graph, nav_vec3 position);

/* Replaces `moves` with the way's, led by the stance at `from`. False when memory runs out. */
bool outside_path(nav_graph *graph, const nav_allocator *allocator, nav_vec3 from, nav_way way,
                  move_list *moves);

/* Puts before each of the moves the actions that the pathfinder gives with it, unless they have
 * some already. Any other graph has none. False when memory runs out. */
bool outside_add_actions(nav_graph *graph, const nav_allocator *allocator, move_list *moves);

/* Replaces `boxes` with the solids in a view, which may be NULL. False when memory runs out. */
typedef ARRAY(nav_box) box_array;
bool outside_list_solids(const nav_graph *graph, const nav_allocator *allocator,
                         const world_view *solids, box_array *boxes);

#endif
