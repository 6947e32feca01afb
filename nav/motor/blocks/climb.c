/* Ladders, vines and hatches: jump climbs, sneak holds, and with neither the body slides down. In
 * scaffolding it stands on each level, and sneak takes it down through that. */
#include "nav/motor/blocks/moves.h"

bool is_on_scaffolding(const world_view *view, const nav_body_def *def, nav_vec3 feet)
{
    return view_spans(view, box_between_heights(body_box(def, feet), feet.y - 0.01, feet.y),
                      NAV_BLOCK_SCAFFOLDING);
}

bool climb_admit(mover *who, leg *tried)
{
    bool from_ground = tried->from.mode == NAV_MODE_GROUND;
    double highest =
        from_ground ? lesser(who->jump_height, mover_ledge_limit(who)) + HANG_HEIGHT : 1.5;
    return leg_rise(tried) <= greater(highest, 1 + HANG_HEIGHT) &&
           rollout_admit(who, tried, NAV_MOVE_CLIMB,
                         (variant_range){0, from_ground ? CLIMB_VARIANTS : CLIMB_FROM_A_JUMP});
}

static height_wish ladder_wish(const steering *now)
{
    const nav_body *body = now->body;
    nav_stance end = now->leg->move.to;
    double vertical = body->velocity.y;
    double coast = greater(0, vertical) + greater(0, speed_after_fall(now->def, vertical));
    double above = body->position.y - end.position.y;

    if (end.mode == NAV_MODE_CLIMB) {
        if (above + coast < -HANG_HEIGHT - CONTACT)
            return HEIGHT_RISE;
        return above > 0.1 ? HEIGHT_FREE : HEIGHT_HOLD;
    }
    if (above < (body->grounded ? -STEP_HEIGHT : -CONTACT))
        return HEIGHT_RISE;
    nav_box lowered = body_box(now->def, vec_at_height(body->position, end.position.y));
    bool can_let_go =
        body->grounded || above > 0.25 || view_supports(now->view, box_grow(lowered, -0.015, 0));
    return can_let_go ? HEIGHT_FREE : HEIGHT_HOLD;
}

height_wish climb_wish(const steering *now)
{
    const nav_body *body = now->body;
    height_wish wish = body->climbing ? ladder_wish(now) : HEIGHT_FREE;
    if (!is_on_scaffolding(now->view, now->def, body->position))
        return wish;
    nav_vec3 end = now->leg->move.to.position;
    if (body->position.y > end.y + STEP_HEIGHT && is_within(body, 0.3, end))
        return HEIGHT_SINK;
    bool cannot_hold =
        wish == HEIGHT_HOLD && view_has(now->view, body->position, NAV_BLOCK_SCAFFOLDING);
    return cannot_hold ? HEIGHT_FREE : wish;
}

/* A body slips as it leaves a ladder, so even lower ground may call for a little height first. */
static double launch_height(const leg *tried)
{
    double from = tried->from.position.y, to = tried->move.to.position.y;
    bool steps_down =
        tried->from.mode == NAV_MODE_CLIMB && tried->move.to.mode == NAV_MODE_GROUND && to < from;
    return steps_down ? from + 0.4 : to - 0.1;
}

nav_controls climb_steer(const steering *now)
{
    const nav_body *body = now->body;
    switch (leg_variant(now->leg)) {
    case CLIMB_RISE_FIRST:
        now->progress->launched |= body->position.y >= launch_height(now->leg);
        if (!now->progress->launched)
            return steer_toward(now, now->leg->from.position,
                                (steer_options){GAIT_SNEAKING, .jump = true, .no_sprint = true});
        return steer_arrive(now);
    case CLIMB_FROM_A_JUMP:
        return hop_steer(now);
    case CLIMB_OFF_AN_EDGE:
        return drop_steer(now);
    default:
        return steer_arrive(now);
    }
}
