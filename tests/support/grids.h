/* Grids for tests of libnav. */
#ifndef TESTS_SUPPORT_GRIDS_H
#define TESTS_SUPPORT_GRIDS_H

#include "nav/nav.h"

/* All '.'; 'S' would cost 3. */
nav_world *grid_create_open(int32_t columns, int32_t rows);

/* Paints a rectangle of up to `longest` a side, anywhere. */
void grid_paint_any(nav_world *world, nav_random *random, uint32_t longest, uint8_t letter);

nav_vec3 grid_any_centre(const nav_world *world, nav_random *random);
nav_graph *grid_graph_for(nav_world *world, double radius, double radius_z);

/* It borrows `to`. */
nav_search_def grid_trip(nav_vec3 from, const nav_vec3 *to);

#endif
