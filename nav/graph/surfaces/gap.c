#include "nav/graph/surfaces/gap.h"

#include "nav/world/capsule.h"

/* Cosines of the angle between two walls' normals: as seen from the seed, and at the narrowest. */
#define FACING (-0.2)
#define OPPOSITE (-0.9)

#define LEAST_LEVEL 0.85 /* of the way to a shape, for that to be a wall and no slope or roof */

enum { WALL_LIMIT = 32, NARROWINGS = 3 };

typedef struct {
    const convex_shape *shape;
    nav_vec3 point, normal; /* both level with the seed */
    double distance;
} wall;

typedef struct {
    const surface_walker *body;
    nav_vec3 seed;
    double range;
    uint32_t count;
    wall walls[WALL_LIMIT]; /* the nearest, in order */
} wall_list;

/* The nearest that the shape comes to a place, at the heights where it would stop the body. It may
 * be false for one that is out of range. */
static bool wall_from(const surface_walker *body, const convex_shape *shape, nav_vec3 place,
                      double range, wall *found)
{
    double lowest =
        lesser(shape->grade == FACE_FORBIDDEN ? 0 : body->step, body->height / 2) + 2 * STEP_SLACK;
    capsule line = {vec_at_height(place, place.y + lowest), body->height - lowest - STEP_SLACK, 0};
    if (shape->bounds.max.y < line.low.y || shape->bounds.min.y > line.low.y + line.length)
        return false;
    if (capsule_misses(&line, shape, range / LEAST_LEVEL))
        return false;
    capsule_contact nearest = capsule_nearest(&line, shape);
    nav_vec3 away = vec_level(nearest.point, place);
    double distance = vec_length(away);
    *found = (wall){shape, vec_at_height(nearest.point, place.y), vec_unit(away), distance};
    return distance > LEAST_LEVEL * nearest.gap;
}

static bool note_wall(void *context, const convex_shape *shape)
{
    wall_list *list = context;
    wall found;
    if (!wall_from(list->body, shape, list->seed, list->range, &found) ||
        found.distance > list->range)
        return true;
    uint32_t at = list->count;
    list->count += list->count < WALL_LIMIT;
    for (; at > 0 && list->walls[at - 1].distance > found.distance; at--) {
        if (at < WALL_LIMIT)
            list->walls[at] = list->walls[at - 1];
    }
    if (at < WALL_LIMIT)
        list->walls[at] = found;
    return true;
}

static bool choose_pair(const wall_list *list, wall pair[2])
{
    double least = INFINITY;
    bool has_chosen = false;
    for (const wall *a = list->walls; a < list->walls + list->count; a++) {
        for (const wall *b = a + 1;
             b < list->walls + list->count && a->distance + b->distance < least; b++) {
            if (vec_dot(a->normal, b->normal) < FACING) {
                least = a->distance + b->distance;
                pair[0] = *a;
                pair[1] = *b;
                has_chosen = true;
            }
        }
    }
    return has_chosen;
}

bool gap_find(const surface_walker *body, nav_vec3 seed, double most_spare, wall_gap *gap)
{
    double widest = 2 * body->radius * (body->is_capsule ? 1 : SQRT_2) + most_spare;
    wall_list list; /* its walls are not zeroed, which would take long */
    list.body = body;
    list.seed = seed;
    list.range = widest / 2 + GAP_SEED_PITCH * body->radius;
    list.count = 0;
    nav_box around = box_between_heights(box_grow(box_of_point(seed), list.range, 0), seed.y,
                                         seed.y + body->height);
    view_visit_surfaces(body->view, body->near, around, vec(0, 0, 0), note_wall, &list);
    wall pair[2];
    if (!choose_pair(&list, pair))
        return false;

    /* Going from each to the nearest point of the other closes in on the narrowest place. */
    for (int i = 0; i < 2 * NARROWINGS; i++) {
        if (!wall_from(body, pair[i % 2].shape, pair[(i + 1) % 2].point, INFINITY, &pair[i % 2]))
            return false;
    }
    nav_vec3 across = pair[1].normal;
    double breadth = 2 * body->radius * (body->is_capsule ? 1 : fabs(across.x) + fabs(across.z));
    double spare = pair[1].distance - breadth;
    if (vec_dot(pair[0].normal, pair[1].normal) > OPPOSITE ||
        !in_range(spare, -body->radius, most_spare))
        return false;
    *gap = (wall_gap){vec_scale(vec_add(pair[0].point, pair[1].point), 0.5), vec_across(across),
                      spare};
    return true;
}
