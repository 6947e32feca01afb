/* Small surface worlds, and trips in them, through nav.h alone. A fault here fails the test. */
#ifndef TESTS_SUPPORT_LEVELS_H
#define TESTS_SUPPORT_LEVELS_H

#include "nav/nav.h"

/* On layer 1. A ramp climbs along x. */
#define SLAB(x0, y0, z0, x1, y1, z1) RAMP(x0, y0, z0, x1, y1, z1, 0)
#define RAMP(x0, y0, z0, x1, y1, z1, rise)                                                         \
    {                                                                                              \
        {{x0, y0, z0}, {x1, y1, z1}}, rise, .layer = 1                                             \
    }

/* The default definition with these colliders, which last as long as the enclosing block. */
#define LEVEL_DEF(...)                                                                             \
    level_def((const nav_collider[]){__VA_ARGS__},                                                 \
              sizeof((const nav_collider[]){__VA_ARGS__}) / sizeof(nav_collider))
#define LEVEL(...) level_create(LEVEL_DEF(__VA_ARGS__))

nav_surfaces_def level_def(const nav_collider *colliders, size_t count);

/* Baked. */
nav_world *level_create(nav_surfaces_def def);

/* A floor of 6 by 6 with boxes, ramps and triangles strewn on it, under some profile. On even seeds
 * all lengths are round, so that things touch exactly. */
nav_world *level_random(uint64_t seed);

/* One agent in a crowd of its own. */
typedef struct {
    nav_world *world; /* borrowed */
    nav_graph *graph;
    nav_crowd *crowd;
    nav_body_def def;
    nav_agent agent;
    nav_body body;
    nav_agent_state state;
    char activities[128]; /* the names of those begun, each followed by a space */
} level_trip;

level_trip level_trip_begin(nav_graph_def def, nav_vec3 from, nav_vec3 to, double distance);

/* Until its status is final, or for `ticks`. The body must never be inside anything. */
void level_trip_play(level_trip *trip, int ticks);
void level_trip_end(level_trip *trip);

#endif
