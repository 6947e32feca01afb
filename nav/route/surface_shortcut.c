/* The validator on surfaces: it walks the body along a shortcut, as the bake does a connection, but
 * passes quickly over the squares that the bake found calm. */
#include "nav/graph/surfaces/bake.h"
#include "nav/move/support.h"
#include "nav/route/route.h"

/* In spacings. */
#define VOLUME_STRIDE 0.5
#define FIRST_STRIDE 2.0
#define SHORT_OF_THE_EDGE 0.01

static bool stays_in_volumes(const treader *body, nav_vec3 from, nav_vec3 travel)
{
    const surface_set *surfaces = &body->view->world->surfaces;
    if (!surfaces->def.volume_count)
        return true;
    double stride = VOLUME_STRIDE * surfaces->def.profile.spacing;
    int32_t strides = floor_int(vec_length(travel) / stride) + 1;
    for (int32_t i = 1; i < strides; i++) {
        from = tread_along(body, from, vec_scale(travel, 1.0 / strides)).feet;
        if (!surfaces_enclose(surfaces, from))
            return false;
    }
    return true;
}

/* How a line meets the lines of the lattice along one axis. */
typedef struct {
    double next, interval; /* as lengths of the way */
    int direction;
} crossings;

static crossings crossings_of(double past_corner, double heading, double spacing, int forward)
{
    if (heading == 0)
        return (crossings){INFINITY, INFINITY, forward};
    return (crossings){(heading > 0 ? spacing - past_corner : -past_corner) / heading,
                       spacing / fabs(heading), heading > 0 ? forward : bake_opposite(forward)};
}

static bool meets_solids(const treader *body, nav_vec3 feet, nav_vec3 travel, double low,
                         double high)
{
    world_view solids = *body->view;
    solids.terrain = false;
    nav_box box = box_grow(box_of_point(feet), body->radius, 0);
    return (solids.obstacles || solids.self) &&
           !view_passes(&solids, box_between_heights(box, low, high + body->height), travel);
}

/* Moves `feet` as far as the squares are calm, and at most `length`. Returns how far that is. */
static double cross_calm(const shared_bake *bake, const treader *body, nav_vec3 *feet,
                         nav_vec3 heading, double length)
{
    const nav_bake_point *points = bake->points.items;
    double spacing = bake->spacing, rise = bake_gentle_rise(body, spacing);
    nav_vec3 corner =
        vec(floor(feet->x / spacing) * spacing, feet->y, floor(feet->z / spacing) * spacing);
    uint32_t square = bake_point_at(bake, corner, rise);
    crossings x = crossings_of(feet->x - corner.x, heading.x, spacing, BAKE_EAST);
    crossings z = crossings_of(feet->z - corner.z, heading.z, spacing, BAKE_SOUTH);
    double gone = 0, last = feet->y, low = last, high = last;
    while (gone < length && square != NAV_NO_POINT && bake->calm[square]) {
        last = points[square].position.y;
        low = lesser(low, last);
        high = greater(high, last);
        crossings *first = x.next < z.next ? &x : &z;
        gone = first->next;
        first->next += first->interval;
        square = points[square].neighbours[first->direction];
    }
    gone = lesser(gone - SHORT_OF_THE_EDGE * spacing, length);
    nav_vec3 travel = vec_scale(heading, gone);
    if (gone <= 0 || meets_solids(body, *feet, travel, low - rise, high + rise))
        return 0;
    nav_vec3 end = vec_at_height(vec_add(*feet, travel), last);
    ground_survey under = tread_survey(body, vec_at_height(end, last + rise), 0, 2 * rise);
    if (!under.shape)
        return 0;
    *feet = vec_at_height(end, under.ground.height);
    return gone;
}

static bool walk(const treader *body, nav_vec3 *feet, nav_vec3 travel)
{
    tread walked = support_walk(body, *feet, travel, true);
    bool is_sound = walked.done && stays_in_volumes(body, *feet, travel);
    *feet = walked.feet;
    return is_sound;
}

/* Between calm stretches it walks, in strides that grow until it finds another. */
static bool hurry(const shared_bake *bake, const treader *body, nav_vec3 *feet, nav_vec3 travel)
{
    nav_vec3 heading = vec_unit(travel);
    double stride = 0, left = vec_length(travel);
    while (left > 0) {
        double crossed = cross_calm(bake, body, feet, heading, left);
        left -= crossed;
        stride =
            lesser(crossed > 0 || stride == 0 ? FIRST_STRIDE * bake->spacing : 2 * stride, left);
        if (stride == 0)
            break;
        nav_vec3 step = vec_scale(heading, stride);
        nav_box reach = box_stretch(box_of_point(*feet), step);
        handful near;
        treader here =
            treader_near(body, box_grow(reach, 0, stride + 2 * tread_greatest_lift(body)), &near);
        if (!walk(&here, feet, step))
            return false;
        left -= stride;
    }
    return true;
}

bool surface_shortcut_is_valid(const route_job *job, nav_vec3 from, nav_vec3 to)
{
    const mover *who = job->who;
    world_view view = job->solids ? *job->solids : who->view;
    view.terrain = true;
    treader body = treader_of(&view, who->body.radius, who->body.height);
    if (who->model.smoothing == NAV_SMOOTHING_SAMPLED) {
        tread probed = support_line(&body, from, vec(0, 0, 0), vec_level(from, to));
        return probed.done && fabs(probed.feet.y - to.y) <= body.step;
    }
    const surface_set *surfaces = &who->world->surfaces;
    const nav_profile *profile = &surfaces->def.profile;
    bool has_calm = surfaces->bake && body.radius == profile->radius &&
                    body.height == profile->height && bake_gentle_rise(&body, profile->spacing) > 0;
    nav_vec3 travel = vec_level(from, to);
    return (has_calm ? hurry(surfaces->bake, &body, &from, travel) : walk(&body, &from, travel)) &&
           fabs(from.y - to.y) <= SAME_FLOOR;
}
