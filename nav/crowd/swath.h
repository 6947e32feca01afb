/* The ground that a box covers as it goes along a level line. */
#ifndef NAV_CROWD_SWATH_H
#define NAV_CROWD_SWATH_H

#include "nav/motor/motor.h"

typedef struct {
    nav_box box; /* at the start, and tall enough for all the way */
    nav_vec3 travel;
} swath;

static inline swath swath_at(const mover *who, nav_vec3 position)
{
    return (swath){.box = stance_box(who, position)};
}

/* All that the body passes through on a move, or on the rest of it. */
swath swath_of_move(const mover *who, nav_vec3 from, nav_move move);

static inline nav_box swath_bounds(swath ground)
{
    return box_stretch(ground.box, ground.travel);
}

/* Whether a line along the travel of `a` parts them. Only one that is aslant can do what the
 * bounds have not. */
static inline bool swath_passes(const swath *a, const swath *b)
{
    double x = -a->travel.z, z = a->travel.x;
    if (x == 0 || z == 0)
        return false;
    const nav_box *p = &a->box, *q = &b->box;
    double drift = b->travel.x * x + b->travel.z * z;
    double twice_apart = (p->min.x + p->max.x - q->min.x - q->max.x) * x +
                         (p->min.z + p->max.z - q->min.z - q->max.z) * z - drift;
    double breadths = (p->max.x - p->min.x + (q->max.x - q->min.x) - 2 * CONTACT) * fabs(x) +
                      (p->max.z - p->min.z + (q->max.z - q->min.z) - 2 * CONTACT) * fabs(z) +
                      fabs(drift);
    return fabs(twice_apart) >= breadths;
}

/* As for boxes, those that only touch do not meet. From above each is a hexagon, so a line that
 * parts them runs along an axis or a travel. */
static ALWAYS_INLINE bool swaths_meet(swath a, swath b)
{
    return boxes_meet(swath_bounds(a), swath_bounds(b)) && !swath_passes(&a, &b) &&
           !swath_passes(&b, &a);
}

#endif
