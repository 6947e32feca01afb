/* A* and jump point search on plain grids, against libtcod's A*. Answers are routes' lengths. */
#include "tests/bench/maps.h"
#include "tests/bench/race.h"

#include <libtcod/path.h>
#include <math.h>
#include <stdlib.h>

enum { TRIPS = 200, ROUNDS = 2, ROCKY_SIDE = 512, NO_ROUTE = -1 };

/* libtcod sums floats, and so may take a route that is longer by their rounding. */
#define LENGTH_TOLERANCE 0.02

typedef struct {
    const char *name;
    char *path; /* NULL for a generated map */
    uint32_t rock_side;
} ground;

static bench_map open_map(const ground *on)
{
    return on->path ? map_load(on->path, TRIPS) : map_of_rocks(ROCKY_SIDE, on->rock_side, TRIPS);
}

static void run_ours(const ground *on, nav_algorithm algorithm, lap *made)
{
    bench_map map = open_map(on);
    double start = bench_seconds();
    nav_graph_def def = nav_graph_defaults(map.world);
    const double straight_cost = NAV_COST_PER_TICK * def.body.tick_rate / def.body.speed;
    nav_graph *graph = must(nav_graph_create(&def));
    nav_search *search = must(nav_search_create(NULL));
    for (size_t i = 0; i < TRIPS; i++) {
        nav_search_result found = plan_trip(search, graph, algorithm, &map.trips.items[i], NULL);
        *LIST_ADD(&made->answers) = found.status == NAV_SEARCH_FOUND
                                        ? (double)nav_path_cost(found.path) / straight_cost
                                        : NO_ROUTE;
    }
    made->seconds = bench_seconds() - start;
}

static void run_astar(const void *course, lap *made)
{
    run_ours(course, NAV_ALGORITHM_ASTAR, made);
}

static void run_jps(const void *course, lap *made)
{
    run_ours(course, NAV_ALGORITHM_JPS, made);
}

typedef struct {
    const bool *cells;
    int columns;
} open_ground;

/* Without a callback libtcod cuts corners. */
static float step_cost(int from_x, int from_z, int to_x, int to_z, void *user)
{
    const open_ground *open = user;
    return open->cells[to_z * open->columns + to_x] && open->cells[to_z * open->columns + from_x] &&
                   open->cells[from_z * open->columns + to_x]
               ? 1
               : 0;
}

static double libtcod_length(TCOD_path_t path, nav_cell at)
{
    double length = 0;
    for (int x, z; TCOD_path_walk(path, &x, &z, false); at = (nav_cell){x, 0, z})
        length += x != at.x && z != at.z ? M_SQRT2 : 1;
    return length;
}

static void run_libtcod(const void *course, lap *made)
{
    bench_map map = open_map(course);
    const nav_grid_def *grid = nav_world_grid(map.world);
    size_t area = (size_t)grid->columns * (size_t)grid->rows;
    bool *cells = allocate(area, sizeof *cells);
    for (size_t i = 0; i < area; i++)
        cells[i] = grid->costs[grid->cells[i]] > 0;

    double start = bench_seconds();
    open_ground open = {cells, grid->columns};
    TCOD_path_t path =
        TCOD_path_new_using_function(grid->columns, grid->rows, step_cost, &open, (float)M_SQRT2);
    for (size_t i = 0; i < TRIPS; i++) {
        nav_cell from = nav_cell_at(map.trips.items[i].from);
        nav_cell to = nav_cell_at(map.trips.items[i].to);
        bool found = TCOD_path_compute(path, from.x, from.z, to.x, to.z);
        *LIST_ADD(&made->answers) = found ? libtcod_length(path, from) : NO_ROUTE;
    }
    made->seconds = bench_seconds() - start;
}

static void measure(bench *session, const ground *grounds, size_t count)
{
    enum { LIBTCOD, ASTAR, JPS };
    double astar = 1, jps = 1;
    for (const ground *on = grounds; on < grounds + count; on++) {
        entrant field[] = {[LIBTCOD] = {"libtcod", run_libtcod, .course = on},
                           [ASTAR] = {"astar", run_astar, .course = on},
                           [JPS] = {"jps", run_jps, .course = on}};
        race(field, COUNT_OF(field), ROUNDS);
        race_require_agreement(on->name, &field[ASTAR], &field[LIBTCOD], LENGTH_TOLERANCE);
        race_require_agreement(on->name, &field[JPS], &field[LIBTCOD], LENGTH_TOLERANCE);
        for (size_t i = 0; i < COUNT_OF(field); i++)
            race_report(session, on->name, &field[i], TRIPS, "a query");
        bench_report(session, (figure){on->name, "jps", "times as quick as astar",
                                       .value = race_lead(&field[JPS], &field[ASTAR])});
        astar *= pow(race_lead(&field[ASTAR], &field[LIBTCOD]), -1.0 / (double)count);
        jps *= pow(race_lead(&field[JPS], &field[LIBTCOD]), -1.0 / (double)count);
        race_free(field, COUNT_OF(field));
    }
    const char *unit = "of libtcod's time";
    bench_report(session, (figure){"geometric mean", "astar", unit, .value = astar});
    bench_report(session, (figure){"geometric mean", "jps", unit, .value = jps});
}

void bench_grids(bench *session)
{
    static const ground generated[] = {
        {"gravel", .rock_side = 2}, {"rocks", .rock_side = 16}, {"boulders", .rock_side = 64}};
    static const char *const names[] = {"16room_000",   "AR0011SR",      "Aftershock",
                                        "Berlin_0_256", "TheFrozenSea",  "brc202d",
                                        "maze512-8-0",  "random512-20-0"};
    char *folder = bench_data_path(session, "maps");
    if (!folder) {
        measure(session, generated, COUNT_OF(generated));
        return;
    }
    ground published[COUNT_OF(names)];
    for (size_t i = 0; i < COUNT_OF(names); i++)
        published[i] = (ground){names[i], .path = text_format("%s/%s.map", folder, names[i])};
    measure(session, published, COUNT_OF(names));
    for (size_t i = 0; i < COUNT_OF(names); i++)
        free(published[i].path);
    free(folder);
}
