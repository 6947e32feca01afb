/* The body on surfaces: a box that moves at a constant speed, up and down with the ground. */
#include "nav/motor/surfaces/body.h"

#define FALL_SLACK 0.01

static bool accepts(const nav_body_def *def)
{
    return !def->flying && def->radius_z == 0 && constant_speed_accepts(def);
}

static double step_height(const nav_world *world)
{
    return world->surfaces.def.profile.step_height;
}

/* It has missed if it falls further than a step, or gets there on another storey. */
static leg_verdict watch(const steering *now)
{
    leg_verdict verdict = constant_speed_watch(now);
    double limit = step_height(now->view->world) + FALL_SLACK;
    bool fell_on_this_leg = now->body->fall > limit && now->progress->ticks > 1;
    bool is_off_storey = fabs(now->body->position.y - now->leg->move.to.position.y) > limit;
    return fell_on_this_leg || (verdict == LEG_DONE && is_off_storey) ? LEG_MISSED : verdict;
}

static bool can_finish(const mover *who, const leg *tried, const nav_body *start,
                       leg_progress so_far)
{
    nav_body body = *start;
    steering now = {&who->view, &who->body, tried, &so_far, &body};
    leg_verdict verdict;
    while ((verdict = leg_watch(&now)) < LEG_DONE)
        motor_step(&who->view, &who->body, &body, leg_steer(&now));
    return verdict == LEG_DONE && fabs(body.position.y - tried->move.to.position.y) < SAME_HEIGHT;
}

static bool can_walk(const mover *who, nav_vec3 from, nav_vec3 to)
{
    box_walker body = walker_of(&who->view, who->body.radius, who->body.height);
    return walk_reaches(probe_walk(&body, from, vec_level(from, to), true), to);
}

static bool follow_ground(const world_view *view, const nav_body_def *def, nav_vec3 from,
                          nav_vec3 travel, nav_vec3 *end)
{
    box_walker body = walker_of(view, def->radius, def->height);
    walk_result walked = walker_walk(&body, from, travel);
    *end = walked.feet;
    return walked.done;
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
    .steer = constant_speed_steer,
    .watch = watch,
    .can_finish = can_finish,
    .can_walk = can_walk,
    .follow_ground = follow_ground,
    .allows_shortcut = surface_allows_shortcut,
};
