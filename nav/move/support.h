/* What a planner asks of surfaces beyond what a body needs: ground under the whole footprint, and
 * not just under some corner of it. Small probes feel for that ground. */
#ifndef NAV_MOVE_SUPPORT_H
#define NAV_MOVE_SUPPORT_H

#include "nav/body/tread.h"

/* It bridges a crack of up to an eighth of the body's radius. */
treader probe_of(const treader *who);

/* From the feet to where a probe is just inside the footprint, at one edge of the way. */
nav_vec3 support_side(const treader *who, nav_vec3 travel);

/* Whether the ground goes on unbroken along `travel`, under the point at `offset` from the feet. */
tread support_line(const treader *who, nav_vec3 feet, nav_vec3 offset, nav_vec3 travel);

/* Walks the body along `travel`, with unbroken ground under its centre and, with `sides`, under
 * the two edges of its way. */
tread support_walk(const treader *who, nav_vec3 feet, nav_vec3 travel, bool sides);

#endif
