#include "nav/world/capsule_walker.h"

#define STEEPEST_CLIMB 60.0 /* as a gradient: 89 degrees */

double capsule_reach(const surface_walker *who)
{
    return greater(step_reach(who), who->radius * (1 + LONGEST_STRIDE));
}

double capsule_greatest_change(const surface_walker *who, double stride)
{
    return who->step +
           stride * lesser(who->view->world->surfaces.steepest_gradient, STEEPEST_CLIMB);
}

/* ---- Walls ---- */

typedef struct {
    const surface_walker *who;
    nav_vec3 feet, came_by;
    double least_range; /* that it looks, however short the stride has become */
    capsule_walls found;
} wall_search;

/* Whether it cut the corner of a wall between its last place and this one. */
static bool has_grazed(const wall_search *search, const convex_shape *shape,
                       const capsule_contact *nearest)
{
    const surface_walker *who = search->who;
    return vec_dot(nearest->normal, search->came_by) > nearest->gap + CONTACT &&
           (shape->grade == FACE_FORBIDDEN ||
            nearest->point.y > search->feet.y + greater(who->step, who->radius / 2) + STEP_SLACK) &&
           nearest->normal.y < least_upright_on_edge(who) &&
           capsule_sweep(walker_capsule(who, search->feet), shape, vec_scale(search->came_by, -1),
                         &(interval){0});
}

/* How far it can go before the shape might be a wall to it: by meeting it, or by rolling so far
 * over its edge. */
static double free_run(const surface_walker *who, const convex_shape *shape,
                       const capsule_contact *nearest)
{
    if (shape->grade == FACE_FORBIDDEN)
        return nearest->gap;
    double limit = least_upright_on_edge(who), tilt = level_distance(nearest->normal, vec(0, 0, 0));
    double roll = nearest->normal.y > 0 ? who->radius * (sqrt(1 - limit * limit) - tilt) : 0;
    return greater(nearest->gap, roll);
}

/* True if it is the worst overlap so far. */
static bool note_contact(wall_search *search, const convex_shape *shape)
{
    capsule body = walker_capsule(search->who, search->feet);
    double range = greater(search->found.stride, search->least_range);
    if (capsule_is_clear_of(&body, &shape->bounds, range) ||
        capsule_misses(&body, shape, greater(range, vec_length(search->came_by))))
        return false;
    capsule_contact nearest = capsule_nearest(&body, shape);
    search->found.stride = lesser(search->found.stride, free_run(search->who, shape, &nearest));
    if (nearest.gap >= -SKIN && has_grazed(search, shape, &nearest))
        nearest.gap = -CONTACT;
    if (nearest.gap >= search->found.contact.gap)
        return false;
    search->found.contact = nearest;
    return true;
}

static bool note_wall(void *context, const convex_shape *shape)
{
    wall_search *search = context;
    /* A shape that is wholly under its feet can neither be in it nor turn it aside. */
    if (shape->bounds.max.y > search->feet.y && note_contact(search, shape)) {
        search->found.hit = shape_hit(shape);
        search->found.shape = shape;
    }
    return true;
}

/* The shortest level way out of another's box. */
static capsule_contact box_contact(nav_box box, nav_box other)
{
    capsule_contact way = {.gap = -INFINITY};
    for (axis along = AXIS_X; along <= AXIS_Z; along += AXIS_Z) {
        for (int sign = -1; sign <= 1; sign += 2) {
            double gap = gap_ahead(box, other, along, -sign);
            if (gap > way.gap)
                way = (capsule_contact){.normal = vec_along(along, sign), .gap = gap};
        }
    }
    return way;
}

static bool note_solid_wall(void *context, const nav_hit *solid)
{
    wall_search *search = context;
    nav_box box = walker_bounds(search->who, search->feet);
    bool is_worst;
    if (solid->kind == NAV_HIT_BODY) {
        capsule_contact way = box_contact(box, solid->box);
        is_worst = boxes_meet(box, solid->box) && way.gap < search->found.contact.gap;
        search->found.contact = is_worst ? way : search->found.contact;
    } else {
        is_worst = solid->box.max.y > box.min.y &&
                   note_contact(search,
                                &(convex_shape){solid->box, vec(0, 1, 0), .grade = FACE_FORBIDDEN});
    }
    if (is_worst) {
        search->found.hit = *solid;
        search->found.shape = NULL;
    }
    return true;
}

/* It looks as far as `reach` from the capsule. */
static capsule_walls find_walls(const surface_walker *who, nav_vec3 feet, nav_vec3 came_by,
                                double reach)
{
    wall_search search = {who, feet, came_by,
                          .least_range = lesser(reach, SHORTEST_STRIDE * who->radius),
                          .found = {reach, .contact.gap = -SKIN}};
    nav_box region = box_grow(walker_bounds(who, feet), reach, 0);
    view_visit_surfaces(who->view, who->near, region, vec(0, 0, 0), note_wall, &search);
    if (who->deck)
        note_wall(&search, who->deck);
    view_visit_solids(who->view, region, vec(0, 0, 0), note_solid_wall, &search);
    search.found.stride = greater(search.found.stride, SHORTEST_STRIDE * who->radius);
    return search.found;
}

capsule_walls capsule_find_walls(const surface_walker *who, nav_vec3 feet, nav_vec3 came_by)
{
    return find_walls(who, feet, came_by, LONGEST_STRIDE * who->radius);
}

/* ---- Standing and walking ---- */

/* Moves the result's feet onto the floor at a place, and returns the stride that it may take from
 * there; or 0, if there is no floor or it does not fit. */
static double stand_at(const surface_walker *who, floor_query query, double reach,
                       walk_result *result)
{
    capsule_floor floor = capsule_find_floor(who, query);
    nav_vec3 feet =
        floor.height > -INFINITY ? vec_at_height(query.place, floor.height) : query.place;
    capsule_walls walls = find_walls(who, feet, query.travel, reach);
    if (floor.height > -INFINITY && !floor.hangs && !walls.hit.kind) {
        result->feet = feet;
        result->support = floor.support;
        return walls.stride;
    }
    result->hit = walls.hit;
    result->why = !walls.hit.kind ? NAV_REJECTION_UNSUPPORTED
                  : !walls.shape  ? NAV_REJECTION_OBSTACLE
                  : walls.contact.normal.y < -STEP_SLACK
                      ? NAV_REJECTION_CEILING
                      : walker_rejection(who, feet.y, walls.shape, -INFINITY);
    return 0;
}

walk_result capsule_rest(const surface_walker *who, nav_vec3 feet, double lift)
{
    walk_result result = {.feet = feet};
    result.done = stand_at(who, (floor_query){feet, lift, .down = who->step}, 0, &result) > 0;
    return result;
}

walk_result capsule_walk(const surface_walker *who, nav_vec3 feet, nav_vec3 travel)
{
    walk_result result = {.feet = feet};
    double length = vec_length(travel), gone = 0;
    double stride = capsule_find_walls(who, feet, vec(0, 0, 0)).stride;
    do {
        double change = capsule_greatest_change(who, stride);
        gone = lesser(gone + stride, length);
        nav_vec3 place = vec_at_height(vec_advance(feet, travel, gone < length ? gone / length : 1),
                                       result.feet.y);
        result.stepped |= stride <= SHORTEST_STRIDE * who->radius;
        stride = stand_at(
            who,
            (floor_query){place, change, change, vec_level(result.feet, place), STEPS_AS_PLANNED},
            LONGEST_STRIDE * who->radius, &result);
    } while (stride > 0 && gone < length);
    result.done = stride > 0;
    return result;
}
