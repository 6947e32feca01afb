/* What a planner asks of surfaces beyond what a body needs: ground under the whole footprint, and
 * not just under some corner of it. Small probes feel for that ground. */
#ifndef NAV_MOVE_SUPPORT_H
#define NAV_MOVE_SUPPORT_H

#include "nav/body/tread.h"

/* It bridges a crack of up to an eighth of the body's radius. */
treader probe_of(const treader *who);

/* Rests the body over `ground`, a place where its probe rests, if ground that joins that place is
 * under each of its corners. */
tread support_stand(const treader *who, nav_vec3 ground);

/* Whether the ground goes on unbroken along `travel`, under the point at `offset` from the feet. */
tread support_line(const treader *who, nav_vec3 feet, nav_vec3 offset, nav_vec3 travel);

/* Whether two shapes leave no crack on the way from a place over the first to one over the last. */
bool support_spans(const treader *who, const convex_shape *first, const convex_shape *last,
                   nav_vec3 ground, nav_vec3 travel);

/* Walks the body along `travel`, with unbroken ground under its centre and, with `sides`, under
 * the two edges of its way. */
tread support_walk(const treader *who, nav_vec3 feet, nav_vec3 travel, bool sides);

#endif
