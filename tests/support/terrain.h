/* Small block worlds, and plans in them, through nav.h alone. A fault here fails the test. */
#ifndef TESTS_SUPPORT_TERRAIN_H
#define TESTS_SUPPORT_TERRAIN_H

#include "nav/nav.h"

/* Fills are separated by ';', and each is "x y z BLOCK" or "x y z x y z BLOCK". */
void terrain_fill(nav_world *world, const char *fills);
nav_world *terrain_create(const char *fills);

/* Puts a random block of some awkward shape into the 6 by 4 by 6 cells from `corner`. */
void terrain_scatter(nav_world *world, nav_cell corner, nav_random *random);

/* A floor with such blocks scattered on it. */
nav_world *terrain_random(nav_cell corner, uint64_t seed);

/* A* to within 0.1 of `to`. The path is the search's. */
nav_search_result terrain_plan(nav_search *search, nav_graph *graph, nav_vec3 from, nav_vec3 to);

#endif
