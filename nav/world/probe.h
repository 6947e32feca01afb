/* What a planner asks of surfaces beyond what a body needs: ground under the whole footprint, and
 * not just under some corner of it. It checks that with probes: walkers of a tiny radius. */
#ifndef NAV_WORLD_PROBE_H
#define NAV_WORLD_PROBE_H

#include "nav/world/walker.h"

/* It bridges a crack of up to an eighth of the body's radius. */
box_walker probe_of(const box_walker *who);

/* From the feet to where a probe is just inside the footprint, on one side of `travel`. */
nav_vec3 probe_side(const box_walker *who, nav_vec3 travel);

/* Whether the ground goes on unbroken along `travel`, under the point at `offset` from the feet. */
walk_result probe_along(const box_walker *who, nav_vec3 feet, nav_vec3 offset, nav_vec3 travel);

/* Walks the body along `travel`, with unbroken ground under its centre and, with `sides`, under
 * its two sides. */
walk_result probe_walk(const box_walker *who, nav_vec3 feet, nav_vec3 travel, bool sides);

#endif
