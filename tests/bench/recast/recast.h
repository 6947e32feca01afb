/* Recast, Detour, its tile cache and its crowd, for C. Each takes a world of triangles and its
 * profile, and ends the benchmark if the library fails. A voxel is a spacing wide and 0.2 high. */
#ifndef TESTS_BENCH_RECAST_RECAST_H
#define TESTS_BENCH_RECAST_RECAST_H

#include "nav/nav.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct recast_mesh recast_mesh;
typedef struct recast_tiles recast_tiles;
typedef struct recast_crowd recast_crowd;

/* Monotone regions are the quickest to bake, and a watershed gives the best polygons. */
typedef enum { RECAST_MONOTONE, RECAST_WATERSHED } recast_regions;

recast_mesh *recast_bake(const nav_world *world, recast_regions regions);

/* Of the straight path between the polygons nearest to the ends; -1 if there is none. */
double recast_path_length(recast_mesh *mesh, nav_vec3 from, nav_vec3 to);

recast_tiles *recast_bake_tiles(const nav_world *world);

/* Each rebuilds the tiles that the obstacle touches. */
uint32_t recast_add_obstacle(recast_tiles *tiles, nav_box box);
void recast_remove_obstacle(recast_tiles *tiles, uint32_t obstacle);

/* Whether the mesh now has ground within a spacing of the place. */
bool recast_can_stand(const recast_tiles *tiles, nav_vec3 place);

/* Agents are numbered from 0, in the order in which they are added. */
recast_crowd *recast_crowd_create(recast_mesh *mesh, int capacity);
void recast_crowd_add(recast_crowd *crowd, nav_vec3 from, nav_vec3 to, double speed);
void recast_crowd_step(recast_crowd *crowd, double seconds);
nav_vec3 recast_crowd_position(recast_crowd *crowd, int agent);

#ifdef __cplusplus
}
#endif

#endif
