/* Still water: jump rises, and otherwise the body sinks slowly. */
#include "nav/motor/blocks/moves.h"

#define DRIFT_TICKS 4 /* how long a vertical speed lasts in water */

enum { SWIM_DIRECT, SWIM_OFF_AN_EDGE, SWIM_FROM_A_JUMP };

/* Such as the foot of a waterfall, which a body can swim up once its head is in it. */
static bool is_water_overhead(const mover *who, const leg *tried)
{
    nav_vec3 to = tried->move.to.position;
    return tried->move.to.mode == NAV_MODE_SWIM && leg_rise(tried) <= mover_water_limit(who) &&
           !view_has(&who->view, vec_at_height(to, to.y - 1), NAV_BLOCK_WATER);
}

bool swim_admit(mover *who, leg *tried)
{
    bool from_ground = tried->from.mode == NAV_MODE_GROUND;
    return (leg_rise(tried) <= 1.5 || (from_ground && is_water_overhead(who, tried))) &&
           rollout_admit(who, tried, NAV_MOVE_SWIM, from_ground ? SWIM_STYLES : 1);
}

/* A swimmer that treads water may have stopped with only its head in it. */
static bool would_dip_out(const steering *now)
{
    nav_vec3 lower = now->body->position;
    lower.y -= HANG_HEIGHT;
    return vec_length(leg_span(now->leg)) == 0 && leg_rise(now->leg) == 0 &&
           now->body->velocity.y <= 0 && !momentum_place(now->view, now->def, lower).wet;
}

height_wish swim_wish(const steering *now)
{
    const nav_body *body = now->body;
    nav_stance end = now->leg->move.to;
    double above = body->position.y - end.position.y;
    if (end.mode != NAV_MODE_GROUND)
        return above + DRIFT_TICKS * body->velocity.y < -0.08 || would_dip_out(now) ? HEIGHT_RISE
                                                                                    : HEIGHT_FREE;
    return above < -CONTACT ? HEIGHT_RISE : HEIGHT_FREE;
}

nav_controls swim_steer(const steering *now)
{
    switch (now->leg->move.style) {
    case SWIM_OFF_AN_EDGE:
        return drop_steer(now);
    case SWIM_FROM_A_JUMP:
        return steer_leap(now, 0, false);
    default:
        return steer_arrive(now);
    }
}
