/* Testing a shortcut on surfaces. It walks the body along, as the bake does a connection, but
 * passes quickly over the squares that the bake found open. */
#include "nav/motor/surfaces/body.h"
#include "nav/world/bake_points.h"

/* In spacings. */
#define VOLUME_TEST_SPACING 0.5
#define FIRST_PIECE 2.0
#define SHORT_OF_THE_EDGE 0.01

static bool stays_in_volumes(const box_walker *body, nav_vec3 from, nav_vec3 travel)
{
    const surface_set *surfaces = &body->view->world->surfaces;
    if (!surfaces->def.volume_count)
        return true;
    double piece = VOLUME_TEST_SPACING * surfaces->def.profile.spacing;
    int32_t pieces = floor_int(vec_length(travel) / piece) + 1;
    for (int32_t i = 1; i < pieces; i++) {
        from = walker_walk(body, from, vec_scale(travel, 1.0 / pieces)).feet;
        if (!surfaces_enclose(surfaces, from))
            return false;
    }
    return true;
}

/* How a line meets the lines of samples along one axis. */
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

static bool meets_solids(const box_walker *body, nav_vec3 feet, nav_vec3 travel, double low,
                         double high)
{
    world_view solids = *body->view;
    solids.terrain = false;
    nav_box box = box_grow(box_of_point(feet), body->radius, 0);
    return (solids.obstacles || solids.self) &&
           !view_passes(&solids, box_between_heights(box, low, high + body->height), travel);
}

/* Moves `feet` as far as the squares are open, and at most `length`. Returns how far that is. */
static double cross_open_squares(const shared_bake *bake, const box_walker *body, nav_vec3 *feet,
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
    while (gone < length && square != NAV_NO_POINT && bake->open_squares[square]) {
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
    ground_contact under = walker_find_ground(body, vec_at_height(end, last + rise), 0, 2 * rise);
    if (!under.shape)
        return 0;
    *feet = vec_at_height(end, under.ground.height);
    return gone;
}

static bool walk(const box_walker *body, nav_vec3 *feet, nav_vec3 travel)
{
    walk_result walked = probe_walk(body, *feet, travel, true);
    bool is_sound = walked.done && stays_in_volumes(body, *feet, travel);
    *feet = walked.feet;
    return is_sound;
}

/* Between open stretches it walks, in pieces that grow until it finds another. */
static bool walk_quickly(const shared_bake *bake, const box_walker *body, nav_vec3 *feet,
                         nav_vec3 travel)
{
    nav_vec3 heading = vec_unit(travel);
    double piece = 0, left = vec_length(travel);
    while (left > 0) {
        double crossed = cross_open_squares(bake, body, feet, heading, left);
        left -= crossed;
        piece = lesser(crossed > 0 || piece == 0 ? FIRST_PIECE * bake->spacing : 2 * piece, left);
        if (piece == 0)
            break;
        nav_vec3 step = vec_scale(heading, piece);
        nav_box reach = box_stretch(box_of_point(*feet), step);
        shape_cache near;
        box_walker here =
            walker_near(body, box_grow(reach, 0, piece + 2 * walker_greatest_lift(body)), &near);
        if (!walk(&here, feet, step))
            return false;
        left -= piece;
    }
    return true;
}

bool surface_allows_shortcut(const mover *who, const world_view *solids,
                             const shortcut_limits *limits, leg *shortcut)
{
    (void)limits;
    nav_vec3 from = shortcut->from.position, to = shortcut->move.to.position;
    world_view view = solids ? *solids : who->view;
    view.terrain = true;
    box_walker body = walker_of(&view, who->body.radius, who->body.height);
    if (who->model.smoothing == NAV_SMOOTHING_SAMPLED) {
        walk_result probed = probe_along(&body, from, vec(0, 0, 0), vec_level(from, to));
        return probed.done && fabs(probed.feet.y - to.y) <= body.step;
    }
    const surface_set *surfaces = &who->world->surfaces;
    const nav_profile *profile = &surfaces->def.profile;
    bool has_open_squares = surfaces->bake && body.radius == profile->radius &&
                            body.height == profile->height &&
                            bake_gentle_rise(&body, profile->spacing) > 0;
    nav_vec3 travel = vec_level(from, to);
    return (has_open_squares ? walk_quickly(surfaces->bake, &body, &from, travel)
                             : walk(&body, &from, travel)) &&
           fabs(from.y - to.y) <= SAME_FLOOR;
}
