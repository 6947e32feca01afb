/* Whether a route exists on a grid, at a small part of the cost of finding it. */
#ifndef NAV_GRAPH_AREAS_CONNECTION_H
#define NAV_GRAPH_AREAS_CONNECTION_H

#include "nav/graph/areas/components.h"

/* Whether some way from `start` to one of `goals` meets neither `solids`, which may be NULL, nor
 * what `caution` forbids. The graph must be a grid's, with no links. If memory runs out it says so
 * through the graph. */
bool grid_connects(nav_graph *graph, const world_view *solids, const nav_caution *caution,
                   node_id start, const node_list *goals);

typedef struct {
    const nav_graph *graph;
    const world_view *solids; /* may be NULL */
    const nav_caution *caution;
} barriers;

/* False only if they bar no move within the component. */
bool barriers_touch(const barriers *over, const component *where);

/* Just the moves that they do not bar. */
move_boards barriers_leave(const barriers *over, const component *where);

#endif
