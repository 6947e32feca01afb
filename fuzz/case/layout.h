/* How a case is drawn out into a large world, from a few bytes.
 *
 * A large world has a copy of the case in each corner, or at each end if it is a corridor, and its
 * plan fills the room between them. Cells here count from its lowest corner, before it is turned.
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

/* The lowest cell of the copy that a spot is taken to be in: the one on the spot's own side. */
nav_cell layout_corner(const subject *of, const fuzz_case *source, spot at);

/* The materials, on any kind of world, with `margin` cells of air round them. */
block_box layout_build(const subject *of, const fuzz_case *source, int32_t margin);

/* Makes the case a large one now and then, and otherwise a small one. */
void layout_draw_plan(const subject *of, nav_random *random, fuzz_case *changed);

#endif
