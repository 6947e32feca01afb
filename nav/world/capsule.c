#include "nav/world/capsule.h"

enum { ADVANCE_LIMIT = 48 }; /* each at least halves the way to a graze */

static double squared(nav_vec3 v)
{
    return vec_dot(v, v);
}

static nav_vec3 nearest_on_segment(nav_vec3 a, nav_vec3 b, nav_vec3 point)
{
    nav_vec3 along = vec_sub(b, a);
    double length = squared(along);
    return length > 0
               ? vec_advance(a, along, clamp(vec_dot(vec_sub(point, a), along) / length, 0, 1))
               : a;
}

/* Of a point in the triangle's plane. */
static bool triangle_holds(const convex_shape *shape, nav_vec3 point)
{
    nav_vec3 normal = vec_scale(shape->normal, shape->reversed ? -1 : 1);
    for (int i = 0; i < 3; i++) {
        nav_vec3 corner = shape->corners[i], side = vec_sub(shape->corners[(i + 1) % 3], corner);
        if (vec_dot(vec_cross(side, vec_sub(point, corner)), normal) < 0)
            return false;
    }
    return true;
}

/* A box or a ramp is the same all the way across, so the line up its top that is nearest to a
 * place can stand for the whole top. */
static void top_line_near(const convex_shape *shape, nav_vec3 place, nav_vec3 ends[2])
{
    const nav_box *bounds = &shape->bounds;
    nav_vec3 over = vec(clamp(place.x, bounds->min.x, bounds->max.x), bounds->max.y,
                        clamp(place.z, bounds->min.z, bounds->max.z));
    ends[0] = ends[1] = over;
    if (shape->form == SHAPE_BOX)
        return;
    if (shape->normal.x != 0) {
        ends[0].x = bounds->min.x;
        ends[1].x = bounds->max.x;
    } else {
        ends[0].z = bounds->min.z;
        ends[1].z = bounds->max.z;
    }
    for (int i = 0; i < 2; i++)
        ends[i].y = shape_top_at(shape, ends[i]);
}

/* ---- The nearest point ---- */

static nav_vec3 on_axis_near(const capsule *body, nav_vec3 point)
{
    return vec_at_height(body->low, clamp(point.y, body->low.y, body->low.y + body->length));
}

static nav_vec3 nearest_on_solid(const capsule *body, const convex_shape *shape)
{
    const nav_box *bounds = &shape->bounds;
    nav_vec3 beside = vec(clamp(body->low.x, bounds->min.x, bounds->max.x), body->low.y,
                          clamp(body->low.z, bounds->min.z, bounds->max.z));
    if (body->low.y <= shape_top_at(shape, beside))
        return vec_at_height(beside, greater(body->low.y, bounds->min.y));
    nav_vec3 ends[2];
    top_line_near(shape, body->low, ends);
    return nearest_on_segment(ends[0], ends[1], body->low);
}

/* First as seen from above, and then from the nearest place on the axis to that. */
static nav_vec3 nearest_on_edge(const capsule *body, nav_vec3 a, nav_vec3 b)
{
    nav_vec3 level = vec_level(a, b);
    double length = squared(level);
    double share = length > 0 ? clamp(vec_dot(vec_level(a, body->low), level) / length, 0, 1) : 0;
    return nearest_on_segment(a, b, on_axis_near(body, vec_advance(a, vec_sub(b, a), share)));
}

static nav_vec3 nearest_on_triangle(const capsule *body, const convex_shape *shape)
{
    const nav_vec3 *corners = shape->corners;
    nav_vec3 normal = shape->normal, from = body->low;
    double above = vec_dot(vec_sub(from, corners[0]), normal);
    if (above < 0 && normal.y > 0) {
        double lift = lesser(-above / normal.y, body->length);
        from.y += lift;
        above += lift * normal.y;
    }
    nav_vec3 best = vec_advance(from, normal, -above);
    if (triangle_holds(shape, best))
        return best;
    double least = INFINITY;
    for (int i = 0; i < 3; i++) {
        nav_vec3 point = nearest_on_edge(body, corners[i], corners[(i + 1) % 3]);
        double distance = squared(vec_sub(on_axis_near(body, point), point));
        if (distance < least) {
            least = distance;
            best = point;
        }
    }
    return best;
}

capsule_contact capsule_nearest(const capsule *body, const convex_shape *shape)
{
    nav_vec3 point = shape->form == SHAPE_TRIANGLE ? nearest_on_triangle(body, shape)
                                                   : nearest_on_solid(body, shape);
    nav_vec3 away = vec_sub(on_axis_near(body, point), point);
    double distance = vec_length(away);
    return (capsule_contact){point,
                             distance > CONTACT ? vec_scale(away, 1 / distance) : vec(0, 1, 0),
                             distance - body->radius};
}

/* ---- Dropping ---- */

/* Keeps the higher of `rest` and the contact with a segment. In the upright plane through the
 * segment the ball is a circle, which touches where the segment is its tangent, or at an end. */
static void drop_on_segment(const capsule *body, nav_vec3 a, nav_vec3 b, capsule_contact *rest)
{
    nav_vec3 level = vec_level(a, b), offset = vec_level(a, body->low);
    double aside_by_run = vec_dot(offset, vec_across(level)), radius = body->radius;
    if (aside_by_run * aside_by_run > (radius * radius + CONTACT) * squared(level) + CONTACT)
        return;
    double run = vec_length(level), rise = b.y - a.y;
    nav_vec3 point = rise > 0 ? b : a;
    if (run > CONTACT) {
        double along = vec_dot(offset, level) / run;
        double circle = radius * radius - (squared(offset) - along * along);
        if (circle <= 0)
            return;
        along += sqrt(circle / (run * run + rise * rise)) * rise;
        point = vec_advance(a, vec_sub(b, a), clamp(along / run, 0, 1));
    }
    nav_vec3 aside = vec_level(point, body->low);
    double height = radius * radius - squared(aside);
    if (height <= radius * CONTACT) /* it only touches, with its side */
        return;
    height = sqrt(height);
    double gap = body->low.y - (point.y + height);
    if (gap < rest->gap)
        *rest = (capsule_contact){point, vec_scale(vec_at_height(aside, height), 1 / radius), gap};
}

static bool drop_on_face(const capsule *body, const convex_shape *shape, capsule_contact *rest)
{
    if (shape->normal.y < CONTACT)
        return false;
    nav_vec3 point = vec_advance(body->low, shape->normal, -body->radius);
    double below = point.y;
    point.y = shape_top_at(shape, point);
    if (!triangle_holds(shape, point))
        return false;
    *rest = (capsule_contact){point, shape->normal, below - point.y};
    return true;
}

bool capsule_drop(const capsule *body, const convex_shape *shape, capsule_contact *rest)
{
    rest->gap = INFINITY;
    if (shape->form != SHAPE_TRIANGLE) {
        nav_vec3 ends[2];
        top_line_near(shape, body->low, ends);
        drop_on_segment(body, ends[0], ends[1], rest);
    } else if (!drop_on_face(body, shape, rest)) {
        for (int i = 0; i < 3; i++)
            drop_on_segment(body, shape->corners[i], shape->corners[(i + 1) % 3], rest);
    }
    return rest->gap < INFINITY;
}

/* ---- Sweeping ---- */

/* The gap is a convex function of the way gone, so Newton's method never passes the first meeting,
 * and once the gap stops closing there is none. */
static bool find_meeting(capsule body, const convex_shape *shape, nav_vec3 travel, double *fraction)
{
    nav_vec3 start = body.low;
    double gone = 0;
    *fraction = 0;
    for (int i = 0; i < ADVANCE_LIMIT; i++) {
        body.low = vec_advance(start, travel, gone);
        capsule_contact nearest = capsule_nearest(&body, shape);
        if (nearest.gap < -CONTACT)
            return true;
        double closing = -vec_dot(nearest.normal, travel);
        if (closing <= 0 || gone == 1)
            return false;
        if (nearest.gap > 0)
            *fraction = lesser(gone + nearest.gap / closing, 1);
        gone = lesser(gone + (nearest.gap + 2 * CONTACT) / closing, 1);
    }
    return false;
}

bool capsule_sweep(capsule body, const convex_shape *shape, nav_vec3 travel, interval *during)
{
    if (!find_meeting(body, shape, travel, &during->min))
        return false;
    body.low = vec_add(body.low, travel);
    find_meeting(body, shape, vec_scale(travel, -1), &during->max);
    during->max = 1 - during->max;
    return true;
}
