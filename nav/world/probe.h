/* What a planner asks of surfaces beyond what a body needs: ground under its centre and round that,
 * and not just under some part of it. It checks that with probes: boxes of a tiny radius. */
#ifndef NAV_WORLD_PROBE_H
#define NAV_WORLD_PROBE_H

#include "nav/world/box_walker.h"

/* It bridges a crack of up to an eighth of the body's radius. */
surface_walker probe_of(const surface_walker *who);

/* From the feet to where a probe is on one side of `travel`: just inside a box's footprint, or half
 * way out to a capsule's. */
nav_vec3 probe_side(const surface_walker *who, nav_vec3 travel);

/* What is under the point at `offset` from the feet of a body that is at rest. */
ground_contact probe_ground(const surface_walker *who, nav_vec3 feet, nav_vec3 offset);

/* Whether the ground goes on unbroken along `travel`, under that point. */
walk_result probe_along(const surface_walker *who, nav_vec3 feet, nav_vec3 offset, nav_vec3 travel);

/* Walks the body along `travel`, with unbroken ground under its centre and, with `sides`, under
 * its two sides. */
walk_result probe_walk(const surface_walker *who, nav_vec3 feet, nav_vec3 travel, bool sides);

/* Stands the body over a place on the ground, if it fits, and that ground goes on all round. */
walk_result probe_stand(const surface_walker *who, nav_vec3 ground);

/* Its probes go out across these. */
enum { PROBE_HEADINGS = 8 };
nav_vec3 probe_heading(int index);

static inline int probe_opposite(int index)
{
    return index ^ 2;
}

/* The second half of probe_stand, given what walker_rest made of the place. `sure` has a bit for
 * each probe that need not go. */
walk_result probe_round(const surface_walker *who, nav_vec3 ground, walk_result rest,
                        unsigned sure);

/* The multiplier of the ground under the body's centre. Where shapes lie flush, one that is not
 * plain counts, and of those the dearest. A dear shape that is narrower than the spacing counts
 * within half a spacing, so that no route crosses it unawares. */
double probe_cost(const surface_walker *who, nav_vec3 feet);

#endif
