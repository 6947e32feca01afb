/* A navmesh that is ready to be searched: its polygons, and the portals that lead between them. */
#ifndef SIM_NAVMESH_GRAPH_H
#define SIM_NAVMESH_GRAPH_H

#include "replay/base/box_tree.h"
#include "sim/navmesh/navmesh.h"

#define NAVMESH_NONE UINT32_MAX

/* As Detour's: a polygon or a connection counts if it has an included flag and no excluded one. */
typedef struct {
    uint16_t include, exclude;
    double area_costs[NAVMESH_AREA_COUNT]; /* multipliers, above 0 */
} navmesh_filter;

static inline bool navmesh_filter_passes(const navmesh_filter *filter, uint16_t flags)
{
    return (flags & filter->include) && !(flags & filter->exclude);
}

typedef struct {
    uint32_t polygon; /* or NAVMESH_NONE */
    nav_vec3 at;
} navmesh_spot;

/* A way out of a polygon: a stretch of one of its edges, or a link. */
typedef struct {
    uint32_t to;
    uint32_t next;        /* out of the same polygon, or NAVMESH_NONE */
    nav_vec3 left, right; /* as one who leaves sees them; of a link, its start and its end */
    bool is_link;
} navmesh_portal;

typedef struct {
    navmesh_data mesh;
    navmesh_filter filter;
    box_tree polygons;       /* those that the filter passes, and that have area from above */
    uint32_t *first_portals; /* by polygon */
    LIST(navmesh_portal) portals;
    uint32_t *islands; /* private: by polygon, another of its island, or itself */
} navmesh_graph;

/* It takes `mesh` over. Edges are joined where they are within `gap` of each other as seen from
 * above, and `climb` in height. Free it whether or not this succeeds. */
bool navmesh_graph_build(navmesh_graph *self, navmesh_data mesh, const navmesh_filter *filter,
                         double gap, double climb, problem *why);
void navmesh_graph_free(navmesh_graph *self);

/* One way only. */
void navmesh_graph_add_link(navmesh_graph *self, navmesh_spot from, navmesh_spot to);

/* A number that polygons share if portals join them, in either direction. */
uint32_t navmesh_island_of(const navmesh_graph *self, uint32_t polygon);

/* The point of the polygon that is nearest as seen from above. */
nav_vec3 navmesh_nearest_on(const navmesh_data *mesh, uint32_t polygon, nav_vec3 point);

#endif
