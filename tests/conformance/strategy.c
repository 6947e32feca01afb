/* Holds `areas` to the published lengths of the Moving AI maps, and marches an army of mixed sizes
 * across TheFrozenSea among moving threats. Usage: strategy DATA [ARMY.json], where the second
 * keeps that scenario. */
#include "sim/import/query_table.h"
#include "sim/run/run.h"
#include "sim/scenario/override.h"
#include "tests/support/save.h"

#include <stdio.h>
#include <stdlib.h>

#define MOST_MEAN_EXCESS 0.03
#define MOST_THREATENED_SHARE 0.01 /* of the time that the army is on the march */

enum { ROWS_PER_MAP = 200, UNITS = 200, THREATS = 50, SHORTEST_MARCH = 600 };

typedef struct {
    scenario source;
    simulator *sim;
    query_table trips;
} field;

static void require(bool ok, const problem *why)
{
    if (!ok) {
        fprintf(stderr, "strategy: %s\n", why->text);
        exit(2);
    }
}

static field field_open(const char *data, const char *name)
{
    field self = {.sim = simulator_create()};
    char *map = text_format("%s/maps/%s.map", data, name), *table = text_format("%s.scen", map);
    problem why;
    require(scenario_open(map, NULL, &self.source, &why) &&
                simulator_load(self.sim, &self.source, &why) &&
                query_table_load(table, &self.trips, &why),
            &why);
    free(map);
    free(table);
    return self;
}

static void field_close(field *self)
{
    simulator_destroy(self->sim);
    scenario_free(&self->source);
    free(self->trips.items);
}

static nav_graph *graph_for(field *self, scenario_body body)
{
    problem why;
    nav_graph *graph =
        simulator_graph(self->sim, scenario_body_to_nav(&self->source, body), NULL, &why);
    require(graph != NULL, &why);
    return graph;
}

static bool areas_hold(const char *data, const char *name)
{
    field self = field_open(data, name);
    nav_graph *graph = graph_for(&self, (scenario_body){0});
    size_t wrong = 0, measured = 0;
    double excess = 0;
    for (size_t i = 0; i < ROWS_PER_MAP; i++) {
        const query *trip = &self.trips.items[i * self.trips.count / ROWS_PER_MAP];
        nav_search_result plan =
            simulator_plan(self.sim, graph, NAV_ALGORITHM_AREAS, trip->from, trip->to);
        bool found = plan.status == NAV_SEARCH_FOUND;
        wrong += found != (!trip->has_reachable || trip->reachable);
        if (found && trip->has_length && trip->length > 0) {
            excess += nav_path_length(plan.path) / trip->length - 1;
            measured++;
        }
    }
    excess /= (double)measured;
    bool holds = wrong == 0 && excess <= MOST_MEAN_EXCESS;
    printf("%-5s areas on %s: %zu of %d answers wrong, routes %.2f%% over the optimum\n",
           holds ? "ok" : "FAIL", name, wrong, ROWS_PER_MAP, 100 * excess);
    field_close(&self);
    return holds;
}

static const query *any_trip(const field *self, nav_random *random)
{
    return &self->trips.items[nav_random_below(random, (uint32_t)self->trips.count)];
}

/* By plain A*, so that the army's own algorithm has no say in which trips it is given. */
static bool suits(field *self, scenario_body body, const query *trip)
{
    nav_body_def def = scenario_body_to_nav(&self->source, body);
    const nav_world *world = self->sim->world;
    return trip->length >= SHORTEST_MARCH && !nav_body_overlap(world, &def, trip->from).kind &&
           !nav_body_overlap(world, &def, trip->to).kind &&
           simulator_plan(self->sim, graph_for(self, body), NAV_ALGORITHM_ASTAR, trip->from,
                          trip->to)
                   .status == NAV_SEARCH_FOUND;
}

static void muster(field *self, nav_random *random)
{
    static const scenario_body bodies[] = {{.radius = 0.4, .speed = 12},
                                           {.radius = 0.9, .speed = 10},
                                           {.radius = 1.4, .speed = 8},
                                           {.radius = 1.9, .radius_z = 0.9, .speed = 8},
                                           {.radius = 0.9, .speed = 14, .flying = true}};
    while (self->source.agents.count < UNITS) {
        scenario_body body = bodies[self->source.agents.count % COUNT_OF(bodies)];
        const query *trip = any_trip(self, random);
        if (!suits(self, body, trip))
            continue;
        char *id = text_format("unit-%zu", self->source.agents.count);
        scenario_agent *unit = scenario_add_agent(&self->source, id, trip->from);
        free(id);
        unit->body = body;
        unit->algorithm = NAV_ALGORITHM_AREAS;
        unit->avoid_agents = false;
        unit->blocked_timeout = 30;
        scenario_add_goal(unit, SCENARIO_GOAL_TO)->to = trip->to;
    }
}

static void post_patrols(field *self, nav_random *random)
{
    for (size_t i = 0; i < THREATS; i++) {
        const query *beat = any_trip(self, random);
        while (beat->length < SHORTEST_MARCH)
            beat = any_trip(self, random);
        char *id = text_format("patrol-%zu", i);
        scenario_threat *patrol = scenario_add_threat(&self->source, id, beat->from);
        free(id);
        patrol->radius = 6 + nav_random_below(random, 11);
        patrol->speed = 2 + nav_random_below(random, 4);
        patrol->against = (scenario_against)(i % (SCENARIO_AGAINST_AIR + 1));
        patrol->memory = 3;
        patrol->loop = true;
        *LIST_ADD(&patrol->path) = beat->to;
    }
}

static bool army_crosses(const char *data, const char *keep)
{
    field self = field_open(data, "TheFrozenSea");
    nav_random random = {1};
    muster(&self, &random);
    post_patrols(&self, &random);
    self.source.max_time = 400;
    self.source.budget = 200000;
    problem why;
    run_result result;
    require((!keep || scenario_save(&self.source, keep, &why)) &&
                run_scenario(self.sim, &self.source, (run_options){0}, &result, &why),
            &why);
    size_t arrived = 0;
    double marched = 0, threatened = 0;
    for (size_t i = 0; i < result.agents.count; i++) {
        arrived += result.agents.items[i].status == NAV_STATUS_ARRIVED;
        marched += result.agents.items[i].time;
        threatened += result.agents.items[i].under_threat;
    }
    for (size_t i = 0; i < result.failures.count; i++)
        printf("      %s\n", result.failures.items[i].message);
    bool holds = result.failures.count == 0 && threatened <= MOST_THREATENED_SHARE * marched;
    printf("%-5s %zu of %d units crossed TheFrozenSea among %d threats, under them for %.2f%% of "
           "the time\n",
           holds ? "ok" : "FAIL", arrived, UNITS, THREATS, 100 * threatened / marched);
    run_result_free(&result);
    field_close(&self);
    return holds;
}

int main(int argc, char **argv)
{
    static const char *const maps[] = {"16room_000",   "AR0011SR",     "Aftershock",
                                       "Berlin_0_256", "TheFrozenSea", "brc202d",
                                       "brc997d",      "maze512-8-0",  "random512-20-0"};
    if (argc < 2 || argc > 3) {
        fputs("usage: make conformance DATA=FOLDER\n", stderr);
        return 2;
    }
    bool holds = true;
    for (size_t i = 0; i < COUNT_OF(maps); i++)
        holds &= areas_hold(argv[1], maps[i]);
    return army_crosses(argv[1], argc == 3 ? argv[2] : NULL) && holds ? 0 : 1;
}
