/* On strategy maps among moving threats: what it costs to ask whether a route exists, and to find
 * one by areas, as shares of what A* takes for the same trips. Each answer is a route's length, or
 * -1; of the existence check, 0 or -1. */
#include "tests/bench/maps.h"
#include "tests/bench/race.h"

#include <stdlib.h>

enum { TRIPS = 200, THREATS = 50, ROCKY_SIDE = 512, BOULDER_SIDE = 64 };

typedef enum { BY_ASTAR, BY_AREAS, BY_EXISTENCE, PREPARING } approach;

typedef struct {
    const char *path; /* NULL for a generated map */
    size_t threat_count;
    approach how;
} orders;

typedef struct {
    bench_map map;
    nav_graph *graph;
    nav_search *search;
    nav_threat threats[THREATS];
    nav_vec3 places[THREATS];
    nav_random random;
} campaign;

static nav_vec3 any_open_place(campaign *self)
{
    const nav_grid_def *grid = nav_world_grid(self->map.world);
    uint32_t columns = (uint32_t)grid->columns, cell;
    do
        cell = nav_random_below(&self->random, columns * (uint32_t)grid->rows);
    while (grid->costs[grid->cells[cell]] == 0);
    uint32_t row = cell / columns;
    return (nav_vec3){cell % columns + 0.5, 0, row + 0.5};
}

static void add_threats(campaign *self, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        nav_threat_def def = nav_threat_defaults();
        def.position = self->places[i] = any_open_place(self);
        def.radius = 6 + nav_random_below(&self->random, 11);
        if (nav_threat_add(self->map.world, &def, &self->threats[i]) != NAV_OK)
            out_of_memory();
    }
}

static void move_threats(campaign *self, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        self->places[i].x += 4 * nav_random_unit(&self->random) - 2;
        self->places[i].z += 4 * nav_random_unit(&self->random) - 2;
        nav_threat_move(self->map.world, self->threats[i], self->places[i]);
    }
}

static double answer(campaign *self, approach how, const query *trip)
{
    if (how == BY_EXISTENCE) {
        nav_search_def def = nav_search_defaults();
        def.from = trip->from;
        def.targets = &trip->to;
        def.target_count = 1;
        return nav_search_exists(self->search, self->graph, &def) == NAV_SEARCH_FOUND ? 0 : -1;
    }
    nav_algorithm algorithm = how == BY_ASTAR ? NAV_ALGORITHM_ASTAR : NAV_ALGORITHM_AREAS;
    nav_search_result found = plan_trip(self->search, self->graph, algorithm, trip, NULL);
    return found.status == NAV_SEARCH_FOUND ? nav_path_length(found.path) : -1;
}

/* A first round of the trips, with no threats, does the precomputation. */
static void run_orders(const void *course, lap *made)
{
    const orders *given = course;
    campaign self = {given->path ? map_load(given->path, TRIPS)
                                 : map_of_rocks(ROCKY_SIDE, BOULDER_SIDE, TRIPS),
                     .random = {1}};
    nav_graph_def def = nav_graph_defaults(self.map.world);
    self.graph = must(nav_graph_create(&def));
    self.search = must(nav_search_create(NULL));
    double start = bench_seconds();
    for (size_t i = 0; given->how != BY_ASTAR && i < TRIPS; i++)
        answer(&self, given->how, &self.map.trips.items[i]);
    double first_round = bench_seconds() - start;

    add_threats(&self, given->threat_count);
    start = bench_seconds();
    for (size_t i = 0; i < TRIPS; i++) {
        move_threats(&self, given->threat_count);
        *LIST_ADD(&made->answers) = answer(&self, given->how, &self.map.trips.items[i]);
    }
    made->seconds = bench_seconds() - start;
    if (given->how == PREPARING)
        made->seconds = first_round - made->seconds;
}

/* Ends the benchmark unless they find routes for the same trips. */
static double excess_length(const char *subject, const entrant *ours, const entrant *best)
{
    double excess = 0, found = 0;
    for (size_t i = 0; i < TRIPS; i++) {
        double length = ours->best.answers.items[i], least = best->best.answers.items[i];
        problem why;
        bench_require((length < 0) == (least < 0) ||
                          FAIL(&why, "on %s, %s and %s differ on trip %zu", subject, ours->name,
                               best->name, i + 1),
                      &why);
        excess += least > 0 ? length / least - 1 : 0;
        found += least > 0;
    }
    return excess / found;
}

static void measure(bench *session, const char *name, const char *path, size_t threat_count)
{
    entrant field[] = {
        [BY_ASTAR] = {"astar", run_orders, .course = &(orders){path, threat_count, BY_ASTAR}},
        [BY_AREAS] = {"areas", run_orders, .course = &(orders){path, threat_count, BY_AREAS}},
        [BY_EXISTENCE] = {"existence check", run_orders,
                          .course = &(orders){path, threat_count, BY_EXISTENCE}},
        [PREPARING] = {"preparing areas", run_orders, .course = &(orders){path, 0, PREPARING}}};
    size_t count = threat_count ? PREPARING : COUNT_OF(field);
    char *subject = text_format("%s, %s", name, threat_count ? "threats" : "calm");
    race(field, count, 1);
    for (size_t i = 0; i < count; i++)
        race_report(session, subject, &field[i], i == PREPARING ? 1 : TRIPS,
                    i == PREPARING ? "once" : "a trip");

    const entrant *astar = &field[BY_ASTAR], *areas = &field[BY_AREAS],
                  *exists = &field[BY_EXISTENCE];
    excess_length(subject, exists, astar);
    bench_report(session, (figure){subject, "areas", "% longer than astar's",
                                   100 * excess_length(subject, areas, astar), .at_most = 3});
    bench_report(session, (figure){subject, "areas", "% of astar's time",
                                   .value = 100 / race_lead(areas, astar)});
    bench_report(session, (figure){subject, "existence check", "% of astar's time",
                                   .value = 100 / race_lead(exists, astar)});
    race_free(field, count);
    free(subject);
}

void bench_strategy(bench *session)
{
    static const char *const names[] = {"Aftershock", "TheFrozenSea"};
    char *folder = bench_data_path(session, "maps");
    for (size_t i = 0; i < (folder ? COUNT_OF(names) : 1); i++) {
        char *path = folder ? text_format("%s/%s.map", folder, names[i]) : NULL;
        measure(session, folder ? names[i] : "boulders", path, 0);
        measure(session, folder ? names[i] : "boulders", path, THREATS);
        free(path);
    }
    free(folder);
}
