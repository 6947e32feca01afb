/* What threats and solids leave of a patch. */
#ifndef NAV_GRAPH_AREAS_TROUBLE_H
#define NAV_GRAPH_AREAS_TROUBLE_H

#include "nav/graph/areas/patches.h"

typedef struct {
    const nav_graph *graph;
    const world_view *solids; /* may be NULL */
    const nav_caution *caution;
} trouble;

/* False only if they bar no move within the patch. */
bool trouble_touches(const trouble *over, const patch *where);

/* Just those that they do not bar. */
sheet_moves trouble_leaves(const trouble *over, const patch *where);

#endif
