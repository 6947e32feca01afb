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

/* The way from a point to a beacon, in one word: a search's time goes on fetching these. */
typedef uint64_t beacon_label;

enum {
    LABEL_BITS = 24,
    LABEL_MASK = (1 << LABEL_BITS) - 1,
    DIRECTION_BITS = 3,
    LABEL_STEPS = 5 /* with more, a way looks up less often, and cuts fewer corners */
};
_Static_assert(NAV_BAKE_POINT_LIMIT - 1 <= LABEL_MASK, "a label must hold a point");

static inline beacon_label label_of(uint32_t beacon, uint32_t steps, uint32_t distance)
{
    return ((uint64_t)distance << LABEL_BITS | (steps & LABEL_MASK)) << LABEL_BITS | beacon;
}

static inline uint32_t label_beacon(beacon_label label)
{
    return label & LABEL_MASK;
}

/* The directions of the first steps toward it, from the lowest bits up, as far as there are any. */
static inline uint32_t label_steps(beacon_label label)
{
    return label >> LABEL_BITS & LABEL_MASK;
}

static inline int32_t label_distance(beacon_label label)
{
    return (int32_t)(label >> 2 * LABEL_BITS);
}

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
