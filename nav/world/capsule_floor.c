#include "nav/world/capsule_floor.h"

#include "nav/world/probe.h"

/* Whatever the slope limit, an edge that it touches at over 60 degrees is a step or a wall. */
#define LEAST_UPRIGHT_ON_EDGE 0.5
#define WIDEST_BEVEL 4.0 /* in steps */
#define OFF_THE_EDGE 1e-5
#define BODY_ROOM 0.75    /* the share of the room for a step that a body needs */
#define HEAD_MARGIN 0.125 /* in radii */

double least_upright_on_edge(const surface_walker *who)
{
    return greater(who->view->world->surfaces.least_upright - STEP_SLACK, LEAST_UPRIGHT_ON_EDGE);
}

double step_reach(const surface_walker *who)
{
    double gradient = greater(who->view->world->surfaces.steepest_gradient, 1 / WIDEST_BEVEL);
    return greater(who->radius, who->step / gradient);
}

/* ---- Steps ---- */

typedef struct {
    nav_vec3 from, travel;
    interval heights;
    bool is_found;
} foot_search;

static bool note_foot(void *context, const convex_shape *shape)
{
    foot_search *search = context;
    interval top;
    search->is_found |= shape->grade == FACE_WALKABLE &&
                        shape_top_along(shape, search->from, search->travel, &top) &&
                        top.max >= search->heights.min && top.min <= search->heights.max;
    return !search->is_found;
}

/* Whether there is walkable ground downhill from the contact, within a step of the top of what it
 * touches. */
static bool is_step(const surface_walker *who, const convex_shape *shape,
                    const capsule_contact *touch)
{
    nav_vec3 downhill = vec_unit(vec_at_height(touch->normal, 0));
    nav_vec3 reach = vec_scale(downhill, step_reach(who));
    double top = touch->point.y;
    interval uphill;
    if (shape->grade == FACE_STEEP &&
        shape_top_along(shape, touch->point, vec_scale(reach, -2), &uphill))
        top = greater(top, uphill.max);
    foot_search search = {vec_advance(touch->point, downhill, OFF_THE_EDGE), reach,
                          .heights = {top - who->step - STEP_SLACK, touch->point.y - STEP_SLACK}};
    if (search.heights.min > search.heights.max)
        return false;
    nav_box line = box_stretch(box_of_point(search.from), reach);
    walker_visit_ground(who, box_between_heights(line, search.heights.min, search.heights.max),
                        note_foot, &search);
    return search.is_found;
}

static bool is_clear(void *context, const convex_shape *shape)
{
    return capsule_misses(context, shape, 0) || capsule_nearest(context, shape).gap >= -SAME_FLOOR;
}

static bool fits(const surface_walker *who, nav_vec3 feet)
{
    capsule body = walker_capsule(who, feet);
    return view_visit_surfaces(who->view, who->near, walker_bounds(who, feet), vec(0, 0, 0),
                               is_clear, &body);
}

/* An engine takes a step whole or not at all. So there must be room where the edge would bear the
 * capsule by itself: at that height, or lifted by a step, as over the next of a flight of stairs.
 */
static bool has_room_ahead(const surface_walker *who, const floor_query *query,
                           const capsule_contact *touch, double share)
{
    double upright = least_upright_on_edge(who);
    nav_vec3 downhill = vec_at_height(touch->normal, 0);
    double way = who->radius * (vec_length(downhill) - sqrt(1 - upright * upright));
    nav_vec3 onward = vec_advance(query->place, vec_unit(downhill), -way * share);
    return fits(who, vec_at_height(onward, touch->point.y - who->radius * (1 - upright))) ||
           fits(who, vec_at_height(onward, query->place.y + who->step));
}

/* Under a roof that rises, there may be room further on and none nearer. */
static bool has_room_to_mount(const surface_walker *who, const floor_query *query,
                              const capsule_contact *touch)
{
    return (query->rule == STEPS_AS_BODY && has_room_ahead(who, query, touch, BODY_ROOM)) ||
           has_room_ahead(who, query, touch, 1);
}

/* Above the feet. An engine lifts a capsule by a step, and its round foot then rolls onto an edge
 * that is a little higher: Jolt's by all that the slope limit allows, and Rapier's by about half of
 * that. */
static double highest_edge(const surface_walker *who, step_rule rule)
{
    double roll = who->radius * (1 - least_upright_on_edge(who));
    return who->step + roll / (rule == STEPS_AS_BODY ? 2 : 4) + STEP_SLACK;
}

/* ---- The search ---- */

typedef struct {
    const surface_walker *who;
    floor_query query;
    capsule body, column; /* the second is all that it would pass on its way down */
    capsule_floor found;
} floor_search;

static bool is_on_face(const convex_shape *shape, const capsule_contact *touch)
{
    return shape->grade == FACE_WALKABLE && vec_dot(touch->normal, shape->normal) > 1 - CONTACT;
}

capsule_support capsule_support_of(const surface_walker *who, const convex_shape *shape,
                                   const capsule_contact *touch)
{
    return (capsule_support){shape->grade == FACE_FORBIDDEN ? NULL : shape,
                             touch->normal.y < least_upright_on_edge(who) &&
                                 !is_on_face(shape, touch)};
}

static bool was_resting_on(const floor_search *search, const convex_shape *shape)
{
    capsule before = search->body;
    capsule_contact touch;
    before.low = vec_sub(before.low, search->query.travel);
    return capsule_drop(&before, shape, &touch) && fabs(touch.gap) < SAME_FLOOR;
}

static bool bears_as_step(const floor_search *search, const convex_shape *shape,
                          const capsule_contact *touch)
{
    const surface_walker *who = search->who;
    const floor_query *query = &search->query;
    bool climbs = touch->gap < -STEP_SLACK && vec_length(query->travel) > 0;
    if (shape->grade == FACE_FORBIDDEN || query->rule == STEPS_AS_WALLS ||
        (climbs && touch->point.y - query->place.y > highest_edge(who, query->rule)))
        return false;
    if (query->rule == STEPS_AS_PLANNED)
        return is_step(who, shape, touch) && has_room_to_mount(who, query, touch);
    /* A body gets onto an edge that it makes for, with or without ground at the foot of that. */
    bool is_made_for = shape->grade == FACE_WALKABLE && vec_dot(touch->normal, query->travel) < 0;
    return (is_made_for || is_step(who, shape, touch)) &&
           (!climbs || has_room_to_mount(who, query, touch) || was_resting_on(search, shape));
}

/* It goes up only for what is in its way, and never for what it meets with its head. */
static bool is_lifted_by(const floor_search *search, const convex_shape *shape)
{
    const capsule *body = &search->body;
    capsule_contact nearest = capsule_nearest(body, shape);
    double margin = search->query.rule == STEPS_AS_BODY ? 0 : HEAD_MARGIN * body->radius;
    return nearest.gap < -SKIN && nearest.point.y <= body->low.y + body->length - margin + CONTACT;
}

/* A shape that is clear of this cannot bear it above a height. */
static capsule column_from(const surface_walker *who, const floor_query *query, double height)
{
    return capsule_at(vec_at_height(query->place, height - 2 * STEP_SLACK), who->radius,
                      who->height + greater(query->place.y - height, 0) + 2 * STEP_SLACK);
}

static bool note_floor(void *context, const convex_shape *shape)
{
    floor_search *search = context;
    const floor_query *query = &search->query;
    capsule_contact touch;
    if (shape->bounds.max.y <= search->found.height || capsule_misses(&search->column, shape, 0) ||
        !capsule_drop(&search->body, shape, &touch))
        return true;
    double height = capsule_feet_on(query->place.y, &touch);
    double up = shape->grade == FACE_FORBIDDEN ? CONTACT : query->up + STEP_SLACK;
    if (height <= search->found.height || !in_range(-touch.gap, -query->down - STEP_SLACK, up) ||
        (touch.gap < -STEP_SLACK && !is_lifted_by(search, shape)))
        return true;
    capsule_support support = capsule_support_of(search->who, shape, &touch);
    if (support.is_step && !bears_as_step(search, shape, &touch))
        return true;
    search->found = (capsule_floor){height, touch.normal, !is_on_face(shape, &touch), support};
    search->column = column_from(search->who, query, height);
    return true;
}

/* It can stand on a solid, but never gets up onto one. Another body is a box to it. */
static bool note_solid(void *context, const nav_hit *solid)
{
    floor_search *search = context;
    if (solid->kind != NAV_HIT_BODY)
        return note_floor(context,
                          &(convex_shape){solid->box, vec(0, 1, 0), .grade = FACE_FORBIDDEN});
    double top = solid->box.max.y;
    if (top > search->found.height &&
        in_range(top - search->query.place.y, -search->query.down - STEP_SLACK, CONTACT))
        search->found = (capsule_floor){top, .normal = vec(0, 1, 0)};
    return true;
}

/* On a slope at the limit, the ground is this far under the feet; and there may be a step in it. */
double capsule_greatest_clearance(const surface_walker *who)
{
    return who->step + who->radius * (1 / least_upright_on_edge(who) - 1);
}

/* Beside a crest, the corner of the probe is on ground that is a little above the feet. */
static bool has_ground_under_axis(const surface_walker *who, nav_vec3 feet)
{
    surface_walker probe = probe_of(who);
    return box_find_ground(&probe, feet, 2 * probe.radius, capsule_greatest_clearance(who)).shape;
}

static floor_search begin_search(const surface_walker *who, floor_query query)
{
    return (floor_search){who, query, walker_capsule(who, query.place),
                          column_from(who, &query, query.place.y - query.down),
                          .found.height = -INFINITY};
}

bool capsule_is_borne_by(const surface_walker *who, floor_query query, const convex_shape *shape)
{
    floor_search search = begin_search(who, query);
    note_floor(&search, shape);
    return search.found.height > -INFINITY;
}

capsule_floor capsule_find_floor(const surface_walker *who, floor_query query)
{
    nav_vec3 lowest = vec_at_height(query.place, query.place.y - query.down - 2 * STEP_SLACK);
    floor_search search = begin_search(who, query);
    nav_box region = box_between_heights(walker_bounds(who, lowest), lowest.y,
                                         query.place.y + query.up + STEP_SLACK + who->radius);
    walker_visit_ground(who, region, note_floor, &search);
    view_visit_solids(who->view, region, vec(0, 0, 0), note_solid, &search);
    capsule_floor *found = &search.found;
    found->hangs = found->hangs && found->normal.y < 1 &&
                   !has_ground_under_axis(who, vec_at_height(query.place, found->height));
    return *found;
}
