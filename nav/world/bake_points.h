/* Finding a bake's points. They lie over multiples of its spacing, in order of z, x and y. */
#ifndef NAV_WORLD_BAKE_POINTS_H
#define NAV_WORLD_BAKE_POINTS_H

#include "nav/world/walker.h"

/* East is +x and south is +z. The odd ones are diagonal. */
enum {
    BAKE_EAST,
    BAKE_SOUTH_EAST,
    BAKE_SOUTH,
    BAKE_SOUTH_WEST,
    BAKE_WEST,
    BAKE_NORTH_WEST,
    BAKE_NORTH,
    BAKE_NORTH_EAST
};

nav_vec3 bake_direction(int direction);

static inline int bake_opposite(int direction)
{
    return (direction + NAV_BAKE_DIRECTIONS / 2) % NAV_BAKE_DIRECTIONS;
}

/* A look through the points that lie in a box, in order. */
typedef struct {
    const shared_bake *bake;
    nav_box box;
    uint32_t row;       /* the next to be begun */
    uint32_t next, end; /* points of the row under way */
} bake_scan;

bake_scan bake_scan_of(const shared_bake *bake, nav_box box);

/* NAV_NO_POINT after the last. */
uint32_t bake_scan_next(bake_scan *scan);

/* The first point over the sample at `place`, within `reach` of its height, or NAV_NO_POINT. */
uint32_t bake_point_at(const shared_bake *bake, nav_vec3 place, double reach);

/* The most by which the heights in a calm square differ. Negative where samples are too far apart
 * for any to be calm. */
double bake_gentle_rise(const box_walker *body, double spacing);

#endif
