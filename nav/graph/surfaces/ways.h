/* Proofs that a walk from one sample to the next would succeed, at a small part of its cost. They
 * are false when in doubt. The way must lie between the sweep's row and the one before. */
#ifndef NAV_GRAPH_SURFACES_WAYS_H
#define NAV_GRAPH_SURFACES_WAYS_H

#include "nav/graph/surfaces/sweep.h"

/* Whether the shape under `from` and that under `to` leave no crack for the probe. */
bool way_is_seamless(const bake_sweep *sweep, const convex_shape *first, const convex_shape *last,
                     nav_vec3 from, nav_vec3 to);

/* Whether a box that rests at both places can walk between them, either way, since the ground is
 * unbroken, all within one step, and has headroom. `near` may be NULL. */
bool way_is_plain(const bake_sweep *sweep, const shape_cache *near, box_width width, nav_vec3 from,
                  nav_vec3 to);

#endif
