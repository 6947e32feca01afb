/* How an upright capsule meets the convex shapes of a surface world. */
#ifndef NAV_WORLD_CAPSULE_H
#define NAV_WORLD_CAPSULE_H

#include "nav/world/shape.h"

/* All within `radius` of an upright line, its axis. */
typedef struct {
    nav_vec3 low; /* the centre of its lower end */
    double length, radius;
} capsule;

/* One that would be lower than it is wide is a ball, as in Unity. */
static inline capsule capsule_at(nav_vec3 feet, double radius, double height)
{
    return (capsule){vec_at_height(feet, feet.y + radius), greater(height - 2 * radius, 0), radius};
}

/* Whether there is more than `gap` between it and a box. */
static inline bool capsule_is_clear_of(const capsule *body, const nav_box *box, double gap)
{
    nav_vec3 low = body->low;
    nav_vec3 away = vec(greater(greater(box->min.x - low.x, low.x - box->max.x), 0),
                        greater(greater(box->min.y - low.y - body->length, low.y - box->max.y), 0),
                        greater(greater(box->min.z - low.z, low.z - box->max.z), 0));
    return vec_dot(away, away) > (body->radius + gap) * (body->radius + gap);
}

/* The same for a shape, as far as its bounds or the plane of a triangle can tell. */
static inline bool capsule_misses(const capsule *body, const convex_shape *shape, double gap)
{
    if (shape->corners) {
        double above = vec_dot(vec_sub(body->low, *shape->corners), shape->normal);
        if (greater(above, -above - body->length * shape->normal.y) > body->radius + gap + CONTACT)
            return true;
    }
    return capsule_is_clear_of(body, &shape->bounds, gap);
}

typedef struct {
    nav_vec3 point;  /* on the shape */
    nav_vec3 normal; /* from there toward the axis; upward if the axis itself is in the shape */
    double gap;      /* negative where they overlap */
} capsule_contact;

capsule_contact capsule_nearest(const capsule *body, const convex_shape *shape);

/* Lowers the capsule onto the shape from far above. The contact's `gap` is how far below its
 * present place it comes to rest. False if it would pass by. */
bool capsule_drop(const capsule *body, const convex_shape *shape, capsule_contact *rest);

/* Where that leaves feet which were at `height`. On a level top it is exact. */
static inline double capsule_feet_on(double height, const capsule_contact *rest)
{
    return rest->normal.y == 1 ? rest->point.y : height - rest->gap;
}

/* As box_sweep: to touch is not to meet. */
bool capsule_sweep(capsule body, const convex_shape *shape, nav_vec3 travel, interval *during);

#endif
