/* Levels of triangles, against Recast and Detour: a query, and an obstacle's update. */
#include "tests/bench/level_maps.h"
#include "tests/bench/race.h"
#include "tests/bench/recast/recast.h"

#include <stdlib.h>

enum { ROUNDS = 3, QUERY_PASSES = 10, OBSTACLES = 100 };

static nav_graph *graph_of(nav_world *world)
{
    nav_graph_def def = nav_graph_defaults(world);
    return must(nav_graph_create(&def));
}

/* ---- Queries. Each answer is a route's length, or -1. ---------------------------------------- */

/* A first pass, which is not timed, takes the lengths and does any precomputation. */
static void query_ours(const level *on, nav_algorithm algorithm, int passes, lap *made)
{
    bench_map map = level_open(on);
    nav_graph *graph = graph_of(map.world);
    nav_search *search = must(nav_search_create(NULL));
    for (size_t i = 0; i < map.trips.count; i++) {
        nav_search_result found = plan_trip(search, graph, algorithm, &map.trips.items[i], NULL);
        *LIST_ADD(&made->answers) =
            found.status == NAV_SEARCH_FOUND ? nav_path_length(found.path) : -1;
    }
    double start = bench_seconds();
    for (int pass = 0; pass < passes; pass++)
        for (size_t i = 0; i < map.trips.count; i++)
            plan_trip(search, graph, algorithm, &map.trips.items[i], NULL);
    made->seconds = (bench_seconds() - start) / passes;
}

static void query_astar(const void *course, lap *made)
{
    query_ours(course, NAV_ALGORITHM_ASTAR, 1, made);
}

static void query_by_default(const void *course, lap *made)
{
    query_ours(course, NAV_ALGORITHM_DEFAULT, QUERY_PASSES, made);
}

/* With nothing set up. */
static void query_first_pass(const void *course, lap *made)
{
    bench_map map = level_open(course);
    nav_graph *graph = graph_of(map.world);
    double start = bench_seconds();
    nav_search *search = must(nav_search_create(NULL));
    for (size_t i = 0; i < map.trips.count; i++)
        plan_trip(search, graph, NAV_ALGORITHM_DEFAULT, &map.trips.items[i], NULL);
    made->seconds = bench_seconds() - start;
}

static void query_detour(const void *course, lap *made)
{
    bench_map map = level_open(course);
    recast_mesh *mesh = recast_bake(map.world, RECAST_WATERSHED);
    const query *end = map.trips.items + map.trips.count;
    for (const query *trip = map.trips.items; trip < end; trip++)
        *LIST_ADD(&made->answers) = recast_path_length(mesh, trip->from, trip->to);
    double start = bench_seconds();
    for (int pass = 0; pass < QUERY_PASSES; pass++)
        for (const query *trip = map.trips.items; trip < end; trip++)
            recast_path_length(mesh, trip->from, trip->to);
    made->seconds = (bench_seconds() - start) / QUERY_PASSES;
}

/* Ends the benchmark unless both find routes for the same trips. */
static double length_ratio(const char *subject, const entrant *ours, const entrant *peer)
{
    double our_sum = 0, their_sum = 0;
    for (size_t i = 0; i < ours->best.answers.count; i++) {
        double our = ours->best.answers.items[i], their = peer->best.answers.items[i];
        problem why;
        bench_require((our < 0) == (their < 0) ||
                          FAIL(&why, "on %s, only one of %s and %s has a route for trip %zu",
                               subject, ours->name, peer->name, i + 1),
                      &why);
        our_sum += our < 0 ? 0 : our;
        their_sum += our < 0 ? 0 : their;
    }
    return our_sum / their_sum;
}

/* ---- Obstacles ------------------------------------------------------------------------------- */

/* One comes and goes at the start of each trip, and after each update the answer is whether a plan
 * can start there. */

static nav_box crate_at(nav_vec3 at)
{
    return (nav_box){{at.x - 1, at.y - 1, at.z - 1}, {at.x + 1, at.y + 2, at.z + 1}};
}

static bool can_set_off(nav_search *search, nav_graph *graph, nav_vec3 from)
{
    nav_search_def def = nav_search_defaults();
    def.from = from;
    def.avoid_obstacles = true;
    nav_search_begin(search, graph, &def);
    return nav_search_advance(search, 0) == NAV_SEARCH_RUNNING;
}

static void update_ours(const void *course, lap *made)
{
    bench_map map = level_open(course);
    nav_graph *graph = graph_of(map.world);
    nav_search *search = must(nav_search_create(NULL));
    double start = bench_seconds();
    for (const query *trip = map.trips.items; trip < map.trips.items + OBSTACLES; trip++) {
        nav_solid crate;
        if (nav_solid_add(map.world, NAV_SOLID_OBSTACLE, crate_at(trip->from), 0, &crate) != NAV_OK)
            out_of_memory();
        *LIST_ADD(&made->answers) = can_set_off(search, graph, trip->from);
        nav_solid_remove(map.world, crate);
        *LIST_ADD(&made->answers) = can_set_off(search, graph, trip->from);
    }
    made->seconds = bench_seconds() - start;
}

static void update_tiles(const void *course, lap *made)
{
    bench_map map = level_open(course);
    recast_tiles *tiles = recast_bake_tiles(map.world);
    double start = bench_seconds();
    for (const query *trip = map.trips.items; trip < map.trips.items + OBSTACLES; trip++) {
        uint32_t crate = recast_add_obstacle(tiles, crate_at(trip->from));
        *LIST_ADD(&made->answers) = recast_can_stand(tiles, trip->from);
        recast_remove_obstacle(tiles, crate);
        *LIST_ADD(&made->answers) = recast_can_stand(tiles, trip->from);
    }
    made->seconds = bench_seconds() - start;
}

/* ---- The rows -------------------------------------------------------------------------------- */

static void report_share(bench *session, const level *on, const entrant *ours, const entrant *peer)
{
    char *unit = text_format("of %s's time", peer->name);
    bench_report(session, (figure){on->name, ours->name, unit, .value = 1 / race_lead(ours, peer)});
    free(unit);
}

static void measure_queries(bench *session, const level *on)
{
    enum { DETOUR, DEFAULT, FIRST_PASS, ASTAR };
    entrant field[] = {[DETOUR] = {"Detour", query_detour, .course = on},
                       [DEFAULT] = {"the default", query_by_default, .course = on},
                       [FIRST_PASS] = {"with its set-up", query_first_pass, .course = on},
                       [ASTAR] = {"astar", query_astar, .course = on}};
    race(field, ASTAR, ROUNDS);
    race(&field[ASTAR], 1, 1);
    for (size_t i = 0; i < COUNT_OF(field); i++)
        race_report(session, on->name, &field[i], (double)field[DETOUR].best.answers.count,
                    "a query");
    bench_report(session, (figure){on->name, "the set-up", "ms",
                                   .value = 1e3 * (field[FIRST_PASS].best.seconds -
                                                   field[DEFAULT].best.seconds)});
    bench_report(session, (figure){on->name, "astar", "of Detour's length",
                                   .value = length_ratio(on->name, &field[ASTAR], &field[DETOUR])});
    bench_report(session,
                 (figure){on->name, "the default", "of astar's length",
                          length_ratio(on->name, &field[DEFAULT], &field[ASTAR]), .at_most = 1.05});
    for (size_t i = DEFAULT; i < COUNT_OF(field); i++)
        report_share(session, on, &field[i], &field[DETOUR]);
    race_free(field, COUNT_OF(field));
}

static void measure_updates(bench *session, const level *on)
{
    entrant field[] = {{"the tile cache", update_tiles, .course = on},
                       {"obstacle update", update_ours, .course = on}};
    race(field, COUNT_OF(field), 1);
    double agreed = 0;
    for (size_t i = 0; i < field[0].best.answers.count; i++)
        agreed += field[0].best.answers.items[i] == field[1].best.answers.items[i];

    /* Now and then the tile cache's mesh still covers an obstacle. */
    bench_report(session, (figure){on->name, "obstacle update", "% of answers agree",
                                   100 * agreed / (2 * OBSTACLES), .at_least = 90});
    for (size_t i = 0; i < COUNT_OF(field); i++)
        race_report(session, on->name, &field[i], 2 * OBSTACLES, "an update");
    report_share(session, on, &field[1], &field[0]);
    race_free(field, COUNT_OF(field));
}

void bench_surfaces(bench *session)
{
    levels_measure(session, measure_queries);
}

void bench_updates(bench *session)
{
    levels_measure(session, measure_updates);
}
