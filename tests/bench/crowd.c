#include "tests/bench/bench.h"

#include "sim/scenario/override.h"
#include "sim/soak/trips.h"

#include <stdio.h>
#include <stdlib.h>

/* Walls, slabs and steps, scattered over a square. */
static scenario build_town(void)
{
    enum { SIDE = 128, PIECES = 700 };
    static const char *const blocks[] = {"stone", "oak_slab", "oak_planks", "oak_fence"};
    scenario town = scenario_defaults(NAV_WORLD_BLOCKS);
    scenario_add_fill(&town.world.fills, (nav_cell){0}, (nav_cell){SIDE, 0, SIDE}, "stone");
    nav_random random = {1};
    for (size_t i = 0; i < PIECES; i++) {
        nav_cell from = {.y = 1};
        from.x = (int32_t)nav_random_below(&random, SIDE - 4);
        from.z = (int32_t)nav_random_below(&random, SIDE - 4);
        nav_cell to = from;
        to.x += (int32_t)nav_random_below(&random, 4);
        to.z += (int32_t)nav_random_below(&random, 4);
        to.y += i % COUNT_OF(blocks) == 0 ? 2 : 0;
        scenario_add_fill(&town.world.fills, from, to, blocks[i % COUNT_OF(blocks)]);
    }
    return town;
}

/* Each walks out and back twice, so that the crowd is on the move for most of the run. */
static void add_agents(crowd *walkers, uint32_t count)
{
    enum { SEED = 1, LEGS = 4 };
    problem why;
    traveller who = {.sim = walkers->sim,
                     .body = scenario_body_to_nav(&walkers->source, (scenario_body){0})};
    who.graph = simulator_graph(who.sim, who.body, NULL, &why);
    bench_require(who.graph != NULL, &why);
    for (uint32_t i = 0; i < count; i++) {
        trip chosen;
        bench_require(trip_choose(&who, SEED, i, &chosen) || FAIL(&why, "there is nowhere to go"),
                      &why);
        char id[16];
        snprintf(id, sizeof id, "a%u", i);
        scenario_agent *agent = scenario_add_agent(&walkers->source, id, chosen.from);
        agent->avoid_agents = false;
        for (int leg = 0; leg < LEGS; leg++)
            scenario_add_goal(agent, SCENARIO_GOAL_TO)->to = leg % 2 ? chosen.from : chosen.to;
    }
}

bool crowd_open(const bench *session, const char *world, uint32_t agent_count, crowd *opened)
{
    problem why;
    if (world) {
        char *path = bench_data_path(session, world);
        if (!path)
            return false;
        bench_require(scenario_open(path, NULL, &opened->source, &why), &why);
        free(path);
    } else {
        opened->source = build_town();
    }
    opened->sim = simulator_create();
    bench_require(simulator_load(opened->sim, &opened->source, &why), &why);
    add_agents(opened, agent_count);
    return true;
}

void crowd_close(crowd *opened)
{
    simulator_destroy(opened->sim);
    scenario_free(&opened->source);
}

double crowd_run(crowd *walkers, const char *replay_path)
{
    problem why;
    simulator_destroy(walkers->sim);
    walkers->sim = simulator_create();
    bench_require(simulator_load(walkers->sim, &walkers->source, &why), &why);
    run_result result;
    const double start = bench_seconds();
    bench_require(run_scenario(walkers->sim, &walkers->source,
                               (run_options){.replay_path = replay_path}, &result, &why),
                  &why);
    const double seconds = bench_seconds() - start;
    run_result_free(&result);
    return seconds;
}
