/* A proof that a capsule goes from one place to another, and meets nothing but what bears it.
 *
 * The height at which it rests on one convex shape is a concave function of its place. So the
 * shapes that bear it at the ends give a straight line that it never sinks below. Each shape is
 * then put behind a plane. If the capsule, on that line, dips through the plane only a little, it
 * can touch the shape only at nearly the plane's own slope. Where no plane will do, as at a step,
 * the way is halved until its pieces are strides. */
#include "nav/graph/surfaces/bake.h"
#include "nav/world/capsule_walker.h"

#include <float.h>

#define LEEWAY 0.5 /* in radii, above and below the straight way */

/* Heights are measured from the straight way between the two places. */
typedef struct {
    const surface_walker *body;
    double upright, tilt; /* the cosine and sine of the slope limit */
    double rise;          /* it goes no higher */
    double headroom;      /* nothing is in the way if it goes no higher */
} roll;

typedef struct {
    nav_vec3 way; /* the place on the straight way */
    double height;
    capsule_support support;
} roll_end;

/* The line that it never sinks below. */
typedef struct {
    nav_vec3 centres[2]; /* of the capsule's lower end */
    double heights[2];
} floor_line;

static nav_vec3 feet_of(const roll_end *end)
{
    return vec_at_height(end->way, end->way.y + end->height);
}

/* How far below one end the support of the other would bear it. */
static double drop_to(const roll *self, const roll_end *end, const convex_shape *support)
{
    capsule body = walker_capsule(self->body, feet_of(end));
    capsule_contact touch;
    return capsule_drop(&body, support, &touch) ? greater(touch.gap, 0) : INFINITY;
}

/* Each support gives a line that starts at its own end. This one is where those two cross. */
static floor_line find_line(const roll *self, const roll_end ends[2])
{
    double dip = 0;
    if (ends[0].support.shape != ends[1].support.shape) {
        double first = drop_to(self, &ends[0], ends[1].support.shape);
        double last = drop_to(self, &ends[1], ends[0].support.shape);
        dip = in_range(first + last, CONTACT, DBL_MAX) ? first * last / (first + last)
                                                       : lesser(first, last);
    }
    floor_line line;
    for (int i = 0; i < 2; i++) {
        line.heights[i] = ends[i].height - dip;
        line.centres[i] = ends[i].way;
        line.centres[i].y += line.heights[i] + self->body->radius;
    }
    return line;
}

/* The shape lies behind the plane. Returns the headroom that this leaves, or -INFINITY if the
 * capsule could touch the shape too steeply. */
static ALWAYS_INLINE double try_plane(roll *self, const floor_line *line, const convex_shape *shape,
                                      nav_vec3 point, nav_vec3 normal)
{
    double radius = self->body->radius;
    double reach = radius - SKIN - lesser(normal.y, 0) * (self->body->height - 2 * radius);
    double first = vec_dot(vec_sub(line->centres[0], point), normal) - reach;
    double last = vec_dot(vec_sub(line->centres[1], point), normal) - reach;
    double gap = lesser(first, last);
    if (gap >= 0)
        return normal.y >= 0 ? INFINITY
                             : lesser(line->heights[0] - first / normal.y,
                                      line->heights[1] - last / normal.y);
    if (normal.y <= self->upright || shape->grade == FACE_FORBIDDEN)
        return -INFINITY;
    double tilt = sqrt(normal.x * normal.x + normal.z * normal.z);
    /* The cosine of the angle between the plane and the slope limit. */
    if (radius + gap < radius * (self->upright * normal.y + self->tilt * tilt))
        return -INFINITY;
    self->rise = greater(self->rise, greater(line->heights[0] - first / normal.y,
                                             line->heights[1] - last / normal.y));
    return INFINITY;
}

/* Tries the top of its bounds, its face, and then the planes through its nearest points. */
static bool is_settled(roll *self, const floor_line *line, const convex_shape *shape)
{
    static const double shares[] = {0.5, 0, 1};
    double room = try_plane(self, line, shape, shape->bounds.max, vec(0, 1, 0));
    if (room < self->headroom && shape->corners) {
        bool is_above = vec_dot(vec_sub(line->centres[0], *shape->corners), shape->normal) > 0;
        room = try_plane(self, line, shape, *shape->corners,
                         vec_scale(shape->normal, is_above ? 1 : -1));
    }
    for (size_t i = 0; room < self->headroom && i < COUNT_OF(shares); i++) {
        capsule body = walker_capsule(self->body, line->centres[0]);
        body.low =
            vec_advance(line->centres[0], vec_sub(line->centres[1], line->centres[0]), shares[i]);
        capsule_contact nearest = capsule_nearest(&body, shape);
        room = greater(room, try_plane(self, line, shape, nearest.point, nearest.normal));
        if (nearest.gap < -SKIN)
            break;
    }
    if (room > -INFINITY)
        self->headroom = lesser(self->headroom, room);
    return room > -INFINITY;
}

/* Brings to the front the shapes that are still in doubt, and returns how many they are. */
static uint32_t settle(roll *self, const roll_end ends[2], const convex_shape **shapes,
                       uint32_t count)
{
    floor_line line = find_line(self, ends);
    if (lesser(line.heights[0], line.heights[1]) < -LEEWAY * self->body->radius)
        return count;
    self->rise = greater(self->rise, greater(line.heights[0], line.heights[1]));
    uint32_t left = 0;
    for (uint32_t i = 0; i < count; i++) {
        const convex_shape *shape = shapes[i];
        if (!is_settled(self, &line, shape)) {
            shapes[i] = shapes[left];
            shapes[left++] = shape;
        }
    }
    return left;
}

/* Lifts the place onto the shape, if that is higher. False if it may be in the way instead. */
static bool rest_on(const roll *self, const convex_shape *shape, roll_end *place)
{
    capsule body = walker_capsule(self->body, place->way);
    capsule_contact touch;
    if (!capsule_drop(&body, shape, &touch) || -touch.gap <= place->height)
        return true;
    if (fabs(touch.gap) > LEEWAY * body.radius || shape->grade == FACE_FORBIDDEN)
        return false;
    *place = (roll_end){place->way, -touch.gap, capsule_support_of(self->body, shape, &touch)};
    return true;
}

/* False if the capsule does not fit there. */
static bool find_middle(const roll *self, const roll_end ends[2], const convex_shape **shapes,
                        uint32_t count, roll_end *middle)
{
    const convex_shape *first = ends[0].support.shape, *last = ends[1].support.shape;
    *middle = (roll_end){vec_scale(vec_add(ends[0].way, ends[1].way), 0.5), .height = -INFINITY};
    bool is_clear = rest_on(self, first, middle);
    is_clear &= last == first || rest_on(self, last, middle);
    for (uint32_t i = 0; i < count; i++)
        is_clear &= shapes[i] == first || shapes[i] == last || rest_on(self, shapes[i], middle);
    capsule body = walker_capsule(self->body, feet_of(middle));
    for (uint32_t i = 0; middle->support.shape && !is_clear && i < count; i++) {
        if (capsule_nearest(&body, shapes[i]).gap < -SKIN)
            return false;
    }
    return middle->support.shape;
}

/* A piece that is as short as a stride is judged as a walk would: by its ends, if what is left is
 * too low to be grazed. */
static bool takes_stride(roll *self, const roll_end ends[2], const convex_shape **shapes,
                         uint32_t count)
{
    const surface_walker *who = self->body;
    const nav_vec3 feet[] = {feet_of(&ends[0]), feet_of(&ends[1])};
    capsule body = walker_capsule(who, vec_scale(vec_add(feet[0], feet[1]), 0.5));
    double highest = lesser(feet[0].y, feet[1].y) + greater(who->step, who->radius / 2);
    for (uint32_t i = 0; i < count; i++) {
        if (shapes[i]->grade == FACE_FORBIDDEN ||
            (shapes[i]->bounds.max.y > highest &&
             capsule_nearest(&body, shapes[i]).point.y > highest))
            return false;
    }
    double length = level_distance(feet[0], feet[1]), change = capsule_greatest_change(who, length);
    self->rise = greater(self->rise, greater(ends[0].height, ends[1].height) + length);
    int to = feet[1].y > feet[0].y;
    to = ends[to].support.is_step ? to : !to;
    floor_query query = {vec_at_height(feet[to], feet[!to].y), change, change,
                         vec_level(feet[!to], feet[to]), STEPS_AS_PLANNED};
    return fabs(feet[1].y - feet[0].y) <= change + STEP_SLACK &&
           (!ends[to].support.is_step || capsule_is_borne_by(who, query, ends[to].support.shape));
}

/* It reorders the shapes. NOLINTNEXTLINE(misc-no-recursion) */
static bool rolls_past(roll *self, const roll_end ends[2], const convex_shape **shapes,
                       uint32_t count)
{
    count = settle(self, ends, shapes, count);
    if (!count && !ends[0].support.is_step && !ends[1].support.is_step)
        return true;
    if (level_distance(ends[0].way, ends[1].way) <= SHORTEST_STRIDE * self->body->radius)
        return takes_stride(self, ends, shapes, count);
    roll_end middle;
    return find_middle(self, ends, shapes, count, &middle) &&
           rolls_past(self, (roll_end[]){ends[0], middle}, shapes, count) &&
           rolls_past(self, (roll_end[]){middle, ends[1]}, shapes, count);
}

bool prove_roll(const surface_walker *body, resting_place from, resting_place to, double *rise)
{
    double leeway = LEEWAY * body->radius, upright = least_upright_on_edge(body);
    shape_cache met;
    met.count = 0;
    met.region = box_grow(box_union(walker_bounds(body, from.feet), walker_bounds(body, to.feet)),
                          0, leeway);
    roll self = {body, upright, sqrt(1 - upright * upright), .headroom = leeway};
    const roll_end ends[] = {{from.feet, 0, from.support}, {to.feet, 0, to.support}};
    bool rolls =
        from.support.shape && to.support.shape &&
        view_visit_surfaces(body->view, body->near, met.region, vec(0, 0, 0), cache_add, &met) &&
        rolls_past(&self, ends, met.shapes, met.count);
    *rise = self.rise;
    return rolls && self.rise <= self.headroom;
}
