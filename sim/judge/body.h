/* The judge takes nobody's word. What this folder says of a body is read from that body and the
 * true world, and owes nothing to a model, a route or a status. This part steps the body. */
#ifndef SIM_JUDGE_BODY_H
#define SIM_JUDGE_BODY_H

#include "nav/nav.h"

/* Bounds are inclusive, and a length that passes one by no more than this is within it. */
#define JUDGE_ROUNDING 1e-6

typedef struct {
    nav_hit bump; /* what stopped it */
    nav_hit harm; /* what harms it where it now is */
} step_outcome;

/* Advances the body a tick, as nav_body_step does. */
step_outcome judge_step(nav_world *world, const nav_body_def *def, nav_solid self, nav_body *body,
                        nav_controls controls);

/* A body at or below this height has fallen out of the world. */
double judge_fall_line(const nav_world *world);

typedef struct {
    nav_body body; /* as it lands, is harmed or has fallen */
    nav_hit harm;
    bool falls_out;
} landing;

/* What becomes of a body if no key is pressed from now until something holds it. */
landing judge_landing(nav_world *world, const nav_body_def *def, nav_body body);

/* The solid that a body is inside, if any. */
nav_hit judge_inside(const nav_world *world, const nav_body_def *def, const nav_body *body);

/* Whether two bodies' boxes are in each other, and do not merely touch. */
bool judge_overlap(nav_box a, nav_box b);

/* The solid that holds a point, of those that the body meets. A point on its top is not in it. */
nav_hit judge_solid_at(const nav_world *world, const nav_body_def *def, nav_vec3 point);

#endif
