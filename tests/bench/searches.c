/* The search family on grids: time against A*, and the work of a repair against a fresh plan. */
#include "tests/bench/bench.h"

#include "tests/bench/maps.h"

#include <stdlib.h>

enum { TRIPS = 50, ROCKY_SIDE = 512, ROCK_SIDE = 16, STEPS_AHEAD = 6 };

typedef struct {
    bench *session;
    const char *subject;
    bench_map map;
    nav_graph *graph;
    nav_search *search;
} ground;

static nav_search_result plan(const ground *on, nav_algorithm algorithm, const query *trip,
                              nav_field *field)
{
    return plan_trip(on->search, on->graph, algorithm, trip, field);
}

static void require_same(const ground *on, nav_cost cost, nav_cost other)
{
    problem why;
    bench_require(cost == other || FAIL(&why, "two searches disagree on %s", on->subject), &why);
}

static double time_trips(const ground *on, nav_algorithm algorithm, nav_cost *total)
{
    double start = bench_seconds();
    *total = 0;
    for (size_t i = 0; i < TRIPS; i++) {
        nav_search_result result = plan(on, algorithm, &on->map.trips.items[i], NULL);
        *total += result.status == NAV_SEARCH_FOUND ? nav_path_cost(result.path) : -1;
    }
    return bench_seconds() - start;
}

static void measure_times(const ground *on)
{
    static const nav_algorithm others[] = {NAV_ALGORITHM_JPS, NAV_ALGORITHM_DIJKSTRA,
                                           NAV_ALGORITHM_BIDIRECTIONAL, NAV_ALGORITHM_DSTAR,
                                           NAV_ALGORITHM_FLOW};
    nav_cost best, total;
    time_trips(on, NAV_ALGORITHM_ASTAR, &best); /* makes the pages that later searches reuse */
    double seconds = time_trips(on, NAV_ALGORITHM_ASTAR, &best);
    bench_report(on->session,
                 (figure){on->subject, "astar", "ms a query", .value = seconds / TRIPS * 1e3});
    for (size_t i = 0; i < COUNT_OF(others); i++) {
        double share = time_trips(on, others[i], &total) / seconds;
        require_same(on, total, best);
        bench_report(on->session, (figure){on->subject, nav_algorithm_name(others[i]),
                                           "% of astar's time", .value = 100 * share});
    }
}

/* The agent takes a step, and then a wall of 3 by 3 cells appears on its route just ahead. */
static void replan(const ground *on, query trip, uint64_t *repaired, uint64_t *fresh)
{
    nav_field *field = must(nav_field_create(on->graph));
    nav_path path = plan(on, NAV_ALGORITHM_DSTAR, &trip, field).path;
    if (path.count > 2 * STEPS_AHEAD) {
        trip.from = path.moves[1].to.position;
        nav_cell at = nav_cell_at(path.moves[STEPS_AHEAD].to.position);
        nav_world_paint(on->map.world, (nav_cell){at.x - 1, 0, at.z - 1},
                        (nav_cell){at.x + 1, 0, at.z + 1}, '@');
        nav_search_result repair = plan(on, NAV_ALGORITHM_DSTAR, &trip, field);
        nav_cost cost = repair.status == NAV_SEARCH_FOUND ? nav_path_cost(repair.path) : -1;
        nav_search_result anew = plan(on, NAV_ALGORITHM_ASTAR, &trip, NULL);
        require_same(on, cost, anew.status == NAV_SEARCH_FOUND ? nav_path_cost(anew.path) : -1);
        *repaired += repair.expanded;
        *fresh += anew.expanded;
    }
    nav_field_destroy(field);
}

/* `most` bounds the share of a fresh plan's work that a repair takes, in percent; 0 is no bound. */
static void measure(ground on, double most)
{
    nav_graph_def def = nav_graph_defaults(on.map.world);
    on.graph = must(nav_graph_create(&def));
    on.search = must(nav_search_create(NULL));
    measure_times(&on);
    uint64_t repaired = 0, fresh = 0;
    for (size_t i = 0; i < TRIPS; i++)
        replan(&on, on.map.trips.items[i], &repaired, &fresh);
    bench_report(on.session, (figure){on.subject, "dstar after a near change", "% of astar's work",
                                      100.0 * (double)repaired / (double)fresh, .at_most = most});
    nav_search_destroy(on.search);
    nav_graph_destroy(on.graph);
    map_free(&on.map);
}

void bench_searches(bench *session)
{
    /* So open that a fresh A* has little to do. */
    measure((ground){session, "rocks", .map = map_of_rocks(ROCKY_SIDE, ROCK_SIDE, TRIPS)}, 0);
    char *path = bench_data_path(session, "maps/TheFrozenSea.map");
    if (path)
        measure((ground){session, "frozen", .map = map_load(path, TRIPS)}, 10);
    free(path);
}
