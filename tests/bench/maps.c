#include "tests/bench/maps.h"

#include "sim/import/grid_map.h"
#include "tests/bench/bench.h"

#include <stdlib.h>
#include <string.h>

bench_map map_load(const char *path, size_t trip_count)
{
    char *table = text_format("%s.scen", path);
    query_table all;
    nav_grid_def grid;
    problem why;
    bench_require(grid_map_load(path, &grid, &why) && query_table_load(table, &all, &why), &why);
    bench_map map = {.world = must(nav_world_create_grid(&grid))};
    for (size_t i = 0; i < trip_count; i++)
        *LIST_ADD(&map.trips) = all.items[(2 * i + 1) * all.count / 2 / trip_count];
    grid_map_free(&grid);
    free(all.items);
    free(table);
    return map;
}

bench_map map_of_rocks(int32_t side, uint32_t rock_side, size_t trip_count)
{
    const uint32_t across = (uint32_t)side, area = across * across;
    uint8_t *cells = memset(allocate(area, 1), '.', area);
    nav_grid_def grid = nav_grid_defaults();
    grid.columns = grid.rows = side;
    grid.cells = cells;
    bench_map map = {.world = must(nav_world_create_grid(&grid))};
    free(cells);

    nav_random random = {1};
    for (uint32_t covered = 0; covered < area / 4;) {
        int32_t more = (int32_t)nav_random_below(&random, rock_side);
        int32_t x = 1 + (int32_t)nav_random_below(&random, across - rock_side - 1);
        int32_t z = (int32_t)nav_random_below(&random, across);
        nav_world_paint(map.world, (nav_cell){x, 0, z}, (nav_cell){x + more, 0, z + more}, '@');
        covered += (uint32_t)((more + 1) * (more + 1));
    }
    for (size_t i = 0; i < trip_count; i++) {
        query *trip = LIST_ADD(&map.trips);
        trip->from = (nav_vec3){0.5, 0, nav_random_below(&random, across) + 0.5};
        trip->to = (nav_vec3){side - 0.5, 0, nav_random_below(&random, across) + 0.5};
    }
    return map;
}

void map_free(bench_map *map)
{
    nav_world_destroy(map->world);
    free(map->trips.items);
}

nav_search_result plan_trip(nav_search *search, nav_graph *graph, nav_algorithm algorithm,
                            const query *trip, nav_field *field)
{
    nav_search_def def = nav_search_defaults();
    def.algorithm = algorithm;
    def.from = trip->from;
    def.targets = &trip->to;
    def.target_count = 1;
    def.field = field;
    return nav_search_run(search, graph, &def);
}
