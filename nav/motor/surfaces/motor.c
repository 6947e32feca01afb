/* The body on surfaces: a box or a capsule that goes up and down with the ground. */
#include "nav/motor/surfaces/body.h"

#define FALL_SLACK 0.01
#define CAPSULE_SLACK 0.005 /* it goes in strides, so a plan may pass a sliver that stops it */

/* In radii. A route may turn at the very corner of a wall, which a body can only touch. */
#define ACCEPTANCE 1.1

/* The bits of a walk's style. */
enum { HEIGHT_IS_HINT = 1, PLACE_IS_HINT = 2 };

static bool accepts(const nav_body_def *def)
{
    return !def->flying && def->radius_z == 0 && constant_speed_accepts(def);
}

static double step_height(const nav_world *world)
{
    return world->surfaces.def.profile.step_height;
}

/* Whether it is near the end, and gets no nearer. */
static bool is_as_near_as_it_gets(const steering *now)
{
    const nav_move *move = &now->leg->move;
    double near =
        now->def->tolerance + (move->style & PLACE_IS_HINT ? ACCEPTANCE * now->def->radius : 0);
    near += world_has_capsules(now->view->world) ? CAPSULE_SLACK : 0;
    return now->progress->idle_ticks > 0 &&
           level_distance(now->body->position, move->to.position) < near;
}

/* It has missed if it gets there on another storey, or on a leg of ours falls further than a step.
 */
static leg_verdict watch(const steering *now)
{
    if (now->leg->move.kind == NAV_MOVE_RIDE)
        return ride_watch(now);
    leg_verdict verdict = constant_speed_watch(now);
    verdict = is_as_near_as_it_gets(now) ? LEG_DONE : verdict;
    const nav_body *body = now->body;
    bool is_hint = now->leg->move.style & HEIGHT_IS_HINT;
    double limit = step_height(now->view->world) + FALL_SLACK + now->def->tolerance;
    /* A capsule has sunk by its radius before it leaves an edge. */
    limit += world_has_capsules(now->view->world) ? now->def->radius : 0;
    limit = is_hint ? greater(limit, now->def->height) : limit;
    if (is_hint ? body->position.y < now->view->world->bounds.min.y - limit
                : body->fall > limit && now->progress->ticks > 1)
        return LEG_MISSED;
    if (verdict != LEG_DONE || (now->progress->halts && is_vehicle(now->def)))
        return verdict;
    bool is_off_storey = fabs(body->position.y - now->leg->move.to.position.y) > limit;
    if (!body->grounded && (is_off_storey || !is_hint))
        return LEG_UNDER_WAY;
    return is_off_storey ? LEG_MISSED : LEG_DONE;
}

/* A box that slid toward a place just round a corner would only ever close a share of what is left,
 * so it makes for that place's line. It does so only on its way onto a route, which has no cost:
 * a planned move is meant to be straight, and one that is not must show. */
static nav_vec3 find_aim(const steering *now)
{
    const nav_body *body = now->body;
    const nav_move *move = &now->leg->move;
    leg_progress *progress = now->progress;
    nav_vec3 end = move->to.position, slid = body->velocity;
    /* A vehicle touches nothing while it turns that way, and must not forget why it does. */
    if (!is_vehicle(now->def) || !progress->slides) {
        progress->slides = body->bumped && move->cost == 0 && !(move->style & HEIGHT_IS_HINT) &&
                           !world_has_capsules(now->view->world) && (slid.x == 0) != (slid.z == 0);
        progress->slides_along_x = slid.z == 0;
    }
    nav_vec3 abreast = progress->slides_along_x ? vec(end.x, end.y, body->position.z)
                                                : vec(body->position.x, end.y, end.z);
    progress->slides &= level_distance(body->position, abreast) >= CONTACT;
    return progress->slides ? abreast : end;
}

static nav_controls steer(const steering *now)
{
    return now->leg->move.kind == NAV_MOVE_RIDE ? ride_steer(now)
                                                : constant_speed_steer_to(now, find_aim(now));
}

/* A navmesh floats over its floor, and cuts through stairs. The waypoint is set on the ground that
 * is nearest to it. */
static void loosen(const mover *who, nav_move *move, bool is_waypoint)
{
    move->style = is_waypoint ? HEIGHT_IS_HINT | PLACE_IS_HINT : HEIGHT_IS_HINT;
    if (!is_waypoint)
        return;
    surface_walker body = walker_of(&who->view, who->body.radius, who->body.height);
    surface_walker probe = probe_of(&body);
    nav_vec3 hint = move->to.position;
    double reach = greater(body.step, body.height);
    double below = walker_floor(&probe, hint, 0, reach),
           above = walker_floor(&probe, hint, greater(body.step, reach / 2), 0);
    /* A floor that has other ground so close above it is buried. */
    double ground =
        above > -INFINITY && (above - below < body.height || above - hint.y < hint.y - below)
            ? above
            : below;
    if (ground > -INFINITY)
        move->to.position = motor_place(who, vec_at_height(hint, ground)).position;
}

static bool can_finish(const mover *who, const leg *tried, const nav_body *start,
                       leg_progress so_far)
{
    nav_body body = *start;
    if (is_vehicle(&who->body) && !vehicle_lines_up(who, tried, &body, &so_far, NULL, NULL))
        return false;
    steering now = {&who->view, &who->body, tried, &so_far, &body};
    leg_verdict verdict;
    while ((verdict = leg_watch(&now)) < LEG_DONE)
        motor_step(&who->view, &who->body, &body, leg_steer(&now));
    return verdict == LEG_DONE && (tried->move.style & HEIGHT_IS_HINT ||
                                   fabs(body.position.y - tried->move.to.position.y) < SAME_HEIGHT);
}

static bool can_walk(const mover *who, nav_vec3 from, nav_vec3 to)
{
    surface_walker body = walker_of(&who->view, who->body.radius, who->body.height);
    return walk_reaches(probe_walk(&body, from, vec_level(from, to), true), to);
}

static bool follow_ground(const world_view *view, const nav_body_def *def, nav_vec3 from,
                          nav_vec3 travel, nav_vec3 *end)
{
    surface_walker body = walker_of(view, def->radius, def->height);
    walk_result walked = walker_walk(&body, from, travel);
    *end = walked.feet;
    return walked.done;
}

static double ground_cost(const mover *who, nav_vec3 feet)
{
    if (!surfaces_have_costs(&who->world->surfaces))
        return 1;
    surface_walker body = walker_of(&who->view, who->body.radius, who->body.height);
    return probe_cost(&body, feet);
}

const motor surface_motor = {
    .defaults = {sizeof(nav_body_def), DEFAULT_PROFILE_RADIUS, DEFAULT_PROFILE_HEIGHT, .speed = 2,
                 .tick_rate = NAV_BLOCK_TICK_RATE},
    .accepts = accepts,
    .box = upright_box,
    .place = surface_place,
    .step = surface_step,
    .step_solid = surface_step_solid,
    .top_speed = constant_top_speed,
    .step_height = step_height,
    .bump_height = CONSTANT_SPEED_BUMP_HEIGHT,
    .precision = CONTACT,
    .falls = true,
    .steer = steer,
    .watch = watch,
    .can_finish = can_finish,
    .loosen = loosen,
    .can_walk = can_walk,
    .try_walk = surface_try_walk,
    .ground_multiplier = ground_cost,
    .follow_ground = follow_ground,
    .allows_shortcut = surface_allows_shortcut,
    .can_board = ride_can_board,
    .admit_ride = ride_admit,
};
