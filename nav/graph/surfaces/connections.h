/* Joining a bake's points, a row at a time. */
#ifndef NAV_GRAPH_SURFACES_CONNECTIONS_H
#define NAV_GRAPH_SURFACES_CONNECTIONS_H

#include "nav/graph/surfaces/bake.h"
#include "nav/graph/surfaces/sweep.h"

enum { NO_COLUMN = INT32_MAX };

/* What sampling learnt of a point's surroundings, which spares most connections a walk. */
typedef struct {
    const convex_shape *shape; /* under its centre; NULL if that is not walkable */
    double ground, feet;       /* the heights of that, and of the body at rest */

    /* The highest that its feet could be lifted, up to a step. -INFINITY if it has no `shape`, or
     * stands within a step over something that is never ground. */
    double ceiling;
    int32_t column;
    uint32_t point;
} bake_footing;

/* Those of a row, in the order of their points. After the last is one in NO_COLUMN. */
typedef ARRAY(bake_footing) footing_list;

/* Joins the points of a row to one another and to those of the next, which the sweep has just been
 * along. It marks as calm each square that may be. */
void bake_connect_row(shared_bake *bake, const bake_sweep *sweep, const footing_list *row,
                      const footing_list *next);

/* Once all are connected, keeps as calm the squares that have all six of their connections. */
void bake_confirm_calm(shared_bake *bake);

#endif
