#include "nav/agent/follower.h"

#include "nav/agent/course.h"

#define LOOK_AHEAD 0.4 /* for solids, beyond the distance that it needs to stop */
#define GRAZE 0.03
#define FOOTHOLD 0.06 /* of ground under a halted body, which may shift its feet by less */

static steering steering_of(follower *walker, const follow_context *context)
{
    return (steering){&context->who->view, &context->who->body, &walker->current, &walker->progress,
                      context->body};
}

static void take_leg(follower *walker, leg next, bool paused)
{
    *walker = (follower){walker->waypoint, next, .active = true, .paused = paused};
}

void follower_sidestep(follower *walker, const follow_context *context, nav_vec3 to)
{
    nav_stance here = body_stance(context->body);
    take_leg(walker, (leg){here, {{to, here.mode}, .kind = NAV_MOVE_WALK}}, true);
}

void follower_edge(follower *walker, const follow_context *context, nav_vec3 to)
{
    follower moved = *walker;
    follower_sidestep(&moved, context, to);
    if (!motor_has_momentum(context->who) ||
        leg_is_feasible(context->who, &moved.current, context->body))
        *walker = moved;
}

void follower_resume(follower *walker, const follow_context *context, uint32_t waypoint,
                     nav_move move)
{
    walker->waypoint = waypoint;
    take_leg(walker, (leg){body_stance(context->body), move}, false);
}

void follower_start(follower *walker, const follow_context *context)
{
    follower_resume(walker, context, 0,
                    (nav_move){context->route.moves[0].to, .kind = NAV_MOVE_WALK});
    const mover *who = context->who;
    if (motor_has_momentum(who) && nav_body_supported(context->body) &&
        !leg_is_feasible(who, &walker->current, context->body))
        walker->progress.lead_in = who->motor->find_lead_in(who, &walker->current, context->body);
}

bool follower_can_stop(const follower *walker, const nav_body *body)
{
    if (!nav_body_supported(body))
        return false;
    nav_move_kind kind = walker->current.move.kind;
    return !walker->active || walker->verdict != LEG_UNDER_WAY || is_walking(kind);
}

static bool can_stay_here(const mover *who, const nav_body *body)
{
    nav_stance here = body_stance(body);
    nav_box inner = box_grow(stance_box(who, here.position), -FOOTHOLD, 0);
    return (body->wet || body->climbing || view_supports(&who->view, inner)) &&
           leg_is_feasible(who, &(leg){here, {here, .kind = NAV_MOVE_WALK}}, body);
}

bool follower_can_halt(const follower *walker, const follow_context *context)
{
    const nav_body *body = context->body;
    if (!follower_can_stop(walker, body))
        return false;
    if (!motor_has_momentum(context->who) || !walker->active || walker->paused ||
        walker->verdict >= LEG_DONE)
        return true;
    return can_stay_here(context->who, body) ||
           !context->who->motor->can_finish(context->who, &walker->current, body, walker->progress);
}

void follower_pause(follower *walker, const follow_context *context)
{
    const nav_body *body = context->body;
    if (walker->active && (walker->paused || !is_walking(walker->current.move.kind) ||
                           !follower_can_halt(walker, context)))
        return;
    if (nav_body_supported(body))
        follower_sidestep(walker, context, body->position);
}

/* A body with momentum is never quite on the line that was planned, so what that line only grazes
 * is left for its course to judge. Otherwise it would wait at what no search sees as in the way. */
static nav_hit find_solid(const follow_context *context, const leg *ahead, nav_vec3 travel)
{
    const nav_body_def *def = &context->who->body;
    if (is_link(ahead->move.kind))
        return link_sweep(context->solids, def, ahead);
    nav_body_def slim = *def;
    slim.radius -= context->courses ? lesser(GRAZE, def->radius / 2) : 0;
    nav_vec3 from = context->body->position, to = ahead->move.to.position;
    if (!is_walking(ahead->move.kind)) {
        nav_hit hit = leg_sweep(context->solids, &slim, from, to);
        const motor *kind = context->who->motor;
        return hit.kind != NAV_HIT_NOTHING || !kind->sweep_flight
                   ? hit
                   : kind->sweep_flight(context->solids, def, ahead);
    }
    nav_box box = body_box(&slim, from);
    if (motor_follows_slopes(context->who)) /* a solid overhead can keep it from stepping up */
        box.max.y += clamp(to.y - from.y, 0, motor_step_height(context->who));
    nav_hit hit = view_sweep(context->solids, box, travel);
    bool passes_over = hit.kind != NAV_HIT_NOTHING && context->courses &&
                       leg_is_clear(context->solids, &slim, from, to);
    return passes_over ? (nav_hit){0} : hit;
}

static nav_hit find_barrier(const follow_context *context, const leg *ahead)
{
    const nav_body_def *def = &context->who->body;
    nav_vec3 from = context->body->position;
    nav_vec3 to = ahead->move.to.position;
    nav_vec3 travel = vec_sub(to, from);
    if (is_walking(ahead->move.kind)) {
        double reach =
            LOOK_AHEAD + greater(context->who->top_speed, motor_stopping_distance(context->who, 0));
        nav_vec3 offset = vec_level(from, to);
        travel = vec_scale(vec_unit(offset), lesser(reach, vec_length(offset)));
    }
    nav_hit barrier = {0};
    if (context->solids)
        barrier = find_solid(context, ahead, travel);
    if (context->caution && barrier.kind == NAV_HIT_NOTHING)
        barrier = caution_barrier(context->caution, context->who, body_box(def, from), travel);
    return barrier.kind == NAV_HIT_NOTHING ? context->held : barrier;
}

static bool may_be_on_trust(const follow_context *context, const leg *next)
{
    const nav_model *model = &context->who->model;
    return context->is_foreign || !model->headroom || !model->require_floor ||
           model->diagonals == NAV_DIAGONALS_UNCHECKED ||
           (next->move.kind == NAV_MOVE_SHORTCUT && model->smoothing != NAV_SMOOTHING_SWEPT);
}

/* What was taken on trust, and fails even from its very stance, is not the follower's to mend. A
 * move that was rehearsed can fail so too, if a tie at a corner is rounded the other way. */
static uint32_t find_lead_in(const follow_context *context, leg *next)
{
    const mover *who = context->who;
    nav_body exact = motor_place(who, next->from.position);
    bool is_sound = !may_be_on_trust(context, next) || leg_is_feasible(who, next, &exact);
    return is_sound ? who->motor->find_lead_in(who, next, context->body) : NO_LEAD_IN;
}

static follow_result try_leg(follower *walker, const follow_context *context, uint32_t index,
                             bool at_rest, nav_hit *barrier)
{
    const mover *who = context->who;
    leg next = {context->route.moves[index ? index - 1 : 0].to, context->route.moves[index]};
    next.move.kind = index ? next.move.kind : NAV_MOVE_WALK;
    *barrier = find_barrier(context, &next);
    if (barrier->kind != NAV_HIT_NOTHING)
        return FOLLOW_BARRED;

    uint32_t lead_in = NO_LEAD_IN;
    if (is_link(next.move.kind)) {
        if (!at_rest)
            return FOLLOW_GOING;
    } else if (motor_has_momentum(who)) {
        if (!at_rest && !leg_is_feasible(who, &next, context->body))
            return FOLLOW_GOING;
        if (at_rest && !who->motor->find_style(who, &next, context->body, NO_LEAD_IN)) {
            lead_in = walker->paused ? NO_LEAD_IN : find_lead_in(context, &next);

            /* What the model takes on trust, the body must try: that is how its faults show. */
            bool rehearsed = walker->paused || (next.move.kind == NAV_MOVE_SHORTCUT &&
                                                who->model.smoothing == NAV_SMOOTHING_SWEPT);
            if (lead_in == NO_LEAD_IN && rehearsed && !context->trusting)
                return FOLLOW_DOUBTFUL;
        }
    }
    follower going_on = {index, next, .progress.lead_in = lead_in, .active = true};
    follower_settle(&going_on, context);
    follow_result result = course_check(&going_on, context, barrier);
    if (result == FOLLOW_GOING)
        *walker = going_on;
    return result;
}

bool follower_settle(follower *walker, const follow_context *context)
{
    if (walker->active) {
        steering now = steering_of(walker, context);
        walker->verdict = leg_watch(&now);
    }
    return !walker->active || walker->verdict >= LEG_DONE;
}

follow_result follower_advance(follower *walker, const follow_context *context, nav_hit *barrier)
{
    bool over = follower_settle(walker, context);
    if (walker->paused)
        return over || nav_body_supported(context->body)
                   ? try_leg(walker, context, walker->waypoint, over, barrier)
                   : FOLLOW_GOING;

    if (follower_can_stop(walker, context->body) && walker->verdict != LEG_DONE) {
        *barrier = find_barrier(context, &walker->current);
        follow_result ahead = barrier->kind != NAV_HIT_NOTHING ? FOLLOW_BARRED
                              : is_walking(walker->current.move.kind)
                                  ? course_check(walker, context, barrier)
                                  : FOLLOW_GOING;
        if (ahead != FOLLOW_GOING && follower_can_halt(walker, context)) {
            follower_sidestep(walker, context, context->body->position);
            return ahead;
        }
    }
    if (walker->verdict > LEG_DONE)
        return FOLLOW_FAILED;
    if (walker->waypoint + 1 == context->route.count)
        return over ? FOLLOW_ENDED : FOLLOW_GOING;
    if (walker->verdict == LEG_UNDER_WAY)
        return FOLLOW_GOING;
    return try_leg(walker, context, walker->waypoint + 1, over, barrier);
}

nav_controls follower_steer(follower *walker, const follow_context *context)
{
    /* The least push would only take a body that has come to rest further from its place. */
    const nav_body *body = context->body;
    if (!walker->active ||
        (walker->verdict == LEG_DONE && body->grounded && !body->wet && !body->climbing))
        return (nav_controls){0};
    steering now = steering_of(walker, context);
    return leg_steer(&now);
}
