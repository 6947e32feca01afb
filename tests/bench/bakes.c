/* The bake of a level, from bare triangles, against Recast. The queries in levels.c compare what
 * each makes. */
#include "tests/bench/level_maps.h"
#include "tests/bench/race.h"
#include "tests/bench/recast/recast.h"

#include <stdlib.h>

enum { ROUNDS = 5 };

static void bake_ours(const level *on, nav_body_shape shape, lap *made)
{
    nav_surfaces_def surfaces = *nav_world_surfaces(level_open(on).world);
    surfaces.profile.shape = shape;
    double start = bench_seconds();
    nav_graph_def def = nav_graph_defaults(must(nav_world_create_surfaces(&surfaces)));
    must(nav_graph_create(&def));
    made->seconds = bench_seconds() - start;
}

static void bake_box(const void *course, lap *made)
{
    bake_ours(course, NAV_BODY_BOX, made);
}

static void bake_capsule(const void *course, lap *made)
{
    bake_ours(course, NAV_BODY_CAPSULE, made);
}

static void bake_recast(const level *on, recast_regions regions, lap *made)
{
    bench_map map = level_open(on);
    double start = bench_seconds();
    recast_bake(map.world, regions);
    made->seconds = bench_seconds() - start;
}

static void bake_monotone(const void *course, lap *made)
{
    bake_recast(course, RECAST_MONOTONE, made);
}

static void bake_watershed(const void *course, lap *made)
{
    bake_recast(course, RECAST_WATERSHED, made);
}

static void measure_bakes(bench *session, const level *on)
{
    enum { BOX, CAPSULE, MONOTONE, WATERSHED };
    entrant field[] = {[BOX] = {"box", bake_box, .course = on},
                       [CAPSULE] = {"capsule", bake_capsule, .course = on},
                       [MONOTONE] = {"monotone Recast", bake_monotone, .course = on},
                       [WATERSHED] = {"watershed Recast", bake_watershed, .course = on}};
    race(field, COUNT_OF(field), ROUNDS);
    for (size_t i = 0; i < COUNT_OF(field); i++)
        race_report(session, on->name, &field[i], 1, "a bake");
    for (int peer = MONOTONE; peer <= WATERSHED; peer++) {
        char *unit = text_format("of %s's time", field[peer].name);
        for (int ours = BOX; ours <= CAPSULE; ours++)
            bench_report(session, (figure){on->name, field[ours].name, unit,
                                           .value = race_lead(&field[peer], &field[ours])});
        free(unit);
    }
    race_free(field, COUNT_OF(field));
}

void bench_bakes(bench *session)
{
    levels_measure(session, measure_bakes);
}
