/* How long it takes to reach any tick of a replay of 100 agents, in a world being edited. */
#include "tests/bench/bench.h"

#include "replay/format/player.h"

#include <math.h>

enum { AGENTS = 100, EDITS = 200, SEEKS = 200, FRAMES_A_SECOND = 30 };

/* Small blocks of glass all over the top of the world, at even intervals. */
static void add_edits(crowd *walkers)
{
    const nav_box bounds = nav_world_bounds(walkers->sim->world);
    nav_random random = {1};
    for (int i = 0; i < EDITS; i++) {
        nav_vec3 at = walkers->source.agents.items[nav_random_below(&random, AGENTS)].at;
        nav_cell from = nav_cell_at((nav_vec3){at.x, bounds.max.y + 4, at.z});
        scenario_event *event = scenario_add_event(&walkers->source, SCENARIO_EVENT_FILL,
                                                   walkers->source.max_time * i / EDITS);
        scenario_add_fill(&event->fills, from, (nav_cell){from.x + 3, from.y, from.z + 3},
                          i % 2 ? "glass" : "air");
    }
}

/* Each seek has a cold cache, and goes on from the world of the one before. */
static void measure_seeks(bench *session, const char *subject, const replay *recording)
{
    player *worlds = player_create(recording);
    player_world(worlds, 0);
    nav_random random = {2};
    double total = 0;
    double longest = 0;
    for (int i = 0; i < SEEKS; i++) {
        const uint32_t tick = nav_random_below(&random, recording->last_tick + 1);
        const double start = bench_seconds();
        player *frames = player_create(recording);
        player_frame(frames, tick);
        player_world(worlds, tick);
        player_destroy(frames);
        const double seconds = bench_seconds() - start;
        total += seconds;
        longest = fmax(longest, seconds);
    }
    player_destroy(worlds);
    bench_report(session, (figure){subject, "mean seek", "ms", .value = total / SEEKS * 1e3});
    bench_report(session, (figure){subject, "longest seek", "ms", longest * 1e3,
                                   .at_most = 1e3 / FRAMES_A_SECOND});
}

static void measure(bench *session, const char *subject, const char *world)
{
    crowd walkers;
    if (!crowd_open(session, world, AGENTS, &walkers))
        return;
    walkers.source.max_time = 30;
    add_edits(&walkers);
    const char *path = bench_scratch_path(session);
    crowd_run(&walkers, path);
    crowd_close(&walkers);

    problem why;
    const double start = bench_seconds();
    replay *recording = replay_open(path, &why);
    bench_require(recording != NULL, &why);
    bench_report(session,
                 (figure){subject, "opening", "ms", .value = (bench_seconds() - start) * 1e3});
    measure_seeks(session, subject, recording);
    replay_close(recording);
}

void bench_seeking(bench *session)
{
    measure(session, "town", NULL);
    measure(session, "forest", "worlds/forest-1.19.4");
}
