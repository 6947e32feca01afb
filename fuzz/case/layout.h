/* How a case is drawn out into a large world, from a few bytes.
 *
 * A large world has a copy of the case in each corner, or at each end if it is a corridor, and its
 * plan fills the room between them. A tall one has one of the case's layers many times over, which
 * makes cliffs of its ledges and wells of its pools. Cells here count from its lowest corner,
 * before it is turned.
 */
#ifndef FUZZ_CASE_LAYOUT_H
#define FUZZ_CASE_LAYOUT_H

#include "fuzz/case/subject.h"
#include "sim/blocks/box.h"

typedef enum {
    PLAN_NONE,
    PLAN_STRETCH, /* the case's last column and row go on and on */
    PLAN_TILES,   /* of the case */
    PLAN_FIELD,   /* from here on, they have ground and walls of their own */
    PLAN_POCKETS,
    PLAN_MAZE,
    PLAN_ROOMS,
    PLAN_TUNNEL,
    PLAN_COUNT
} layout_plan;

layout_plan layout_plan_of(const subject *of, const fuzz_case *source);
nav_cell layout_size(const subject *of, const fuzz_case *source);

/* The level at which one of the case's layers stands, or the first of its repeats. */
int32_t layout_level(const subject *of, const fuzz_case *source, int32_t layer);

/* The lowest cell of the copy that a voxel is taken to be in: the one on the voxel's own side. */
nav_cell layout_corner(const subject *of, const fuzz_case *source, voxel at);

/* The materials, on any kind of world, with `margin` cells of air round them. */
block_box layout_build(const subject *of, const fuzz_case *source, int32_t margin);

/* Makes the case a large or a tall one now and then, and otherwise a small one. */
void layout_draw_plan(const subject *of, nav_random *random, fuzz_case *changed);

/* Makes it larger, or draws it out if it is small. */
void layout_grow(nav_random *random, fuzz_case *changed);

/* Shrinks one that is too large to be tried many times over, but for a few of those times. */
void layout_limit(const subject *of, nav_random *random, fuzz_case *changed);

#endif
