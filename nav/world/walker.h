/* How a box stands and walks on surfaces. The body, the bake and the validator all ask this.
 *
 * A box rests on the highest shape under its footprint. It may rest on a steep one only while
 * there is walkable ground under it too, no more than a step lower. */
#ifndef NAV_WORLD_WALKER_H
#define NAV_WORLD_WALKER_H

#include "nav/world/view.h"

/* The box walks this much smaller than it is, so it may graze what other queries call touching. */
#define SKIN (CONTACT / 2)

#define STEP_SLACK 1e-5 /* so that a riser of exactly the step height can be taken */
#define SAME_FLOOR 1e-4 /* resting heights this close are one place, reached by different sums */

typedef struct {
    const world_view *view;
    double radius, height, step;

    /* A probe keeps to firm ground. It is too small to span a bevel, so it measures one from the
     * last walkable ground that it was on. */
    bool is_probe;
    const shape_cache *near; /* may be NULL */
} box_walker;

box_walker walker_of(const world_view *view, double radius, double height);

/* The same box_walker, but quicker while its feet keep to `feet`. `near` is its storage. */
box_walker walker_near(const box_walker *who, nav_box feet, shape_cache *near);

/* The highest that a box can rest above the walkable ground under its centre. */
double walker_greatest_lift(const box_walker *who);

/* What is under a footprint. An incline of height -INFINITY is absent. */
typedef struct {
    incline ground;            /* the highest that is ground at all */
    incline footing;           /* the highest that is walkable */
    const convex_shape *shape; /* that of `ground`, or NULL */
} ground_contact;

static inline bool is_on_footing(const ground_contact *under)
{
    return under->shape && under->ground.height <= under->footing.height + CONTACT;
}

/* Whether the ground is walkable, or a bevel: steep, but itself no higher than a step. */
bool walker_ground_is_firm(const box_walker *who, const ground_contact *under);

/* Looks from `up` above the feet to `down` below them, past whatever is clear over the head. */
ground_contact walker_find_ground(const box_walker *who, nav_vec3 feet, double up, double down);

typedef struct {
    nav_vec3 feet; /* as far as it got */
    bool done;
    bool stepped;      /* it went up or down a riser */
    nav_rejection why; /* if it is not done */
    nav_hit hit;       /* what stopped it, if anything did */
} walk_result;

/* What a shape is to a box that it stops at the height `feet`, given the bottom of their span. */
nav_rejection walker_name_barrier(const box_walker *who, double feet, const convex_shape *shape,
                                  double bottom);

/* Whether the box is clear of everything at `feet`. */
walk_result walker_fit(const box_walker *who, nav_vec3 feet);

/* Sets the box down on the highest ground, from `lift` above `feet` to a step below. */
walk_result walker_rest(const box_walker *who, nav_vec3 feet, double lift);

/* Walks from rest along a level `travel`. It goes from one change in the ground to the next, and
 * not in strides, so the outcome is the same however the way is divided. */
walk_result walker_walk(const box_walker *who, nav_vec3 feet, nav_vec3 travel);

/* A short cut to walker_walk, for a short way over gentle ground with nothing else near. False if
 * it is not that. */
bool walker_walk_gentle(const box_walker *who, nav_vec3 *feet, nav_vec3 travel);

/* Whether a walk toward `end` got there, and not to another storey. */
static inline bool walk_reaches(walk_result walked, nav_vec3 end)
{
    return walked.done && fabs(walked.feet.y - end.y) <= SAME_FLOOR;
}

#endif
