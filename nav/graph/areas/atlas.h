/* A grid's areas, the chokepoints between them, and the gates at which plans cross those. It
 * belongs to a graph, is made when first asked for, and is dropped by any edit of the terrain. */
#ifndef NAV_GRAPH_AREAS_ATLAS_H
#define NAV_GRAPH_AREAS_ATLAS_H

#include "nav/base/heap.h"
#include "nav/graph/areas/split.h"

#define NO_WAY INT64_MAX
enum { OUT_OF_REACH = UINT16_MAX };

/* A cell on one side of a chokepoint: at each end of it, and at intervals between. */
typedef struct {
    node_id node;

    /* What it costs to get from here, within the area. NULL until the gate is surveyed. */
    nav_cost *hops;    /* to each gate of the area, or NO_WAY */
    uint16_t *reaches; /* to each cell of it, by its place, in units of `grain`; or OUT_OF_REACH */
    nav_cost grain;
} gate;

struct atlas {
    uint32_t *area_of;  /* by node */
    uint32_t *place_of; /* by node: its number among the cells of its area */
    uint32_t *area_sizes;
    uint32_t area_count;
    ARRAY(nav_chokepoint) chokepoints;
    ARRAY(nav_cell) chokepoint_cells;

    ARRAY(gate) gates;     /* by area */
    uint32_t *first_gates; /* by area, and one more for the end */
    index_table gate_at;   /* by node */

    /* For a survey. */
    ARRAY(nav_cost) settled; /* by place */
    min_heap queue;
};

/* NULL when memory runs out. */
atlas *atlas_of(nav_graph *graph);
void atlas_destroy(const nav_allocator *allocator, atlas *map);

/* Fills in the chokepoints, and appends their gates' nodes to `gates`, some more than once. */
bool chokepoints_find(const nav_graph *graph, atlas *map, node_list *gates);

/* The gate of this index, surveyed. NULL when memory runs out. */
const gate *gate_surveyed(nav_graph *graph, atlas *map, uint32_t index);

/* About what it costs to get between a surveyed gate and a cell of its area, or NO_WAY. */
static inline nav_cost gate_reach(const atlas *map, const gate *from, node_id cell)
{
    uint16_t grains = from->reaches[map->place_of[cell]];
    return grains == OUT_OF_REACH ? NO_WAY : grains * from->grain;
}

#endif
