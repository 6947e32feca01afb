/* Testing a shortcut on surfaces. It walks the body along, as the bake does a connection, but
 * passes quickly over the squares that the bake found open. */
#include "nav/motor/surfaces/body.h"
#include "nav/world/bake_points.h"

/* In spacings. */
#define VOLUME_TEST_SPACING 0.5
#define COST_TEST_SPACING 0.5
#define PIECE 2.0
#define SHORT_OF_THE_EDGE 0.01

static bool stays_in_volumes(const surface_walker *body, nav_vec3 from, nav_vec3 travel)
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

static bool meets_solids(const surface_walker *body, nav_vec3 feet, nav_vec3 travel, double low,
                         double high)
{
    world_view solids = *body->view;
    solids.terrain = false;
    nav_box box = box_grow(box_of_point(feet), body->radius, 0);
    return (solids.obstacles || solids.self) &&
           !view_passes(&solids, box_between_heights(box, low, high + body->height), travel);
}

/* Moves `feet` as far as the squares are open, and at most `length`. Returns how far that is. */
static double cross_open_squares(const shared_bake *bake, const surface_walker *body,
                                 nav_vec3 *feet, nav_vec3 heading, double length)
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
    double floor_height = walker_floor(body, vec_at_height(end, last + rise), 0, 2 * rise);
    if (floor_height == -INFINITY)
        return 0;
    *feet = vec_at_height(end, floor_height);
    return gone;
}

/* A body that is more than a step over the ground at its centre is on a slope or a stair, or else
 * is held up by its edge. */
static bool is_over_its_ground(const surface_walker *body, nav_vec3 feet)
{
    double ground = probe_ground(body, feet, vec(0, 0, 0)).ground.height;
    return feet.y - ground <= body->step + STEP_SLACK ||
           walk_reaches(probe_stand(body, vec_at_height(feet, ground)), feet);
}

static bool walk_piece(const surface_walker *uncached, nav_vec3 *feet, nav_vec3 travel)
{
    nav_box reach = box_stretch(box_of_point(*feet), travel);
    shape_cache near;
    surface_walker body = walker_near(
        uncached, box_grow(reach, 0, vec_length(travel) + 2 * walker_greatest_lift(uncached)),
        &near);
    walk_result walked = probe_walk(&body, *feet, travel, true);
    bool is_sound = walked.done && is_over_its_ground(&body, walked.feet) &&
                    stays_in_volumes(&body, *feet, travel);
    *feet = walked.feet;
    return is_sound;
}

static bool walk(const surface_walker *body, const shared_bake *bake, nav_vec3 *feet,
                 nav_vec3 travel)
{
    double spacing = body->view->world->surfaces.def.profile.spacing;
    bool has_open_squares = bake && bake_gentle_rise(body, spacing) > 0;
    nav_vec3 heading = vec_unit(travel);
    for (double left = vec_length(travel); left > 0;) {
        left -= has_open_squares ? cross_open_squares(bake, body, feet, heading, left) : 0;
        double piece = lesser(PIECE * spacing, left);
        if (piece > 0 && !walk_piece(body, feet, vec_scale(heading, piece)))
            return false;
        left -= piece;
    }
    return true;
}

bool surface_try_walk(const mover *who, nav_vec3 from, nav_vec3 travel, nav_vec3 *end)
{
    const nav_body_def *def = &who->body;
    surface_walker body = walker_of(&who->view, def->radius, def->height);
    *end = from;
    return walk(&body, surfaces_find_bake(&who->world->surfaces, def->radius, def->height), end,
                travel);
}

/* Whether it crosses no dearer ground than the moves that it replaces, nor more of that. */
static bool is_affordable(const surface_walker *body, const shortcut_limits *limits, nav_vec3 feet,
                          nav_vec3 travel)
{
    double spacing = body->view->world->surfaces.def.profile.spacing;
    double length = vec_length(travel), weighted_length = 0;
    int32_t pieces = floor_int(length / (COST_TEST_SPACING * spacing)) + 1;
    for (int32_t i = 0; i < pieces; i++) {
        feet = walker_walk(body, feet, vec_scale(travel, 1.0 / pieces)).feet;
        double cost = probe_cost(body, feet);
        if (cost > limits->highest_multiplier)
            return false;
        weighted_length += cost * length / pieces;
    }
    /* Sampling and widening both blur the sum. */
    return weighted_length <= limits->weighted_length + limits->highest_multiplier * spacing;
}

bool surface_allows_shortcut(const mover *who, const world_view *solids,
                             const shortcut_limits *limits, leg *shortcut)
{
    nav_vec3 from = shortcut->from.position, to = shortcut->move.to.position;
    nav_vec3 travel = vec_level(from, to), feet = from;
    world_view view = solids ? *solids : who->view;
    view.terrain = true;
    surface_walker body = walker_of(&view, who->body.radius, who->body.height);
    const surface_set *surfaces = &who->world->surfaces;
    bool is_walkable;
    if (who->model.smoothing == NAV_SMOOTHING_SAMPLED) {
        walk_result probed = probe_along(&body, from, vec(0, 0, 0), travel);
        is_walkable = probed.done && fabs(probed.feet.y - to.y) <= body.step;
    } else {
        is_walkable = walk(&body, surfaces_find_bake(surfaces, who->body.radius, who->body.height),
                           &feet, travel) &&
                      fabs(feet.y - to.y) <= SAME_FLOOR;
    }
    return is_walkable &&
           (!surfaces_have_costs(surfaces) || is_affordable(&body, limits, from, travel));
}
