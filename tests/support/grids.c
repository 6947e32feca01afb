#include "tests/support/grids.h"

#include "replay/base/memory.h"

#include <stdlib.h>
#include <string.h>

nav_world *grid_create_open(int32_t columns, int32_t rows)
{
    size_t size = (size_t)columns * (size_t)rows;
    uint8_t *cells = memset(allocate(size, 1), '.', size);
    nav_grid_def def = nav_grid_defaults();
    def.columns = columns;
    def.rows = rows;
    def.cells = cells;
    def.costs['S'] = 3;
    nav_world *world = must(nav_world_create_grid(&def));
    free(cells);
    return world;
}

nav_vec3 grid_any_centre(const nav_world *world, nav_random *random)
{
    const nav_grid_def *grid = nav_world_grid(world);
    nav_vec3 centre = {0.5 + nav_random_below(random, (uint32_t)grid->columns), 0, 0.5};
    centre.z += nav_random_below(random, (uint32_t)grid->rows);
    return centre;
}

void grid_paint_any(nav_world *world, nav_random *random, uint32_t longest, uint8_t letter)
{
    nav_cell from = nav_cell_at(grid_any_centre(world, random)), to = from;
    to.x += (int32_t)nav_random_below(random, longest);
    to.z += (int32_t)nav_random_below(random, longest);
    nav_world_paint(world, from, to, letter);
}

nav_graph *grid_graph_for(nav_world *world, double radius, double radius_z)
{
    nav_graph_def def = nav_graph_defaults(world);
    def.body.radius = radius;
    def.body.radius_z = radius_z;
    return must(nav_graph_create(&def));
}

nav_search_def grid_trip(nav_vec3 from, const nav_vec3 *to)
{
    nav_search_def def = nav_search_defaults();
    def.from = from;
    def.targets = to;
    def.target_count = 1;
    return def;
}
