/* What a capsule rests on: the highest shape that bears it. One does if the capsule touches it at
 * no more than the slope limit; or if it is a step, which has walkable ground at its foot. All else
 * is wall. */
#ifndef NAV_WORLD_CAPSULE_FLOOR_H
#define NAV_WORLD_CAPSULE_FLOOR_H

#include "nav/world/capsule.h"
#include "nav/world/walker.h"

static inline capsule walker_capsule(const surface_walker *who, nav_vec3 feet)
{
    return capsule_at(feet, who->radius, who->height);
}

static inline nav_box walker_bounds(const surface_walker *who, nav_vec3 feet)
{
    return box_between_heights(box_grow(box_of_point(feet), who->radius, 0), feet.y,
                               feet.y + who->height);
}

/* The cosine of the steepest angle at which an edge bears it. */
double least_upright_on_edge(const surface_walker *who);

capsule_support capsule_support_of(const surface_walker *who, const convex_shape *shape,
                                   const capsule_contact *touch);

/* The most that the ground under its axis can be below its feet, if it does not hang. */
double capsule_greatest_clearance(const surface_walker *who);

/* How far from the top of a step its foot may be. */
double step_reach(const surface_walker *who);

/* How a capsule takes steps. A body tries a little harder than a plan may count on, so that the two
 * never differ over a hair. */
typedef enum { STEPS_AS_PLANNED, STEPS_AS_BODY, STEPS_AS_WALLS } step_rule;

typedef struct {
    nav_vec3 place;  /* of the feet, at the height that they come from */
    double up, down; /* how far above and below that the floor may be */
    nav_vec3 travel; /* by which it came there from rest; zero for one that is put there */
    step_rule rule;
} floor_query;

typedef struct {
    double height; /* of its feet; -INFINITY if nothing bears it */
    nav_vec3 normal;
    bool hangs; /* from an edge by its side, with no ground under its middle */
    capsule_support support;
} capsule_floor;

capsule_floor capsule_find_floor(const surface_walker *who, floor_query query);

/* Whether one shape would do for that floor. */
bool capsule_is_borne_by(const surface_walker *who, floor_query query, const convex_shape *shape);

#endif
