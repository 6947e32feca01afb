/* How each place of a graph stands to the starts. */
#ifndef SIM_AUDIT_REGIONS_H
#define SIM_AUDIT_REGIONS_H

#include "sim/audit/place_graph.h"

/* From the worst off to the best. */
typedef enum {
    REGION_UNREACHED, /* by a body that is alive */
    REGION_PIT,       /* the body cannot get back */
    REGION_LOWLAND, /* nor from here, but it can get to a wide area, which may have pits of its own
                     */
    REGION_BORDER,  /* nor from here, unless by a part of the level that is not there to try */
    REGION_UNASKED, /* as the next, but the planner cannot name it, or the way there hurts */
    REGION_MISSED,  /* the body can get back, and the planner has no route there or none back */
    REGION_HOLE,    /* a navmesh has no polygon there, though its routes stretch to it */
    REGION_FRINGE,  /* missed, but as good as at a place that is served */
    REGION_SERVED
} region;

/* Each array has an item for each place. Release with regions_free. */
typedef struct {
    uint8_t *of;
    uint32_t *nearest_served; /* by the body's way from there; or NO_PLACE */
    size_t reached_count;
} regions;

regions regions_find(const place_graph *graph, const nav_body_def *body);
void regions_free(regions *self);

/* Joins the places that have the same number in `sorts`, other than 0, and an edge that was made
 * between them, either way. It gives each the lowest index in its group. The caller frees that. */
uint32_t *places_group(const place_graph *graph, const uint8_t *sorts);

#endif
