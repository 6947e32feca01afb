/* Water: jump rises, and otherwise the body sinks slowly. The game's body also sinks fast with
 * sneak, and lies flat when it sprints with its head under. */
#include "nav/motor/blocks/moves.h"

#define DRIFT_TICKS 4   /* how long a speed lasts in water */
#define PITCH_GRIP 0.06 /* the share by which a swimmer's rise follows its look, each tick */

bool swim_admit(mover *who, leg *tried)
{
    /* Water overhead, such as the foot of a waterfall, can be swum up once the head is in it. */
    nav_vec3 to = tried->move.to.position;
    bool from_ground = tried->from.mode == NAV_MODE_GROUND;
    bool is_overhead = from_ground && tried->move.to.mode == NAV_MODE_SWIM &&
                       !view_has(&who->view, vec_at_height(to, to.y - 1), NAV_BLOCK_WATER);
    double highest = tried->move.to.mode == NAV_MODE_SWIM ? 1.5 : HIGHEST_BANK;
    return leg_rise(tried) <= (is_overhead ? greater(highest, mover_water_limit(who)) : highest) &&
           rollout_admit(who, tried, NAV_MOVE_SWIM,
                         (variant_range){0, from_ground ? SWIM_BY_LIFT : SWIM_OFF_AN_EDGE});
}

/* A swimmer that treads water may have stopped with only its head in it. */
static bool would_dip_out(const steering *now)
{
    nav_vec3 lower = now->body->position;
    lower.y -= HANG_HEIGHT;
    return vec_length(leg_span(now->leg)) == 0 && leg_rise(now->leg) == 0 &&
           now->body->velocity.y <= 0 && !block_body_place(now->view, now->def, lower).wet;
}

static bool would_sink_into_harm(const steering *now)
{
    const nav_body *body = now->body;
    nav_vec3 lower = vec_at_height(body->position, body->position.y + body->velocity.y);
    return now->view->traits & NAV_BLOCK_HARMS_INSIDE && !now->def->invulnerable &&
           !body->grounded && body->velocity.y < 0 &&
           view_spans(now->view, pose_box(now->def, NAV_POSE_SWIMMING, lower),
                      NAV_BLOCK_HARMS_INSIDE);
}

/* On a floor the game keeps a swimmer flat, even where it could stand with its head in the air. */
static bool would_stand_to_breathe(const steering *now)
{
    nav_body upright = *now->body;
    upright.pose = NAV_POSE_STANDING;
    return upright.swimming && upright.grounded &&
           view_fits(now->view, body_box(now->def, upright.position)) &&
           !cannot_breathe(now->view, now->def, &upright);
}

height_wish swim_wish(const steering *now)
{
    const nav_body *body = now->body;
    nav_stance end = now->leg->move.to;
    double above = body->position.y - end.position.y;
    double settling = above + DRIFT_TICKS * body->velocity.y;
    if (end.mode == NAV_MODE_GROUND ? above < -CONTACT : settling < -0.08 || would_dip_out(now))
        return HEIGHT_RISE;
    if (would_sink_into_harm(now))
        return HEIGHT_RISE;
    if (!is_java(now->view))
        return HEIGHT_FREE;

    bool is_over_end = is_within(body, 0.15, end.position);
    if (is_over_end && would_stand_to_breathe(now))
        return HEIGHT_RISE;

    /* A crouch is slow, and will not leave a ledge. */
    bool ducks = leg_pose(now->leg) == NAV_POSE_CROUCHING && !is_over_end;
    return ducks || (is_over_end && settling > (body->webbed ? 0 : 0.25)) ? HEIGHT_SINK
                                                                          : HEIGHT_FREE;
}

/* At which a swimmer's vertical speed would become `wanted`, or as near to that as can be. */
static double pitch_for(double speed, double wanted)
{
    double look = clamp(speed + (wanted - speed) / PITCH_GRIP, -1, 1);
    return -360 * turns_of(look, sqrt(1 - look * look));
}

bool dive_steer(const steering *now, nav_controls *controls)
{
    const nav_body *body = now->body;
    if (!body->wet || now->progress->has_turned)
        return false;
    nav_vec3 offset = vec_sub(now->leg->move.to.position, body->position);
    nav_vec3 way = vec_at_height(offset, 0);
    if (now->leg->move.to.mode == NAV_MODE_GROUND && offset.y > CONTACT)
        offset.y += HANG_HEIGHT; /* or it would near the sill for ever, and not clear it */
    traction grip = block_body_traction(now->view, now->def, body);
    nav_vec3 change = vec_sub(vec_scale(way, 1.0 / DRIFT_TICKS), vec_at_height(grip.velocity, 0));
    now->progress->has_turned =
        vec_dot(change, way) <= 0 || is_within(body, SETTLING_REACH, now->leg->move.to.position);
    if (now->progress->has_turned)
        return false;

    /* A bump ends the sprint of one that is not swimming yet, so it lets go of the wall first. */
    bool can_start = body->swimming || body->sprinting || !body->bumped;
    *controls = can_start ? steer_push(now, change, true) : (nav_controls){0};
    controls->pitch = pitch_for(body->velocity.y, offset.y / DRIFT_TICKS);
    controls->jump = offset.y - DRIFT_TICKS * body->velocity.y > 0.15;
    return true;
}

nav_controls swim_steer(const steering *now)
{
    switch (leg_variant(now->leg)) {
    case SWIM_DIRECT:
        return steer_arrive(now);
    case SWIM_OFF_AN_EDGE:
        return drop_steer(now);
    case SWIM_FROM_A_JUMP:
        return hop_steer(now);
    default:
        return lift_steer(now);
    }
}
