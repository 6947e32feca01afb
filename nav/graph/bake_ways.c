#include "nav/graph/bake_ways.h"

#define OVERLAP                                                                                    \
    1e-6 /* of a way: the least by which one piece of ground must reach over the next              \
          */

static inline relief_way way_over(const convex_shape *shape, nav_vec3 from, nav_vec3 to)
{
    return (relief_way){from.x - shape->bounds.min.x, from.z - shape->bounds.min.z, to.x - from.x,
                        to.z - from.z};
}

/* The share of the way for which the probe is over a shape, and that is no lower than `lowest`. */
static inline double share_over(const bake_sweep *sweep, const convex_shape *shape, nav_vec3 from,
                                nav_vec3 to, double lowest)
{
    return relief_leave(sweep_relief(sweep, shape), BOX_OF_PROBE, way_over(shape, from, to),
                        lowest);
}

bool way_is_seamless(const bake_sweep *sweep, const convex_shape *first, const convex_shape *last,
                     nav_vec3 from, nav_vec3 to)
{
    double lowest = from.y - sweep->body->step;
    return share_over(sweep, first, from, to, lowest) + share_over(sweep, last, to, from, lowest) >
           1 + OVERLAP;
}

/* A piece of ground under a way. */
typedef struct {
    passage during;
    double lowest;
} stretch;

/* Whether those that are nowhere lower than `lowest` leave no gap. */
static bool are_unbroken(const stretch *stretches, uint32_t count, double lowest)
{
    double furthest = 0;
    while (furthest < 1) {
        double gone = furthest, start = greater(gone - OVERLAP, 0);
        for (const stretch *each = stretches; each < stretches + count; each++) {
            if (each->lowest >= lowest && each->during.enter <= start)
                furthest = greater(furthest, each->during.leave);
        }
        if (furthest == gone)
            return false;
    }
    return true;
}

bool way_is_plain(const bake_sweep *sweep, const handful *near, box_width width, nav_vec3 from,
                  nav_vec3 to)
{
    const treader *body = sweep->body;
    double rise = lesser(body->step, body->height / 2);
    double highest = greater(from.y, to.y), limit = lesser(from.y, to.y) + rise;
    nav_box region = box_between_heights(
        box_grow(box_union(box_of_point(from), box_of_point(to)), sweep->radii[width], 0),
        highest - rise, limit + body->height);
    if (highest > limit || !(near = handful_around(near, &region)))
        return false;

    stretch stretches[HANDFUL_LIMIT];
    uint32_t count = 0;
    double highest_bar = -INFINITY;
    for (uint32_t i = 0; i < near->count; i++) {
        const convex_shape *shape = near->shapes[i];
        const relief *of =
            bounds_touch(&shape->bounds, &region) ? sweep_relief(sweep, shape) : NULL;
        relief_way way = way_over(shape, from, to);
        passage during;
        if (!of || !relief_passage(of, width, way, &during))
            continue;
        height_range top = envelope_over(&of->top, width, way, during);
        if (top.high > limit) {
            if (-envelope_over(&of->under, width, way, during).high < region.max.y)
                return false;
            continue;
        }
        bool is_probe = width == BOX_OF_PROBE;
        bool bears = is_probe ? sweep_is_firm(sweep, shape) : shape->grade == FACE_WALKABLE;
        if (is_probe ? !bears : shape->grade == FACE_FORBIDDEN)
            highest_bar = greater(highest_bar, top.high);
        highest = greater(highest, top.high);
        stretches[count] = (stretch){during, top.low};
        count += bears;
    }
    return highest_bar < highest - rise && are_unbroken(stretches, count, highest - rise);
}
