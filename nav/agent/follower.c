#include "nav/agent/follower.h"

#define LOOK_AHEAD 0.4 /* for solids, beyond the distance that it needs to stop */
#define GRAZE 0.03
#define FOOTHOLD 0.06 /* of ground under a halted body, which may shift its feet by less */

/* ---- One leg ---- */

void follower_resume(follower *self, const nav_body *body, uint32_t waypoint, nav_move move)
{
    *self = (follower){waypoint, {body_stance(body), move}, .active = true};
}

void follower_start(follower *self, const mover *who, const nav_body *body, nav_stance first)
{
    follower_resume(self, body, 0, (nav_move){first, .kind = NAV_MOVE_WALK});
    if (motor_has_momentum(who) && body_supported(body) &&
        !leg_is_feasible(who, &self->current, body))
        self->progress.lead_in = who->motor->find_lead_in(who, &self->current, body);
}

void follower_sidestep(follower *self, const nav_body *body, nav_vec3 to)
{
    follower_resume(self, body, self->waypoint,
                    (nav_move){{to, body_stance(body).mode}, .kind = NAV_MOVE_WALK});
    self->paused = true;
}

void follower_nudge(follower *self, const mover *who, const nav_body *body, nav_vec3 to)
{
    follower moved = *self;
    follower_sidestep(&moved, body, to);
    if (!motor_has_momentum(who) || leg_is_feasible(who, &moved.current, body))
        *self = moved;
}

void follower_set_waypoint(follower *self, uint32_t waypoint)
{
    self->waypoint = waypoint;
}

void follower_let_go(follower *self)
{
    self->active = false;
}

bool follower_watch(follower *self, const mover *who, const nav_body *body)
{
    if (self->active)
        self->verdict =
            leg_watch(&(steering){&who->view, &who->body, &self->current, &self->progress, body});

    /* A link lets go at its end, and in water or on a ladder it takes keys to stay there. */
    if (self->verdict == LEG_DONE && is_link(self->current.move.kind) &&
        (body->wet || body->climbing)) {
        self->current =
            (leg){self->current.move.to, {self->current.move.to, .kind = NAV_MOVE_WALK}};
        self->progress = (leg_progress){0};
    }
    return !self->active || self->verdict >= LEG_DONE;
}

nav_controls follower_steer(follower *self, const mover *who, const nav_body *body)
{
    /* The least push would only take a body that has come to rest further from its place. */
    if (!self->active ||
        (self->verdict == LEG_DONE && body->grounded && !body->wet && !body->climbing))
        return (nav_controls){0};
    return leg_steer(&(steering){&who->view, &who->body, &self->current, &self->progress, body});
}

/* ---- Stopping ---- */

bool follower_can_halt(const follower *self, const mover *who, const nav_body *body)
{
    if (!follower_can_stop(self, body))
        return false;
    if (!motor_has_momentum(who) || !self->active || self->paused || self->verdict >= LEG_DONE)
        return true;
    nav_box inner = box_grow(motor_box(who, body), -FOOTHOLD, 0);
    bool has_footing = body->wet || body->climbing || view_supports(&who->view, inner);
    return (has_footing && motor_can_halt(who, body)) ||
           !who->motor->can_finish(who, &self->current, body, self->progress);
}

void follower_pause(follower *self, const mover *who, const nav_body *body)
{
    if (self->active && (self->paused || !is_walking(self->current.move.kind) ||
                         !follower_can_halt(self, who, body)))
        return;
    if (body_supported(body))
        follower_sidestep(self, body, body->position);
}

void follower_come_to_rest(follower *self, const mover *who, const nav_body *body, bool holds_on)
{
    bool stays_put = body->grounded && !body->wet; /* water may flow */
    if (follower_watch(self, who, body) && (stays_put || self->verdict != LEG_DONE))
        self->active = false;
    if (self->active ? self->verdict != LEG_NEAR : holds_on && !stays_put)
        follower_pause(self, who, body);
}

/* ---- Going on ---- */

/* A body with momentum is never quite on the line that was planned, so what that line only grazes
 * is left for its stopping zone to judge. Otherwise it would wait at what no search sees. */
static nav_hit find_solid(const follow_context *context, const leg *ahead, nav_vec3 travel)
{
    const mover *who = context->who;
    if (is_link(ahead->move.kind))
        return link_sweep(context->solids, &who->body, ahead);

    nav_vec3 from = context->body->position, to = ahead->move.to.position;
    nav_body_def slim = who->body;
    slim.radius -= context->zones ? lesser(GRAZE, slim.radius / 2) : 0;
    if (!is_walking(ahead->move.kind)) {
        nav_body_def stooped = body_under(who, context->solids, from);
        slim.height = stooped.height;
        nav_hit hit = leg_sweep(context->solids, &slim, from, to);
        bool is_known = hit.kind != NAV_HIT_NOTHING || !who->motor->sweep_flight;
        return is_known ? hit : who->motor->sweep_flight(context->solids, &stooped, ahead);
    }

    nav_box box = who->motor->box(&slim, context->body);
    if (motor_follows_slopes(who)) /* a solid overhead can keep it from stepping up */
        box.max.y += clamp(to.y - from.y, 0, motor_step_height(who));
    nav_hit hit = view_sweep(context->solids, box, travel);
    bool passes_over = hit.kind != NAV_HIT_NOTHING && context->zones &&
                       leg_is_clear(context->solids, &slim, from, to);
    return passes_over ? (nav_hit){0} : hit;
}

static nav_hit find_barrier(const follow_context *context, const leg *ahead)
{
    const mover *who = context->who;
    nav_vec3 travel = vec_sub(ahead->move.to.position, context->body->position);
    if (is_walking(ahead->move.kind)) {
        double reach = LOOK_AHEAD + greater(who->top_speed, motor_stopping_distance(who, 0));
        nav_vec3 offset = vec_at_height(travel, 0);
        travel = vec_scale(vec_unit(offset), lesser(reach, vec_length(offset)));
    }

    nav_hit barrier = context->solids ? find_solid(context, ahead, travel) : (nav_hit){0};
    if (context->caution && barrier.kind == NAV_HIT_NOTHING)
        barrier = caution_barrier(context->caution, who, motor_box(who, context->body), travel);
    return barrier.kind == NAV_HIT_NOTHING ? context->held : barrier;
}

/* What was taken on trust, and fails even from its very stance, is not the follower's to mend. A
 * move that was rehearsed can fail so too, if a tie at a corner is rounded the other way. */
static uint32_t find_lead_in(const follow_context *context, leg *next)
{
    const mover *who = context->who;
    const nav_model *model = &who->model;
    bool may_be_on_trust =
        context->is_outside_route || !model->headroom || !model->require_floor ||
        model->diagonals == NAV_DIAGONALS_UNCHECKED ||
        (next->move.kind == NAV_MOVE_SHORTCUT && model->smoothing != NAV_SMOOTHING_SWEPT);
    nav_body exact = motor_place(who, next->from.position);
    bool is_sound = !may_be_on_trust || leg_is_feasible(who, next, &exact);
    return is_sound ? who->motor->find_lead_in(who, next, context->body) : NO_LEAD_IN;
}

static follow_result try_leg(follower *self, const follow_context *context, uint32_t index,
                             bool at_rest, nav_hit *barrier)
{
    const mover *who = context->who;
    NAV_ASSERT(index < context->route.count);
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
        if (at_rest && !who->motor->find_style(who, &next, context->body)) {
            lead_in = self->paused ? NO_LEAD_IN : find_lead_in(context, &next);

            /* What the model takes on trust, the body must try: that is how its faults show. */
            bool rehearsed = self->paused || (next.move.kind == NAV_MOVE_SHORTCUT &&
                                              who->model.smoothing == NAV_SMOOTHING_SWEPT);
            if (lead_in == NO_LEAD_IN && rehearsed && !context->is_fixed_path)
                return FOLLOW_DOUBTFUL;
        }
    }
    follower going_on = {index, next, .progress.lead_in = lead_in, .active = true};
    follower_watch(&going_on, context->who, context->body);
    follow_result result = stopping_check(&going_on, context, barrier);
    if (result == FOLLOW_GOING)
        *self = going_on;
    return result;
}

static bool can_start_anyhow(const follow_context *context, uint32_t index)
{
    const mover *who = context->who;
    leg next = {context->route.moves[index - 1].to, context->route.moves[index]};
    return !is_link(next.move.kind) && (who->motor->find_style(who, &next, context->body) ||
                                        find_lead_in(context, &next) != NO_LEAD_IN);
}

/* It will be carried off, so it leaves as soon as it can. */
static bool starts_in_lift(const follower *self, const follow_context *context)
{
    const mover *who = context->who;
    return self->waypoint == 0 && who->motor->lift_height &&
           who->motor->lift_height(who, context->body->position) > 0;
}

/* By a solid, which the shortcut's rehearsal knew nothing of. */
static bool is_knocked_off_course(const follower *self, const follow_context *context)
{
    const mover *who = context->who;
    const nav_body *body = context->body;
    return body->bumped && context->solids && motor_has_momentum(who) && !context->is_fixed_path &&
           self->current.move.kind == NAV_MOVE_SHORTCUT && self->verdict < LEG_DONE &&
           body->grounded &&

           !who->motor->can_finish(who, &self->current, body, self->progress) &&
           motor_can_halt(who, body);
}

follow_result follower_advance(follower *self, const follow_context *context, nav_hit *barrier)
{
    bool over = follower_watch(self, context->who, context->body);
    if (self->paused)
        return over || body_supported(context->body)
                   ? try_leg(self, context, self->waypoint, over, barrier)
                   : FOLLOW_GOING;

    if (is_knocked_off_course(self, context)) {
        follower_sidestep(self, context->body, context->body->position);
        return FOLLOW_DOUBTFUL;
    }
    if (follower_can_stop(self, context->body) && self->verdict != LEG_DONE) {
        *barrier = find_barrier(context, &self->current);
        follow_result ahead = barrier->kind != NAV_HIT_NOTHING ? FOLLOW_BARRED
                              : is_walking(self->current.move.kind)
                                  ? stopping_check(self, context, barrier)
                                  : FOLLOW_GOING;
        if (ahead != FOLLOW_GOING && follower_can_halt(self, context->who, context->body)) {
            follower_sidestep(self, context->body, context->body->position);
            return ahead;
        }
    }
    /* A current or slime may keep it from settling on the first stance, which it needs only to
     * leave. */
    bool can_go_on = self->waypoint == 0 && context->route.count > 1 &&
                     motor_has_momentum(context->who) && self->verdict == LEG_STALLED &&
                     can_start_anyhow(context, 1);
    if (self->verdict > LEG_DONE && !can_go_on)
        return FOLLOW_FAILED;
    if (self->waypoint + 1 == context->route.count)
        return over ? FOLLOW_ENDED : FOLLOW_GOING;
    if (self->verdict == LEG_UNDER_WAY && !starts_in_lift(self, context))
        return FOLLOW_GOING;
    return try_leg(self, context, self->waypoint + 1, over, barrier);
}
