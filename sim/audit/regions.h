/* How each place of a graph stands to the starts. */
#ifndef SIM_AUDIT_REGIONS_H
#define SIM_AUDIT_REGIONS_H

#include "sim/audit/place_graph.h"

/* From the worst off to the best. */
typedef enum {
    REGION_UNREACHED, /* by a body that is alive */
    REGION_ONE_WAY,   /* the body cannot get from here to a start and back */
    REGION_UNDECIDED, /* unless by a part of the level that is not there to try */
    REGION_UNASKED,   /* as the next, but the planner cannot name it, or the way there hurts */
    REGION_MISSED,    /* the body can, and the planner has no route there or none back */
    REGION_HOLE,      /* a navmesh has no polygon there, though its routes stretch to it */
    REGION_FRINGE,    /* missed, but as good as at a place that is served */
    REGION_SERVED
} region;

/* Each array has an item for each place. Release with regions_free. */
typedef struct {
    uint8_t *of;

    /* Above 0 if a body that came from some start cannot get back to it. A trap with nothing below
     * it is of tier 1. A wide one is of a higher tier than those that it leads to. */
    uint8_t *tiers;

    uint32_t *nearest_served; /* by the body's way from there; or NO_PLACE */
    size_t reached_count;
    place_indices anchors; /* among the starts: those with no round trip to an earlier one */
} regions;

regions regions_find(const place_graph *graph, const nav_body_def *body);
void regions_free(regions *self);

/* Whether a place is out of a trap of that tier. */
static inline bool regions_is_above(const regions *self, uint32_t index, uint8_t tier)
{
    return self->of[index] != REGION_UNREACHED &&
           (!self->tiers[index] || self->tiers[index] > tier);
}

#endif
