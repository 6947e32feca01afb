/* Moving AI .map files. */
#ifndef SIM_IMPORT_GRID_MAP_H
#define SIM_IMPORT_GRID_MAP_H

#include "nav/nav.h"
#include "replay/base/problem.h"

/* `grid` gets the default costs and diagonals, with the map's size and letters. The caller may
 * change it before nav_world_create_grid, and then releases it with grid_map_free. After a failure
 * there is nothing to free. */
bool grid_map_load(const char *path, nav_grid_def *grid, problem *why);

/* The same from memory. `name` is for messages. */
bool grid_map_load_bytes(const char *name, const void *bytes, size_t size, nav_grid_def *grid,
                         problem *why);

void grid_map_free(nav_grid_def *grid);

#endif
