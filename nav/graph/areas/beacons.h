/* A summary of a bake. Beacons stand a short walk apart, and each point has a label for each of
 * those near it. They belong to the bake, and are set up when first asked for. */
#ifndef NAV_GRAPH_AREAS_BEACONS_H
#define NAV_GRAPH_AREAS_BEACONS_H

#include "nav/world/bake_points.h"

/* Distances are over the ground, in these parts of a spacing. No point is further than the gap from
 * a beacon. Its range is over twice that, so the beacons of an island are all joined. */
enum {
    BEACON_STEP = 256,
    BEACON_GAP = 14 * BEACON_STEP,
    BEACON_RANGE = 2 * BEACON_GAP + 2 * BEACON_STEP
};

/* With more steps in a label, a way looks up less often, and cuts fewer corners. */
enum { LABEL_STEPS = 5, DIRECTION_BITS = 3 };

/* The way from a point to a beacon, in one word: a search's time goes on fetching these. */
typedef struct {
    uint32_t beacon;
    uint16_t
        steps; /* the directions of the first, from the lowest bits up, as far as there are any */
    uint16_t distance;
} beacon_label;
_Static_assert(16 / DIRECTION_BITS >= LABEL_STEPS, "a label must hold its steps");

typedef struct {
    double x, z;
    uint32_t point;
} beacon_site;

/* One allocation. */
struct beacon_map {
    uint32_t count;
    const beacon_site *sites;     /* by beacon */
    const uint32_t *first_labels; /* by point, and one more for the end */
    const beacon_label *labels;
};

/* NULL when memory runs out. */
const beacon_map *beacons_of(shared_bake *bake, const nav_allocator *allocator);

#endif
