/* A grid's areas, the chokepoints between them, and the portals at which a search crosses those. It
 * belongs to a graph, is made when first asked for, and is dropped by any edit of the terrain. */
#ifndef NAV_GRAPH_AREAS_AREA_MAP_H
#define NAV_GRAPH_AREAS_AREA_MAP_H

#include "nav/base/radix_heap.h"
#include "nav/graph/areas/split.h"

enum { OUT_OF_REACH = UINT16_MAX };

/* A cell on one side of a chokepoint: at each end of it, and at intervals between. */
typedef struct {
    node_id node;

    /* What it costs to get from here, within the area. NULL until the portal is measured. */
    nav_cost *to_portals; /* of the area, in order; or NAV_COST_UNLIMITED */
    uint16_t *to_cells;   /* by `index_in_area`, in multiples of `unit`; or OUT_OF_REACH */
    nav_cost unit;
} portal;

struct area_map {
    nav_allocator allocator; /* it is a pool */
    uint32_t *area_of;       /* by node */
    uint32_t *index_in_area; /* by node */
    uint32_t *area_sizes;
    uint32_t area_count;
    ARRAY(nav_chokepoint) chokepoints;
    ARRAY(nav_cell) chokepoint_cells;

    ARRAY(portal) portals;   /* area by area */
    uint32_t *first_portals; /* by area, and one more for the end */
    index_table portal_at;   /* by node */

    /* For measuring a portal. */
    nav_graph *graph;
    ARRAY(nav_cost) costs; /* by `index_in_area` */
    radix_heap open;
};

/* NULL when memory runs out. */
area_map *area_map_of(nav_graph *graph);

/* Fills in the chokepoints, and appends their portals' nodes to `portals`, some more than once. */
bool chokepoints_find(const nav_graph *graph, area_map *map, node_list *portals);

/* The portal of this index, measured. NULL when memory runs out. */
const portal *portal_measured(area_map *map, uint32_t index);

/* About what it costs to get between a measured portal and a cell of its area, or
 * NAV_COST_UNLIMITED. */
static inline nav_cost portal_cost(const area_map *map, const portal *from, node_id cell)
{
    NAV_ASSERT(from->to_cells && map->area_of[cell] == map->area_of[from->node]);
    uint16_t units = from->to_cells[map->index_in_area[cell]];
    return units == OUT_OF_REACH ? NAV_COST_UNLIMITED : units * from->unit;
}

#endif
