/* How a body stands and walks on surfaces, whatever its shape. The body, the bake and the validator
 * all ask this. The rules are in box_walker.h and capsule_floor.h. */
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
    bool is_capsule;
    const shape_cache *near;  /* may be NULL */
    const convex_shape *deck; /* a platform that a plan takes to be there; may be NULL */
} surface_walker;

surface_walker walker_of(const world_view *view, double radius, double height);

/* The same walker, but quicker while its feet stay in `feet`. It fills `near`, and borrows it. */
surface_walker walker_near(const surface_walker *who, nav_box feet, shape_cache *near);

/* The highest that a body can rest above the walkable ground under its centre. */
double walker_greatest_lift(const surface_walker *who);

/* Visits what could be ground in a region: the level's shapes, and any platforms that it sees. */
static ALWAYS_INLINE void walker_visit_ground(const surface_walker *who, nav_box region,
                                              convex_visitor *visit, void *context)
{
    view_visit_surfaces(who->view, who->near, region, vec(0, 0, 0), visit, context);
    if (who->deck)
        visit(context, who->deck);
    const nav_world *world = who->view->world;
    for (uint32_t i = 0;
         who->view->obstacles && !who->view->skips_platforms && i < world->platforms.count; i++) {
        if (boxes_touch(&world->platforms.items[i].deck.bounds, &region))
            visit(context, &world->platforms.items[i].deck);
    }
}

/* Whether the shape, if steep, is a bevel: no higher than a step, so that a probe may stand on it.
 */
static inline bool walker_is_bevel(const surface_walker *who, const convex_shape *shape)
{
    return shape->bounds.max.y - shape->bounds.min.y <= who->step + STEP_SLACK;
}

/* The height at which it would rest, or -INFINITY. It looks from `up` above the feet to `down`
 * below them, past whatever is clear over the head, and does not ask whether it fits there. */
double walker_floor(const surface_walker *who, nav_vec3 feet, double up, double down);

/* What a capsule rests on. */
typedef struct {
    const convex_shape *shape; /* NULL if that is never ground */
    bool is_step;              /* it touches an edge or a steep face at more than the slope limit */
} capsule_support;

typedef struct {
    nav_vec3 feet; /* as far as it got */
    bool done;
    bool stepped;      /* by a riser or an edge, so that the way back may differ */
    nav_rejection why; /* if it is not done */
    nav_hit hit;       /* what stopped it, if anything did */
    capsule_support support;
} walk_result;

/* Why a shape stops a body at the height `feet`, given the bottom of their shape_span. */
nav_rejection walker_rejection(const surface_walker *who, double feet, const convex_shape *shape,
                               double bottom);

/* Sets it down on the highest ground, from `lift` above `feet` to a step below. */
walk_result walker_rest(const surface_walker *who, nav_vec3 feet, double lift);

/* Walks from rest along a level `travel`, as far as nothing turns it aside. */
walk_result walker_walk(const surface_walker *who, nav_vec3 feet, nav_vec3 travel);

/* Whether a walk toward `end` got there, and not to another storey. */
static inline bool walk_reaches(walk_result walked, nav_vec3 end)
{
    return walked.done && fabs(walked.feet.y - end.y) <= SAME_FLOOR;
}

#endif
