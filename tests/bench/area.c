/* How costs grow with the area of the world: all of it explored, and a short trip in it. */
#include "tests/bench/hills.h"
#include "tests/bench/race.h"

#include <math.h>

enum { ROUNDS = 3, SHORT_TRIPS = 300, SHORT_SPAN = 8, MEMO_ENTRIES = 1 << 18 };

typedef struct {
    nav_world_kind kind;
    int32_t side;
    nav_algorithm algorithm;
} ground;

/* On a grid the way of each trip is cleared, so that none is walled in. */
static bench_map open_map(const ground *on)
{
    if (on->kind == NAV_WORLD_BLOCKS)
        return map_of_hills(on->side, SHORT_SPAN, SHORT_TRIPS);
    bench_map map = map_of_rocks(on->side, 3, 0);
    for (nav_random random = {2}; map.trips.count < SHORT_TRIPS;) {
        nav_cell from = {.x =
                             (int32_t)nav_random_below(&random, (uint32_t)(on->side - SHORT_SPAN))};
        from.z = (int32_t)nav_random_below(&random, (uint32_t)on->side);
        nav_cell to = {from.x + SHORT_SPAN, 0, from.z};
        nav_world_paint(map.world, from, to, '.');
        *LIST_ADD(&map.trips) =
            (query){{from.x + 0.5, 0, from.z + 0.5}, .to = {to.x + 0.5, 0, to.z + 0.5}};
    }
    return map;
}

static void explore(const void *course, lap *made)
{
    bench_map map = open_map(course);
    double start = bench_seconds();
    nav_graph_def def = nav_graph_defaults(map.world);
    def.memo = must(nav_memo_create(NULL, MEMO_ENTRIES));
    nav_search_def everywhere = nav_search_defaults();
    everywhere.from = map.trips.items[0].from;
    nav_search_run(must(nav_search_create(NULL)), must(nav_graph_create(&def)), &everywhere);
    made->seconds = bench_seconds() - start;
}

/* Each has a new graph and a new search, so that nothing can be put off to a first query. */
static void take_short_trips(const void *course, lap *made)
{
    const ground *on = course;
    bench_map map = open_map(on);
    nav_graph_def def = nav_graph_defaults(map.world);
    double start = bench_seconds();
    for (size_t i = 0; i < map.trips.count; i++) {
        nav_graph *graph = must(nav_graph_create(&def));
        nav_search *search = must(nav_search_create(NULL));
        plan_trip(search, graph, on->algorithm, &map.trips.items[i], NULL);
        nav_search_destroy(search);
        nav_graph_destroy(graph);
    }
    made->seconds = bench_seconds() - start;
}

static void measure_exploring(bench *session, const char *subject, ground small)
{
    ground large = {small.kind, .side = (int32_t)(small.side * sqrt(10))};
    entrant field[] = {{"small", explore, .course = &small}, {"large", explore, .course = &large}};
    race_tenfold(session, subject, field, ROUNDS);
}

static void measure_short_trips(bench *session, const char *subject, ground small)
{
    ground large = {small.kind, 10 * small.side, small.algorithm};
    entrant field[] = {{"small", take_short_trips, .course = &small},
                       {"large", take_short_trips, .course = &large}};
    race(field, COUNT_OF(field), ROUNDS);
    for (size_t i = 0; i < COUNT_OF(field); i++)
        race_report(session, subject, &field[i], SHORT_TRIPS, "a short query");
    bench_report(session, (figure){subject, "time, in 100 times the area", "times",
                                   race_lead(&field[0], &field[1]), .at_most = 2, .aim = true});
    race_free(field, COUNT_OF(field));
}

void bench_area(bench *session)
{
    measure_exploring(session, "hills", (ground){NAV_WORLD_BLOCKS, .side = 100});
    measure_exploring(session, "rocks", (ground){NAV_WORLD_GRID, .side = 500});
    measure_short_trips(session, "hills", (ground){NAV_WORLD_BLOCKS, 80, NAV_ALGORITHM_ASTAR});
    measure_short_trips(session, "rocks", (ground){NAV_WORLD_GRID, 400, NAV_ALGORITHM_ASTAR});
    measure_short_trips(session, "rocks, dstar",
                        (ground){NAV_WORLD_GRID, 400, NAV_ALGORITHM_DSTAR});
}
