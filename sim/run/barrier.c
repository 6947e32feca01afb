#include "sim/run/barrier.h"

#include "replay/base/elementary.h"
#include "replay/base/vector.h"
#include "sim/judge/footing.h"
#include "sim/judge/judge.h"

#include <stdio.h>

#define HAIR 1e-4       /* keeps a sweep off the surface that the last one ended on */
#define LEAST_STEP 0.02 /* a body that takes no steps still goes up a ramp */

enum { STRIDE_LIMIT = 1 << 16, LIFTS = 4, STACK_LIMIT = 64, HALVINGS = 12 };

typedef struct {
    const nav_world *world;
    const nav_body_def *body;
    nav_vec3 to, heading; /* the latter is level, and of length 1 */
    double step, stride;
    nav_vec3 firm; /* the feet, when they were last on ground that is not steep */
} walk;

static nav_vec3 ahead(const walk *self, nav_vec3 from, double length)
{
    return vec3_add(from, vec3_scale(self->heading, length));
}

/* Moves the feet as far as they go. */
static nav_hit slide(const walk *self, nav_vec3 *feet, nav_vec3 travel)
{
    nav_hit hit = nav_body_sweep(self->world, self->body, NAV_POSE_STANDING, *feet, travel);
    *feet = vec3_add(*feet, vec3_scale(travel, hit.kind ? hit.fraction : 1));
    return hit;
}

static nav_hit slide_up(const walk *self, nav_vec3 *feet, double height)
{
    return slide(self, feet, (nav_vec3){0, height, 0});
}

static bool is_held(const walk *self, nav_vec3 feet)
{
    nav_body body = nav_body_at(self->world, self->body, feet);
    return nav_body_supported(&body);
}

/* ---- Where something is in the way ---- */

/* Of a ramp's top or a triangle, and of any length; for all else, straight up. */
static nav_vec3 normal_of(const nav_surfaces_def *level, nav_hit hit)
{
    if (hit.kind == NAV_HIT_TRIANGLE) {
        const nav_vec3 *corners = level->triangles[hit.tag].corners;
        return vec3_cross(vec3_subtract(corners[1], corners[0]),
                          vec3_subtract(corners[2], corners[0]));
    }
    if (hit.kind != NAV_HIT_COLLIDER)
        return (nav_vec3){0, 1, 0};
    const nav_collider *ramp = &level->colliders[hit.tag];
    nav_vec3 size = vec3_subtract(ramp->box.max, ramp->box.min);
    return (nav_vec3){ramp->slope_rise, ramp->slope_axis == NAV_SLOPE_X ? size.x : size.z, 0};
}

/* An upright face is a wall, and no slope. */
static bool is_steep(const nav_world *world, nav_hit hit)
{
    const nav_surfaces_def *level = nav_world_surfaces(world);
    if (!level)
        return false;
    nav_vec3 normal = normal_of(level, hit);
    double upright = fabs(normal.y) / sqrt(vec3_dot(normal, normal));
    return upright > HAIR && upright < angle_of_degrees(level->profile.max_slope).cosine - HAIR;
}

/* It feels its way up the face, shape by shape, for a top that is no higher than the goal. */
static barrier ledge_or_shape(const walk *self, nav_vec3 feet, nav_hit hit)
{
    barrier shape = {BARRIER_SHAPE, hit, feet, 0};
    double highest = self->to.y + self->step;
    if (self->to.y <= feet.y + self->step)
        return shape;
    for (int i = 0; i < STACK_LIMIT && hit.box.max.y <= highest; i++) {
        nav_vec3 top = feet;
        if (slide_up(self, &top, hit.box.max.y + HAIR - feet.y).kind)
            return shape;
        nav_hit higher =
            slide(self, &top, vec3_scale(self->heading, self->body->radius + self->stride));
        if (!higher.kind)
            return slide_up(self, &top, feet.y + self->step - top.y).kind
                       ? (barrier){BARRIER_LEDGE, hit, feet, top.y - feet.y}
                       : shape;
        hit = higher;
    }
    return shape;
}

/* ---- Where the ground ends ---- */

/* How far down the ground is under a point, or INFINITY if it is further than `depth`. */
static double depth_under(const walk *self, nav_vec3 point, double depth)
{
    nav_hit ground = nav_body_sight(self->world, self->body, vec3_raised(point, self->step),
                                    vec3_raised(point, -depth));
    return ground.kind ? ground.fraction * (self->step + depth) - self->step : INFINITY;
}

static bool has_ground(const walk *self, nav_vec3 feet, double along)
{
    return depth_under(self, ahead(self, feet, along), self->step) < INFINITY;
}

/* Where the ground ends, between two distances ahead of which only the first has any. */
static double find_brink(const walk *self, nav_vec3 feet, double with, double without)
{
    for (int i = 0; i < HALVINGS; i++) {
        double middle = (with + without) / 2;
        *(has_ground(self, feet, middle) ? &with : &without) = middle;
    }
    return with;
}

/* It is a gap if the goal is on the far side, or if nothing is below. */
static barrier gap_or_drop(const walk *self, nav_vec3 feet)
{
    double radius = self->body->radius, left = level_distance(feet, self->to);
    double behind = depth_under(self, ahead(self, feet, -radius), self->step);
    feet.y -= fmin(behind, 0); /* a capsule has begun to roll off */
    double brink = find_brink(self, feet, -2 * radius, self->stride), far = self->stride;
    for (int i = 0; i < STRIDE_LIMIT && far < left && !has_ground(self, feet, far); i++)
        far += self->stride;
    bool resumes = has_ground(self, feet, far);
    far = resumes ? find_brink(self, feet, far, far - self->stride) : left;

    double to_bottom = feet.y - nav_world_bounds(self->world).min.y + 1;
    double depth = depth_under(self, ahead(self, feet, radius + self->stride), to_bottom);
    bool leads_down = !resumes || self->to.y < feet.y - self->step;
    nav_vec3 at = ahead(self, feet, fmin(brink, 0));
    return leads_down && depth < INFINITY ? (barrier){BARRIER_DROP, .at = at, .size = depth}
                                          : (barrier){BARRIER_GAP, .at = at, .size = far - brink};
}

/* ---- The walk ---- */

/* Goes across, lifted by no more than it needs, since there may be a lintel. If no lift will do,
 * the feet stop at the shape. */
static nav_hit cross(const walk *self, nav_vec3 *feet, nav_vec3 travel)
{
    nav_vec3 start = *feet;
    nav_hit hit = slide(self, feet, travel);
    for (int i = 1; hit.kind && self->step > 0 && i <= LIFTS; i++) {
        nav_vec3 lifted = start;
        slide_up(self, &lifted, self->step * i / LIFTS + HAIR);
        nav_hit higher = slide(self, &lifted, travel);
        if (!higher.kind)
            *feet = lifted;
        if (!higher.kind || i == LIFTS)
            hit = higher;
    }
    return hit;
}

static barrier take_stride(walk *self, nav_vec3 *feet, double length)
{
    nav_vec3 start = *feet;
    nav_hit hit = cross(self, feet, vec3_scale(self->heading, length));
    if (hit.kind)
        return ledge_or_shape(self, *feet, hit);

    nav_vec3 lower = *feet;
    nav_hit floor = slide_up(self, &lower, start.y - self->step - HAIR - lower.y);
    if (floor.kind)
        *feet = lower;
    nav_body body = nav_body_at(self->world, self->body, *feet);
    nav_hit harm = nav_body_harm(self->world, self->body, &body);
    if (harm.kind)
        return (barrier){BARRIER_HARM, harm, start, 0};
    bool is_borne = nav_body_supported(&body);
    if (!is_steep(self->world, floor))
        self->firm = *feet;
    else if (!is_borne || fabs(feet->y - self->firm.y) > self->step)
        return (barrier){BARRIER_SLOPE, floor, self->firm, 0};
    if (is_borne)
        return (barrier){BARRIER_NONE, .at = *feet};
    return floor.kind && feet->y > start.y ? ledge_or_shape(self, start, floor)
                                           : gap_or_drop(self, start);
}

/* The feet are straight over or under the goal. */
static barrier between_storeys(const walk *self, nav_vec3 feet)
{
    double rise = self->to.y - feet.y;
    if (fabs(rise) <= self->step + self->body->radius)
        return (barrier){BARRIER_NONE, .at = feet};
    nav_vec3 end = feet;
    nav_hit hit = slide_up(self, &end, rise);
    if (hit.kind)
        return (barrier){BARRIER_SHAPE, hit, feet, 0};
    bool climbs = rise < 0 || is_held(self, vec3_raised(feet, rise / 2));
    return climbs ? (barrier){BARRIER_NONE, .at = feet}
                  : (barrier){BARRIER_HEIGHT, .at = feet, .size = rise};
}

barrier barrier_between(const nav_world *world, const nav_body_def *body, nav_vec3 from,
                        nav_vec3 to)
{
    double left = level_distance(from, to);
    walk self = {world, body, to, .stride = body->radius / 2, .firm = from};
    if (left > 0)
        self.heading = (nav_vec3){(to.x - from.x) / left, 0, (to.z - from.z) / left};
    if (nav_world_grid(world)) {
        self.to.y = from.y;
    } else {
        self.step = fmax(judge_step_height(world, body), LEAST_STEP);
        self.stride = fmin(self.stride, self.step / 2);
    }
    for (int i = 0; i < STRIDE_LIMIT && left > 0; i++, left -= self.stride) {
        barrier found = take_stride(&self, &from, fmin(left, self.stride));
        if (found.kind)
            return found;
    }
    return left > 0 ? (barrier){BARRIER_NONE, .at = from} : between_storeys(&self, from);
}

/* ---- Words ---- */

label barrier_label(const nav_world *world, barrier found)
{
    label said, name = word_hit(world, found.hit);
    double size = round_to(100, found.size);
    switch (found.kind) {
    case BARRIER_NONE:
        return (label){"nothing is in the way"};
    case BARRIER_SHAPE:
        snprintf(said.text, sizeof said.text, "%.210s is in the way", name.text);
        break;
    case BARRIER_LEDGE:
        snprintf(said.text, sizeof said.text, "%.210s makes a ledge %g high", name.text, size);
        break;
    case BARRIER_DROP:
        snprintf(said.text, sizeof said.text, "the ground drops by %g", size);
        break;
    case BARRIER_GAP:
        snprintf(said.text, sizeof said.text, "there is a gap %g wide", size);
        break;
    case BARRIER_SLOPE:
        snprintf(said.text, sizeof said.text, "%.210s is too steep", name.text);
        break;
    case BARRIER_HARM:
        snprintf(said.text, sizeof said.text, "%.210s would harm it", name.text);
        break;
    case BARRIER_HEIGHT:
        snprintf(said.text, sizeof said.text, "there is nothing to climb for the %g up", size);
        break;
    }
    return said;
}
