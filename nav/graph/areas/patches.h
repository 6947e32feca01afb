/* A grid in brief, for telling whether a route exists. A patch is the cells of one small square
 * that are joined within it. Like the atlas, it belongs to a graph and is dropped by any edit. */
#ifndef NAV_GRAPH_AREAS_PATCHES_H
#define NAV_GRAPH_AREAS_PATCHES_H

#include "nav/base/heap.h"
#include "nav/graph/areas/split.h"

typedef struct {
    cell_range extent;
    uint32_t island;          /* the same for patches that the terrain joins */
    uint32_t first_neighbour; /* they run up to the next patch's first */
} patch;

struct patchwork {
    uint32_t *patch_of;   /* by node; NO_INDEX where the body does not fit */
    ARRAY(patch) patches; /* with one more, for the end of the neighbours */
    ARRAY(uint32_t) neighbours;

    /* For a check, which leaves them empty. */
    uint8_t *marks; /* by node, and after those by patch */
    node_list marked;
    min_heap queues[2];
};

/* The graph must have no links. NULL when memory runs out. */
patchwork *patchwork_of(nav_graph *graph);
void patchwork_destroy(const nav_allocator *allocator, patchwork *work);

#endif
