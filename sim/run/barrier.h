/* What keeps a body from going on from one place toward another. It is read from the true world, so
 * it says why a planner may have no route, and not that there is none. */
#ifndef SIM_RUN_BARRIER_H
#define SIM_RUN_BARRIER_H

#include "sim/run/label.h"

typedef enum {
    BARRIER_NONE,  /* the body could walk straight there */
    BARRIER_SHAPE, /* `hit` is in the way */
    BARRIER_LEDGE, /* `hit` has ground on top of it, `size` above the feet */
    BARRIER_DROP,  /* the ground falls away by `size` */
    BARRIER_GAP,   /* there is no ground for a length of `size` */
    BARRIER_SLOPE, /* `hit` is too steep to stand on */
    BARRIER_HARM,  /* `hit` would harm the body */
    BARRIER_HEIGHT /* the place is `size` straight overhead, with nothing between */
} barrier_kind;

typedef struct {
    barrier_kind kind;
    nav_hit hit;
    nav_vec3 at; /* the feet, as the body comes to it */
    double size;
} barrier;

/* The first on the straight way, for a body that can stand at `from`. It walks, up and down
 * steps and slopes, and never jumps. A shape is a ledge only if its top leads up toward `to`. */
barrier barrier_between(const nav_world *world, const nav_body_def *body, nav_vec3 from,
                        nav_vec3 to);

/* A clause: "crate at 15,0.5,8 is in the way", "the stone at 4,2,4 makes a ledge 2 high". */
label barrier_label(const nav_world *world, barrier found);

#endif
