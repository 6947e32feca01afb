/* A capsule goes in strides, which are short wherever a wall or an edge is near. */
#ifndef NAV_WORLD_CAPSULE_WALKER_H
#define NAV_WORLD_CAPSULE_WALKER_H

#include "nav/world/capsule_floor.h"

/* In radii. */
#define LONGEST_STRIDE 0.5
#define SHORTEST_STRIDE (1.0 / 16)

/* How far from its axis it looks, on the level. */
double capsule_reach(const surface_walker *who);

/* What is round a capsule. */
typedef struct {
    double stride;             /* that it may take next */
    nav_hit hit;               /* what it is deepest in, if anything */
    capsule_contact contact;   /* with that */
    const convex_shape *shape; /* if that is a part of the level */
} capsule_walls;

/* `came_by` is a straight way to `feet` that must be clear too, or zero. */
capsule_walls capsule_find_walls(const surface_walker *who, nav_vec3 feet, nav_vec3 came_by);

/* The most that the ground may rise or fall in a stride. */
double capsule_greatest_change(const surface_walker *who, double stride);

/* As walker_rest and walker_walk. */
walk_result capsule_rest(const surface_walker *who, nav_vec3 feet, double lift);
walk_result capsule_walk(const surface_walker *who, nav_vec3 feet, nav_vec3 travel);

#endif
