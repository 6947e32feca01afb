/* A case made real: its world in a simulator, with a body and a trip in it. */
#ifndef FUZZ_CASE_SCENE_H
#define FUZZ_CASE_SCENE_H

#include "fuzz/case/subject.h"
#include "sim/blocks/orientation.h"
#include "sim/oracle/trial.h"

enum { SCENE_THREAT_LIMIT = 3 };

/* It borrows everything, and is good until the simulator's world is replaced. */
typedef struct {
    const subject *subject;
    const fuzz_case *source;
    nav_cell size;    /* in cells, before it is turned */
    orientation turn; /* the layout's cells are turned, and then moved by `offset` */
    nav_cell offset;
    uint32_t scale; /* 1 for a small case; for a large one, how many times as long a trip may be */
    scenario_body body;
    trial trial;
    nav_vec3 from, to;                           /* in a large case, at opposite ends */
    scenario_threat threats[SCENE_THREAT_LIMIT]; /* on a grid; `trial` lists those in use */
    nav_vec3 threat_ends[SCENE_THREAT_LIMIT];
} scene;

typedef enum {
    SCENE_BUILT,
    SCENE_EMPTY, /* the body can stand nowhere, so there is nothing to ask */
    SCENE_FAILED /* a model cannot plan here, for the reason in `why` */
} scene_outcome;

scene_outcome scene_build(scene *self, simulator *sim, const subject *of, const fuzz_case *source,
                          problem *why);

/* In a large case, a voxel is in the copy at that corner which is on its own side. */
nav_cell scene_cell(const scene *self, voxel at);

/* A place to stand: in the voxel's column, or else in the next column that has one. */
nav_vec3 scene_place(const scene *self, voxel near);

/* The blocks as some edits have left them. Zeroed, it stands for none. */
typedef struct {
    block_box blocks;
} scene_edits;

/* Appends the fills that set a box of a grid or a block world to a material of the case, and then
 * settle the blocks. There may be none. They hold only if they are made after those of `so_far`,
 * and once. The scene's world is not touched. */
void scene_edit(const scene *self, scene_edits *so_far, nav_cell from, nav_cell to, material with,
                scenario_fills *fills);
void scene_edits_free(scene_edits *edits);

/* A scenario that stands alone: the world, and the subject's check from `from` to `to`. */
scenario scene_describe(const scene *self, nav_vec3 from, nav_vec3 to);

#endif
