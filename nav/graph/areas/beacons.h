/* A bake in brief. Beacons stand a short walk apart, and each point knows the way to those near it.
 * They belong to the bake, and are set up when first asked for. */
#ifndef NAV_GRAPH_AREAS_BEACONS_H
#define NAV_GRAPH_AREAS_BEACONS_H

#include "nav/graph/surfaces/bake.h"

/* Distances are over the ground, in these parts of a spacing. No point is further than the gap from
 * a beacon. One is seen from over twice as far, so the beacons of an island are all joined. */
enum {
    BEACON_STEP = 256,
    BEACON_GAP = 14 * BEACON_STEP,
    BEACON_RANGE = 2 * BEACON_GAP + 2 * BEACON_STEP
};

/* What a point knows of a beacon, in one word: a search's time goes on fetching these. */
typedef uint64_t sighting;

enum {
    SIGHTING_BITS = 24,
    SIGHTING_MASK = (1 << SIGHTING_BITS) - 1,
    DIRECTION_BITS = 3,
    SIGHTED_STEPS = 5 /* with more, a way looks up less often, and cuts fewer corners */
};
_Static_assert(NAV_BAKE_POINT_LIMIT - 1 <= SIGHTING_MASK, "a sighting must hold a point");

static inline sighting sighting_of(uint32_t beacon, uint32_t steps, uint32_t distance)
{
    return ((uint64_t)distance << SIGHTING_BITS | (steps & SIGHTING_MASK)) << SIGHTING_BITS |
           beacon;
}

static inline uint32_t sighted_beacon(sighting seen)
{
    return seen & SIGHTING_MASK;
}

/* The directions of the first steps toward it, from the lowest bits up, as far as there are any. */
static inline uint32_t sighted_steps(sighting seen)
{
    return seen >> SIGHTING_BITS & SIGHTING_MASK;
}

static inline int32_t sighted_distance(sighting seen)
{
    return (int32_t)(seen >> 2 * SIGHTING_BITS);
}

typedef struct {
    double x, z;
    uint32_t point;
} beacon_site;

/* One allocation. */
struct beacon_map {
    uint32_t count;
    const beacon_site *sites;        /* by beacon */
    const uint32_t *first_sightings; /* by point, and one more for the end */
    const sighting *sightings;
};

/* NULL when memory runs out. */
const beacon_map *beacons_of(shared_bake *bake, const nav_allocator *allocator);

#endif
