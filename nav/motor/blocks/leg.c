/* Running a move's controller, and judging how it goes. */
#include "nav/motor/blocks/moves.h"

#define NEAR_DISTANCE 0.8
#define NEAR_HEIGHT 0.3
#define SETTLED_DISTANCE 0.01
#define SETTLED_SPEED 0.008

enum { SLOWEST_TICKS_PER_BLOCK = 300 };

nav_controls block_steer(const steering *now)
{
    if (now->progress->lead_in != NO_LEAD_IN)
        return lead_in_steer(now);
    if (now->progress->was_done) /* no rehearsal has gone beyond that */
        return steer_arrive(now);
    nav_controls dive;
    if (leg_pose(now->leg) == NAV_POSE_SWIMMING && dive_steer(now, &dive))
        return dive;
    switch (now->leg->move.kind) {
    case NAV_MOVE_JUMP:
    case NAV_MOVE_GAP:
        return leap_steer(now);
    case NAV_MOVE_DROP:
        return drop_steer(now);
    case NAV_MOVE_CLIMB:
        return climb_steer(now);
    case NAV_MOVE_SWIM:
        return swim_steer(now);
    default:
        return walk_steer(now);
    }
}

static bool is_in_lift(const steering *now)
{
    return view_spans(now->view, body_box(now->def, now->body->position), NAV_BLOCK_LIFT);
}

/* `grounded` says only that the last step pressed on a floor, which a body that water or a ladder
 * holds up need not do. So this asks whether there is one within `gap` under its feet. */
static bool is_held(const steering *now, nav_mode mode, double gap)
{
    const nav_body *body = now->body;
    if (body->wet && is_in_lift(now))
        return false;
    if (mode != NAV_MODE_GROUND)
        return mode == NAV_MODE_SWIM ? body->wet : body->climbing;
    return body->grounded ||
           (body_supported(body) &&
            view_clip(now->view, body_box(now->def, body->position), AXIS_Y, -gap, NULL) > -gap);
}

static bool has_missed(const steering *now)
{
    const leg *current = now->leg;
    const nav_body *body = now->body;
    if (current->move.kind == NAV_MOVE_SHORTCUT)
        return body->fall > SAFE_FALL + block_body_jump_height(now->def) + 1;
    double lowest = lesser(current->from.position.y, current->move.to.position.y);
    return !body->wet && body->position.y < lowest - MISSED_DEPTH;
}

/* A backstop, far beyond what the slowest move needs: sinking through a cobweb. */
static bool is_overdue(const steering *now)
{
    if (now->progress->ticks <= SLOWEST_TICKS_PER_BLOCK)
        return false;
    double seconds = (vec_length(leg_span(now->leg)) + 2) /
                     (now->def->tick_rate * block_body_top_speed(now->def));
    return now->progress->ticks > 20 * seconds * now->def->tick_rate +
                                      SLOWEST_TICKS_PER_BLOCK * (1 + fabs(leg_rise(now->leg)));
}

leg_verdict block_watch(const steering *now)
{
    if (now->progress->lead_in != NO_LEAD_IN)
        return LEG_UNDER_WAY;
    const nav_body *body = now->body;
    nav_stance end = now->leg->move.to;

    /* Progress is measured by what the body can do where it is. */
    leg_gap gap =
        leg_note_progress(now, PROGRESS * block_body_reach(body), block_body_top_speed(now->def));
    double level = gap.level, height = gap.height;
    bool hovers = !body_supported(body) && is_in_lift(now);
    now->progress->idle_ticks += hovers;
    bool idle = now->progress->idle_ticks > PATIENCE_TICKS;

    /* A model may be wrong about the height of a floor, and the body be there all the same. */
    bool held = level <= NEAR_DISTANCE && is_held(now, end.mode, idle ? CLOSE_ENOUGH : 2 * CONTACT);
    bool there = held && height <= (end.mode == NAV_MODE_GROUND ? STEP_HEIGHT : 0.2);
    bool rising = end.mode == NAV_MODE_CLIMB && body->velocity.y > 0;
    bool still = vec_length(vec_at_height(body->velocity, 0)) < SETTLED_SPEED && !rising &&
                 (end.mode != NAV_MODE_SWIM || fabs(body->velocity.y) < 0.05);
    bool settled = there && (idle ? level < CLOSE_ENOUGH : level < SETTLED_DISTANCE && still);

    /* A body is still grounded on the tick that it leaves an edge, so another floor takes two. */
    bool is_sure =
        now->progress->was_settled || end.mode != NAV_MODE_GROUND || height < SAME_HEIGHT;
    now->progress->was_settled = settled;
    now->progress->was_done |= settled && is_sure;
    if (settled)
        return is_sure ? LEG_DONE : LEG_UNDER_WAY;
    if (has_missed(now))
        return LEG_MISSED;
    if ((idle && (body_supported(body) || hovers)) || is_overdue(now))
        return LEG_STALLED;
    return held && height <= NEAR_HEIGHT ? LEG_NEAR : LEG_UNDER_WAY;
}
