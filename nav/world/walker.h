/* How a box stands and walks on surfaces. The body, the bake and the validator all ask this.
 *
 * A box rests on the highest shape under its footprint. It may rest on a steep one only while
 * there is walkable ground under it too, no more than a step lower. */
#ifndef NAV_WORLD_WALKER_H
#define NAV_WORLD_WALKER_H

#include "nav/world/view.h"

/* The box is taken to be this much smaller than it is, so it may graze what other queries call
 * touching. */
#define SKIN (CONTACT / 2)

#define STEP_SLACK 1e-5 /* so that a riser of exactly the step height can be taken */
#define SAME_FLOOR 1e-4 /* resting heights this close are one place, reached by different sums */

typedef struct {
    const world_view *view;
    double radius, height, step;

    /* A probe (probe.h) keeps to walkable ground and bevels. It is too small to span a bevel, so it
     * measures one from the last walkable ground that it was on. */
    bool is_probe;
    const shape_cache *near; /* may be NULL */
} box_walker;

box_walker walker_of(const world_view *view, double radius, double height);

/* The same walker, but quicker while its feet stay in `feet`. It fills `near`, and borrows it. */
box_walker walker_near(const box_walker *who, nav_box feet, shape_cache *near);

/* The highest that a box can rest above the walkable ground under its centre. */
double walker_greatest_lift(const box_walker *who);

/* What is under a footprint. An incline of height -INFINITY is absent. */
typedef struct {
    incline ground;            /* the highest that is ground at all */
    incline walkable;          /* the highest that is walkable */
    const convex_shape *shape; /* that of `ground`, or NULL */
} ground_contact;

/* Whether the shape, if steep, is a bevel: no higher than a step, so that a probe may stand on it.
 */
static inline bool walker_is_bevel(const box_walker *who, const convex_shape *shape)
{
    return shape->bounds.max.y - shape->bounds.min.y <= who->step + STEP_SLACK;
}

/* Looks from `up` above the feet to `down` below them, past whatever is clear over the head. */
ground_contact walker_find_ground(const box_walker *who, nav_vec3 feet, double up, double down);

typedef struct {
    nav_vec3 feet; /* as far as it got */
    bool done;
    bool stepped;      /* it went up or down a riser */
    nav_rejection why; /* if it is not done */
    nav_hit hit;       /* what stopped it, if anything did */
} walk_result;

/* Why a shape stops a box at the height `feet`, given the bottom of their shape_span. */
nav_rejection walker_rejection(const box_walker *who, double feet, const convex_shape *shape,
                               double bottom);

/* Sets the box down on the highest ground, from `lift` above `feet` to a step below. */
walk_result walker_rest(const box_walker *who, nav_vec3 feet, double lift);

/* Walks from rest along a level `travel`. It goes from one change in the ground to the next, and
 * not in strides, so the outcome is the same however the travel is divided. */
walk_result walker_walk(const box_walker *who, nav_vec3 feet, nav_vec3 travel);

/* A quicker walker_walk, for a short step over gentle ground with nothing else near. False if
 * it is not that. */
bool walker_walk_gentle(const box_walker *who, nav_vec3 *feet, nav_vec3 travel);

/* Whether a walk toward `end` got there, and not to another storey. */
static inline bool walk_reaches(walk_result walked, nav_vec3 end)
{
    return walked.done && fabs(walked.feet.y - end.y) <= SAME_FLOOR;
}

#endif
