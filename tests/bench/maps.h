/* Grids with trips across them: published, or generated. */
#ifndef TESTS_BENCH_MAPS_H
#define TESTS_BENCH_MAPS_H

#include "sim/import/query_table.h"

typedef struct {
    nav_world *world;
    query_table trips;
} bench_map;

/* A Moving AI map, with `trip_count` evenly spaced rows of the .scen beside it. */
bench_map map_load(const char *path, size_t trip_count);

/* Square rocks of sides up to `rock_side`, on about a quarter of the ground, and trips from the
 * west side to the east. */
bench_map map_of_rocks(int32_t side, uint32_t rock_side, size_t trip_count);

void map_free(bench_map *map);

/* NULL `field` is none. The path lasts until the search is used again. */
nav_search_result plan_trip(nav_search *search, nav_graph *graph, nav_algorithm algorithm,
                            const query *trip, nav_field *field);

#endif
