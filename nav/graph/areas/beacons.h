/* A summary of a bake. It is cut into square tiles, and each piece of a tile that hangs together
 * and has one cost gets a beacon at its middle. Hops join the beacons whose pieces touch. */
#ifndef NAV_GRAPH_AREAS_BEACONS_H
#define NAV_GRAPH_AREAS_BEACONS_H

#include "nav/world/bake_points.h"

/* In spacings. A hop's length is rough, and costly ground would multiply the error. */
enum { TILE_SIDE = 6, COSTLY_TILE_SIDE = 3 };

typedef struct {
    nav_vec3 position;
    uint32_t point;     /* the first of its piece */
    uint32_t first_hop; /* its last comes before the next beacon's first */
} beacon;

typedef struct {
    uint32_t to;
    float length; /* weighted by the cost of the ground */
} beacon_hop;

struct beacon_map {
    uint32_t count;
    beacon *beacons;    /* and one more, to end the hops */
    uint32_t *by_point; /* the beacon of each */
    beacon_hop *hops;
};

/* They belong to the bake, and are set up when first asked for. NULL when memory runs out. */
const beacon_map *beacons_of(shared_bake *bake);

/* What the ground under a point multiplies a length by. */
static inline double ground_rate(const shared_bake *bake, uint32_t point)
{
    return bake->costs ? bake->costs[point] : 1;
}

/* By straight and diagonal steps up an even slope, with nothing in the way. */
static inline double length_by_steps(nav_vec3 from, nav_vec3 to)
{
    double x = fabs(to.x - from.x), z = fabs(to.z - from.z), y = to.y - from.y;
    double level = greater(x, z) + (SQRT_2 - 1) * lesser(x, z);
    return sqrt(level * level + y * y);
}

#endif
