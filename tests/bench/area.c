/* How costs grow with the area of the world: all of it explored, a short trip in it, and a goal
 * that is shut off. */
#include "sim/blocks/blocks.h"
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

/* The goal is on a lone block in the air, over a bare floor. */
static void seek_lone_block(const void *course, lap *made)
{
    const int32_t side = ((const ground *)course)->side;
    nav_world *world = must(nav_world_create_blocks(NULL));
    const nav_cell lone = {5, 20, 5};
    nav_block_id stone;
    problem why;
    bench_require(block_add_named(world, "stone", &stone, &why), &why);
    if (nav_world_fill(world, (nav_cell){0}, (nav_cell){side, 0, side}, stone) != NAV_OK ||
        nav_world_fill(world, lone, lone, stone) != NAV_OK)
        out_of_memory();
    double start = bench_seconds();
    nav_graph_def def = nav_graph_defaults(world);
    nav_search_result plan = plan_trip(
        must(nav_search_create(NULL)), must(nav_graph_create(&def)), NAV_ALGORITHM_DEFAULT,
        &(query){{0.5, 1, 0.5}, .to = {lone.x + 0.5, lone.y + 1, lone.z + 0.5}}, NULL);
    made->seconds = bench_seconds() - start;
    bench_require(plan.status == NAV_SEARCH_UNREACHABLE ||
                      FAIL(&why, "the lone block was not seen to be shut off"),
                  &why);
}

static void measure_tenfold(bench *session, const char *subject, runner *work, ground small)
{
    ground large = {small.kind, .side = (int32_t)(small.side * sqrt(10))};
    entrant field[] = {{"small", work, .course = &small}, {"large", work, .course = &large}};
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
                                   .value = race_lead(&field[0], &field[1])});
    race_free(field, COUNT_OF(field));
}

void bench_area(bench *session)
{
    measure_tenfold(session, "hills", explore, (ground){NAV_WORLD_BLOCKS, .side = 100});
    measure_tenfold(session, "rocks", explore, (ground){NAV_WORLD_GRID, .side = 500});
    measure_tenfold(session, "no route", seek_lone_block, (ground){NAV_WORLD_BLOCKS, .side = 950});
    measure_short_trips(session, "hills", (ground){NAV_WORLD_BLOCKS, 80, NAV_ALGORITHM_ASTAR});
    measure_short_trips(session, "rocks", (ground){NAV_WORLD_GRID, 400, NAV_ALGORITHM_ASTAR});
    measure_short_trips(session, "rocks, dstar",
                        (ground){NAV_WORLD_GRID, 400, NAV_ALGORITHM_DSTAR});
}
