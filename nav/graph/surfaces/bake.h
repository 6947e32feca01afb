/* Making a bake, for the code that works one out and the code that loads one. */
#ifndef NAV_GRAPH_SURFACES_BAKE_H
#define NAV_GRAPH_SURFACES_BAKE_H

#include "nav/world/bake_points.h"

/* With no points and one holder. NULL when memory runs out. */
shared_bake *bake_allocate(const nav_world *world);

/* Counts the connections and the islands of a whole bake, and unless that fails gives it to the
 * world. */
nav_error bake_install(nav_world *world, shared_bake *bake);

#endif
