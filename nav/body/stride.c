/* The constant-speed motor on surfaces: it follows the ground, slides along what stops it, and
 * drops straight down where there is none. */
#include "nav/body/tread.h"

#define GRAVITY 9.8
#define TERMINAL_SPEED 50.0
#define SHORT_STEP 2.0 /* the shapes along a longer one are not worth gathering */

/* False if the ground is too far below, too steep or taken. */
static bool settle(const treader *who, nav_body *body, double lift)
{
    tread rest = tread_rest(who, body->position, lift);
    if (rest.done)
        body->position = rest.feet;
    return rest.done;
}

nav_body stride_body_at(const world_view *view, const nav_body_def *def, nav_vec3 position)
{
    treader who = treader_of(view, def->radius, def->height);
    nav_body body = {.position = position};
    body.grounded = settle(&who, &body, who.step) ||
                    settle(&who, &body, tread_greatest_lift(&who)) ||
                    view_supports(view, body_box(def, position));
    return body;
}

/* Goes as far along `travel` as it can, and returns what stopped it. If it moves, it says whether
 * it is sure to be on the ground still. */
static nav_hit advance(const treader *who, const nav_body_def *def, nav_body *body, nav_vec3 travel,
                       bool *is_on_ground)
{
    if (!body->grounded || vec_length(travel) == 0)
        return (nav_hit){0};
    nav_vec3 end = vec_add(body->position, travel);
    tread walked = tread_along(who, body->position, travel);
    body->position = walked.feet;
    *is_on_ground = walked.done;
    if (walked.done)
        return (nav_hit){0};

    /* Without footing it can still shuffle a little on the level: over a brink, or off a slope. */
    nav_vec3 left = vec_level(body->position, end);
    nav_vec3 shuffle = vec_scale(vec_unit(left), lesser(vec_length(left), def->radius / 2));
    nav_hit hit = view_sweep(who->view, body_box(def, body->position), shuffle);
    if (hit.kind != NAV_HIT_NOTHING)
        return hit;
    nav_vec3 beyond = vec_add(body->position, shuffle);
    bool is_held = view_supports(who->view, body_box(def, beyond));
    if (walked.hit.kind != NAV_HIT_NOTHING && walked.why != NAV_REJECTION_OBSTACLE)
        return walked.hit;
    body->position = beyond;
    body->grounded = is_held;
    return (nav_hit){0};
}

static void fall(const world_view *view, const nav_body_def *def, nav_body *body, double speed)
{
    speed = lesser(speed + GRAVITY / (def->tick_rate * def->tick_rate),
                   TERMINAL_SPEED / def->tick_rate);
    double drop = -view_clip(view, body_box(def, body->position), AXIS_Y, -speed, NULL);
    body->position.y -= drop;
    body->fall += drop;
    body->grounded = drop < speed;
}

nav_hit stride_step(const world_view *view, const nav_body_def *def, nav_body *body,
                    nav_controls controls)
{
    treader who = treader_of(view, def->radius, def->height);
    nav_vec3 start = body->position;
    nav_vec3 wanted = glide_travel(def, controls);
    double falling_speed = body->grounded ? 0 : greater(-body->velocity.y, 0);
    if (body->grounded)
        body->fall = 0;

    handful near;
    if (controls.forward && vec_length(wanted) < SHORT_STEP)
        who = treader_near(
            &who, box_grow(box_stretch(box_of_point(start), wanted), 0, vec_length(wanted)), &near);
    bool is_on_ground = false;
    nav_hit hit = advance(&who, def, body, wanted, &is_on_ground);
    body->bumped = hit.kind != NAV_HIT_NOTHING;
    if (body->bumped) {
        nav_vec3 left = vec_level(body->position, vec_add(start, wanted));
        advance(&who, def, body, vec(left.x, 0, 0), &is_on_ground);
        advance(&who, def, body, vec(0, 0, left.z), &is_on_ground);
    }
    body->grounded = is_on_ground || view_supports(view, body_box(def, body->position));
    if (!body->grounded)
        fall(view, def, body, falling_speed);
    body->velocity = vec_sub(body->position, start);
    return hit;
}
