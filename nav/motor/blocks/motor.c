/* The body on blocks: a box with the block game's momentum, steered by keys that are up or down. */
#include "nav/motor/blocks/moves.h"

#define LONGEST_LEAP 6.0
#define SETTLING_ROOM 0.04

static bool accepts(const nav_body_def *def)
{
    return !def->flying && def->radius_z == 0 && def->tick_rate == NAV_BLOCK_TICK_RATE;
}

static nav_box box(const nav_body_def *def, const nav_body *body)
{
    return pose_box(def, body->pose, body->position);
}

static nav_hit step(const world_view *view, const nav_body_def *def, nav_body *body,
                    const nav_controls *controls)
{
    nav_hit hit = {0};
    block_body_step(view, def, body, controls, &hit);
    return hit;
}

static double step_height(const nav_world *world)
{
    (void)world;
    return STEP_HEIGHT;
}

static bool is_in_fluid(const mover *who, const nav_body *body)
{
    return body->wet || (who->view.traits & NAV_BLOCK_LAVA &&
                         view_spans(&who->view, motor_box(who, body), NAV_BLOCK_LAVA));
}

static bool can_walk(const mover *who, nav_vec3 from, nav_vec3 to)
{
    bool plain = false;
    return walk_is_clear(who, from, to, &plain) &&
           (!who->body.effects.levitation || motor_place(who, to).wet);
}

static double swing(const leg *made)
{
    return made->move.kind == NAV_MOVE_GAP && leg_swings_wide(made) ? 1 : 0;
}

static nav_move_kind name_move(const mover *who, nav_stance from, nav_move move)
{
    leg offered = {from, move};
    double rise = leg_rise(&offered);
    if (leg_is_long(&offered) && (vec_length(leg_span(&offered)) > LONGEST_LEAP ||
                                  (rise == 0 && can_walk(who, from.position, move.to.position))))
        return NAV_MOVE_SHORTCUT;
    if (rise >= -1.5 && leg_has_mode(&offered, NAV_MODE_CLIMB))
        return NAV_MOVE_CLIMB;
    if (rise >= -1.5 && leg_has_mode(&offered, NAV_MODE_SWIM))
        return NAV_MOVE_SWIM;
    if (leg_is_long(&offered) || move.kind != NAV_MOVE_GAP)
        return move.kind;
    return rise > STEP_HEIGHT ? NAV_MOVE_JUMP : rise < -STEP_HEIGHT ? NAV_MOVE_DROP : NAV_MOVE_WALK;
}

/* A formula serves on plain level ground, which is where most ticks are spent. */
static bool bound_stop(const mover *who, const steering *now, nav_box *bounds)
{
    const nav_body *body = now->body;
    const nav_move *move = &now->leg->move;
    if (!is_walking(move->kind) || move->style != WALK_PLAIN ||
        now->progress->lead_in != NO_LEAD_IN || !body->grounded)
        return false;

    nav_vec3 left = vec_level(body->position, move->to.position);
    nav_vec3 slide = vec_scale(vec_at_height(body->velocity, 0), COAST_TICKS);
    nav_vec3 push = vec_scale(vec_unit(left), lesser(vec_length(left), who->top_speed));
    *bounds =
        box_grow(box_stretch(box_stretch(motor_box(who, body), slide), push), SETTLING_ROOM, 0);

    bool plain = true;
    nav_vec3 end = vec_add(body->position, vec_add(slide, push));
    return walk_is_clear(who, body->position, end, &plain) && plain;
}

const motor block_motor = {
    .defaults = {sizeof(nav_body_def), .radius = 0.3, .height = 1.8,
                 .tick_rate = NAV_BLOCK_TICK_RATE},
    .accepts = accepts,
    .box = box,
    .tallest_pose = tallest_pose,
    .place = block_body_place,
    .step = step,
    .top_speed = block_body_top_speed,
    .jump_height = block_body_jump_height,
    .step_height = step_height,
    .is_in_fluid = is_in_fluid,
    .bump_height = STEP_HEIGHT,
    .coast_ticks = COAST_TICKS,
    .precision = CLOSE_ENOUGH,
    .falls = true,
    .steer = block_steer,
    .watch = block_watch,
    .can_finish = block_can_finish,
    .sweep_flight = block_sweep_flight,
    .swing = swing,
    .test_flight = block_test_flight,
    .name_move = name_move,
    .can_walk = can_walk,
    .ground_multiplier = block_ground_multiplier,
    .allows_shortcut = block_allows_shortcut,
    .find_style = block_find_style,
    .find_lead_in = block_find_lead_in,
    .bound_stop = bound_stop,
    .admit = block_admit,
    .lift_height = block_lift_height,
    .stance_multiplier = block_stance_multiplier,
    .strain = block_strain,
    .act = block_act,
    .is_forestalled = block_is_forestalled,
    .admit_action = block_admit_action,
};
