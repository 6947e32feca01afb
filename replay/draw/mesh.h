/* The faces of one section that can be seen from anywhere. */
#ifndef REPLAY_DRAW_MESH_H
#define REPLAY_DRAW_MESH_H

#include "replay/base/memory.h"
#include "replay/draw/cut.h"
#include "replay/draw/look.h"

enum { MESH_STEPS = 512 }; /* to a unit of length */

typedef struct {
    int16_t x, y, z;
} mesh_vector;

/* A parallelogram, from the section's origin. */
typedef struct {
    color color; /* lit already */
    mesh_vector origin, u, v;
    uint8_t pattern, shade;
    uint8_t repeats; /* it stands for this many more like it, in a row along `u` */
} section_face;

typedef LIST(section_face) face_list;

/* Empty when zeroed. Faces are kept by side, so that half of them are passed over at once. */
typedef struct {
    face_list solid[SIDE_COUNT], water[SIDE_COUNT];
    face_list sheets; /* seen from both sides */
    size_t face_count;
    nav_box bounds; /* of its faces, in the world */
} section_mesh;

/* Replaces the mesh. `looks` has one for each block of the world's palette. */
void mesh_build(section_mesh *mesh, const nav_world *world, const block_look *looks,
                nav_cell origin, const world_cut *cut);
void mesh_free(section_mesh *mesh);

#endif
