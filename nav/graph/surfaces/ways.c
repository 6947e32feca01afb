#include "nav/graph/surfaces/ways.h"

#define HEIGHT_SHARE 0.9 /* ground that rises by less than the height cannot be passed under */
#define OVERLAP                                                                                    \
    1e-6 /* of a way: the least by which one piece of ground must reach over the next              \
          */

enum { STRETCH_LIMIT = 128 };

static inline relief_way way_over(const convex_shape *shape, nav_vec3 from, nav_vec3 to)
{
    return (relief_way){from.x - shape->bounds.min.x, from.z - shape->bounds.min.z, to.x - from.x,
                        to.z - from.z};
}

bool way_is_seamless(const bake_sweep *sweep, const convex_shape *first, const convex_shape *last,
                     nav_vec3 from, nav_vec3 to)
{
    double lowest = from.y - sweep->body->step;
    relief_way way = way_over(first, from, to);
    double share = relief_leave(&sweep_find(sweep, first)->relief, BOX_OF_PROBE, way, lowest);
    if (share == 1)
        return true;

    /* If it is on the last just before it leaves the first, it is from there on. */
    const relief *ahead = &sweep_find(sweep, last)->relief;
    way = way_over(last, from, to);
    double x = way.x + way.by_x * (share - OVERLAP), z = way.z + way.by_z * (share - OVERLAP);
    return depth_in(relief_across(ahead, BOX_OF_PROBE, z), x) > 0 &&
           (last->bounds.min.y >= lowest || envelope_at(&ahead->top, BOX_OF_PROBE, x, z) >= lowest);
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

/* What has been seen along a way. */
typedef struct {
    const bake_sweep *sweep;
    box_width width;
    nav_vec3 from, to;
    double limit; /* no ground may be higher, and all else must clear a box that is there */
    double highest, barrier; /* the tops of all the ground, and of that which would stop the box */
    uint32_t count;
    stretch stretches[STRETCH_LIMIT]; /* the ground that bears it */
} way_survey;

/* False if the way is in doubt. */
static bool survey_shape(void *context, const convex_shape *shape)
{
    way_survey *seen = context;
    const swept_shape *each = sweep_find(seen->sweep, shape);
    relief_way way = way_over(shape, seen->from, seen->to);
    passage during;
    if (!each || !relief_passage(&each->relief, seen->width, way, &during))
        return true;
    height_range top = envelope_over(&each->relief.top, seen->width, way, during);
    if (top.high > seen->limit)
        return -envelope_over(&each->relief.under, seen->width, way, during).high >=
               seen->limit + seen->sweep->body->height;
    seen->highest = greater(seen->highest, top.high);
    bool is_probe = seen->width == BOX_OF_PROBE;
    if (is_probe ? each->is_firm : shape->grade == FACE_WALKABLE)
        seen->stretches[seen->count++] = (stretch){during, top.low};
    else if (is_probe || shape->grade == FACE_FORBIDDEN)
        seen->barrier = greater(seen->barrier, top.high);
    return seen->count < STRETCH_LIMIT;
}

static bool survey_way(way_survey *seen, const shape_cache *near, nav_box region)
{
    near = shape_cache_around(near, &region);
    if (!near) {
        const surface_set *surfaces = &seen->sweep->body->view->world->surfaces;
        return tree_visit(&surfaces->tree, surfaces->def.profile.collision_mask, region,
                          vec(0, 0, 0), survey_shape, seen);
    }
    for (uint32_t i = 0; i < near->count; i++) {
        if (bounds_touch(&near->shapes[i]->bounds, &region) && !survey_shape(seen, near->shapes[i]))
            return false;
    }
    return true;
}

bool way_is_plain(const bake_sweep *sweep, const shape_cache *near, box_width width, nav_vec3 from,
                  nav_vec3 to)
{
    const box_walker *body = sweep->body;
    double rise = lesser(body->step, HEIGHT_SHARE * body->height);
    way_survey seen; /* its stretches are not zeroed, which would take long */
    seen.sweep = sweep;
    seen.width = width;
    seen.from = from;
    seen.to = to;
    seen.limit = lesser(from.y, to.y) + rise;
    seen.highest = greater(from.y, to.y);
    seen.barrier = -INFINITY;
    seen.count = 0;
    nav_box swept =
        box_grow(box_union(box_of_point(from), box_of_point(to)), sweep->radii[width], 0);
    return seen.highest <= seen.limit &&
           survey_way(&seen, near,
                      box_between_heights(swept, seen.highest - rise, seen.limit + body->height)) &&
           seen.barrier < seen.highest - rise &&
           are_unbroken(seen.stretches, seen.count, seen.highest - rise);
}
