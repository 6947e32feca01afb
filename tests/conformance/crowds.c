/* Sends crowds across the Moving AI benchmark maps and the dungeon level.
 * Usage: crowds DATA [FOLDER], where the second keeps the scenarios. */
#include "sim/import/query_table.h"
#include "sim/run/run.h"
#include "sim/scenario/override.h"
#include "tests/support/save.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#define GRID_SPEED 4.0
#define NEAR_GOAL 0.501
#define APART 1.5

enum { DUNGEON_AGENTS = 200 };

static const char *data, *keep_in;

static void require(bool ok, const problem *why)
{
    if (!ok) {
        fprintf(stderr, "crowds: %s\n", why->text);
        exit(2);
    }
}

typedef struct {
    size_t home;  /* arrived, and at their goals when the run ended */
    double steps; /* the sum of the last arrival times, each rounded up to a whole cell's time */
    bool sound;   /* no invariant failed */
} outcome;

static outcome play(simulator *sim, const scenario *source, const char *name)
{
    problem why;
    run_result result;
    char *path =
        keep_in ? text_format("%s/%s-%zu.json", keep_in, name, source->agents.count) : NULL;
    require((!path || scenario_save(source, path, &why)) &&
                run_scenario(sim, source, (run_options){0}, &result, &why),
            &why);
    free(path);
    outcome seen = {.sound = true};
    for (size_t i = 0; i < result.agents.count; i++) {
        const agent_result *who = &result.agents.items[i];
        nav_vec3 goal = source->agents.items[i].goals.items[0].to;
        seen.home +=
            who->status == NAV_STATUS_ARRIVED && nav_distance(who->position, goal) <= NEAR_GOAL;
        seen.steps += ceil(who->time * GRID_SPEED - 1e-9);
    }
    for (size_t i = 0; i < result.failures.count; i++) {
        const run_failure *failure = &result.failures.items[i];
        if (failure->kind == FAILURE_OVERLAP || failure->kind == FAILURE_INSIDE_SOLID ||
            failure->kind == FAILURE_BUDGET) {
            printf("      %s\n", failure->message);
            seen.sound = false;
        }
    }
    run_result_free(&result);
    return seen;
}

static scenario_agent *add_traveller(scenario *source, nav_vec3 from, nav_vec3 to)
{
    char *id = text_format("agent-%zu", source->agents.count);
    scenario_agent *who = scenario_add_agent(source, id, from);
    free(id);
    scenario_add_goal(who, SCENARIO_GOAL_TO)->to = to;
    return who;
}

/* Routes are not smoothed, so that agents keep to the four-way moves that LaCAM has. */
static bool crowd_crosses(const char *name, size_t count, double lacam, double limit)
{
    char *map = text_format("%s/maps/crowds/%s.map", data, name);
    char *table = text_format("%s/maps/crowds/%s-random-1.scen", data, name);
    scenario source;
    query_table trips;
    problem why;
    require(scenario_open(map, NULL, &source, &why) && query_table_load(table, &trips, &why), &why);
    source.world.diagonals = NAV_DIAGONALS_NONE;
    source.max_time = 600;
    simulator *sim = simulator_create();
    require(simulator_load(sim, &source, &why), &why);
    scenario_body body = {.radius = 0.2};
    nav_graph *graph = simulator_graph(sim, scenario_body_to_nav(&source, body), NULL, &why);
    require(graph != NULL, &why);

    double lower_bound = 0;
    for (const query *trip = trips.items; trip < trips.items + count; trip++) {
        scenario_agent *who = add_traveller(&source, trip->from, trip->to);
        who->body = body;
        who->blocked_timeout = 0;
        who->model = scenario_model_create(SCENARIO_MODEL_FULL);
        who->model->rules.smoothing = NAV_SMOOTHING_NONE;
        lower_bound += nav_path_length(
            simulator_plan(sim, graph, NAV_ALGORITHM_ASTAR, trip->from, trip->to).path);
    }
    outcome seen = play(sim, &source, name);
    bool holds = seen.sound && seen.home == count && seen.steps / lower_bound <= limit;
    printf("%-5s %zu of %zu agents are home on %s, in %.2f of the lower bound (LaCAM: %.2f)\n",
           holds ? "ok" : "FAIL", seen.home, count, name, seen.steps / lower_bound, lacam);
    simulator_destroy(sim);
    scenario_free(&source);
    free(trips.items);
    free(map);
    free(table);
    return holds;
}

static uint32_t largest_island(const nav_bake *bake)
{
    size_t *sizes = allocate(bake->island_count, sizeof *sizes);
    uint32_t largest = 0;
    for (uint32_t i = 0; i < bake->point_count; i++) {
        uint32_t island = bake->points[i].island;
        largest = ++sizes[island] > sizes[largest] ? island : largest;
    }
    free(sizes);
    return largest;
}

/* Points of the largest island, at which bodies of this width would not overlap. */
static void scatter(const nav_bake *bake, double width, nav_random *random, nav_vec3 *points)
{
    uint32_t island = largest_island(bake);
    for (size_t count = 0; count < DUNGEON_AGENTS;) {
        const nav_bake_point *point = &bake->points[nav_random_below(random, bake->point_count)];
        nav_vec3 at = points[count] = point->position;
        bool has_room = point->island == island;
        for (size_t i = 0; has_room && i < count; i++)
            has_room = nav_distance(at, points[i]) >= APART &&
                       fmax(fabs(at.x - points[i].x), fabs(at.z - points[i].z)) >= width;
        count += has_room;
    }
}

static bool crowd_fills_dungeon(uint64_t seed)
{
    char *path = text_format("%s/meshes/dungeon.json", data);
    scenario source;
    problem why;
    simulator *sim = simulator_create();
    require(scenario_open(path, NULL, &source, &why) && simulator_load(sim, &source, &why), &why);
    const nav_world *world = sim->world;
    double width = 2 * nav_world_surfaces(world)->profile.radius;
    nav_vec3 starts[DUNGEON_AGENTS], goals[DUNGEON_AGENTS];
    nav_random random = {seed};
    scatter(nav_world_baked(world), width, &random, starts);
    scatter(nav_world_baked(world), 0, &random, goals);
    for (size_t i = 0; i < DUNGEON_AGENTS; i++)
        add_traveller(&source, starts[i], goals[i])->body.speed = 3.5;
    source.max_time = 300;

    char *name = text_format("dungeon-%d", (int)seed);
    outcome seen = play(sim, &source, name);
    bool holds = seen.sound && seen.home == DUNGEON_AGENTS;
    printf("%-5s %zu of %d agents are home in the dungeon (seed %d), after %.0f s on average\n",
           holds ? "ok" : "FAIL", seen.home, DUNGEON_AGENTS, (int)seed,
           seen.steps / GRID_SPEED / DUNGEON_AGENTS);
    simulator_destroy(sim);
    scenario_free(&source);
    free(name);
    free(path);
    return holds;
}

int main(int argc, char **argv)
{
    /* LaCAM's first solutions for the same rows, over the same bound; and the most that 400 of ours
     * may take. */
    static const struct {
        const char *name;
        double of_100, of_400, limit;
    } maps[] = {{"random-32-32-20", 1.44, 3.18, 2.89},
                {"room-64-64-8", 1.21, 2.55, 2.18},
                {"warehouse-10-20-10-2-1", 1.31, 1.86, 1.64},
                {"den520d", 1.02, 1.17, 1.12}};
    if (argc < 2 || argc > 3) {
        fputs("usage: make conformance DATA=FOLDER\n", stderr);
        return 2;
    }
    data = argv[1];
    keep_in = argc == 3 ? argv[2] : NULL;
    bool holds = true;
    for (size_t i = 0; i < COUNT_OF(maps); i++) {
        holds &= crowd_crosses(maps[i].name, 100, maps[i].of_100, maps[i].of_100 + 0.01);
        holds &= crowd_crosses(maps[i].name, 400, maps[i].of_400, maps[i].limit);
    }
    return crowd_fills_dungeon(1) && holds ? 0 : 1;
}
