#include "nav/agent/follower.h"

#define HOLDING_RANGE 0.5 /* from its aim, within which a halted body keeps to that */
#define FOOTHOLD 0.06     /* of ground under a halted body, which may shift its feet by less */

/* ---- One leg ---- */

void follower_resume(follower *self, const nav_body *body, uint32_t waypoint, nav_move move)
{
    *self = (follower){waypoint, {body_stance(body), move}, .active = true};
}

void follower_start(follower *self, const mover *who, const nav_body *body, nav_stance first)
{
    follower_resume(self, body, 0, (nav_move){first, .kind = NAV_MOVE_WALK});
    if (motor_coasts(who) && body_supported(body) && !leg_is_feasible(who, &self->current, body))
        self->progress.lead_in = who->motor->find_lead_in(who, &self->current, body);
}

void follower_sidestep(follower *self, const nav_body *body, nav_vec3 to)
{
    follower_resume(self, body, self->waypoint,
                    (nav_move){{to, body_stance(body).mode}, .kind = NAV_MOVE_WALK});
    self->paused = true;
}

/* A swimmer keeps to the height that it was making for, since not every body can sink to that
 * again. */
void follower_halt(follower *self, const nav_body *body)
{
    nav_stance end = self->current.move.to;
    bool keeps_height = self->active && end.mode == NAV_MODE_SWIM && body->wet && !body->grounded &&
                        fabs(body->position.y - end.position.y) < HOLDING_RANGE;
    follower_sidestep(
        self, body, keeps_height ? vec_at_height(body->position, end.position.y) : body->position);
    self->progress.halts = true;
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
        (self->verdict == LEG_DONE && motor_stays_put(who, body) && !body->climbing))
        return (nav_controls){0};
    return leg_steer(&(steering){&who->view, &who->body, &self->current, &self->progress, body});
}

/* ---- Stopping ---- */

bool follower_can_halt(const follower *self, const mover *who, const nav_body *body)
{
    if (!follower_can_stop(self, body))
        return false;
    if (!motor_coasts(who) || !self->active || self->paused || self->verdict >= LEG_DONE)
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
        follower_halt(self, body);
}

/* An edit may have spoilt the move in hand, which can be called off until it leaves the ground. */
static bool goes_on_in_vain(const follower *self, const mover *who, const nav_body *body)
{
    nav_move_kind kind = self->current.move.kind;
    return !is_walking(kind) && !is_link(kind) && !is_action(kind) && motor_coasts(who) &&
           body->grounded && !self->progress.jumped &&
           !who->motor->can_finish(who, &self->current, body, self->progress) &&
           motor_can_halt(who, body);
}

void follower_come_to_rest(follower *self, const mover *who, const nav_body *body, bool holds_on)
{
    bool is_over = follower_watch(self, who, body), drifts = !motor_stays_put(who, body);

    /* One that cannot keep still keeps its aim, or each new try would start from further off. */
    nav_vec3 aim = self->current.move.to.position;
    if (self->active && self->paused && self->verdict == LEG_STALLED && drifts && holds_on &&
        body_supported(body) && nav_distance(body->position, aim) < HOLDING_RANGE) {
        follower_sidestep(self, body, aim);
        return;
    }
    if (!is_over && goes_on_in_vain(self, who, body)) {
        follower_halt(self, body);
        return;
    }
    if (is_over && !(drifts && self->verdict == LEG_DONE))
        self->active = false;
    bool is_all_but_there = self->verdict == LEG_NEAR && motor_coasts(who);
    if (self->active ? !is_all_but_there : holds_on && drifts)
        follower_pause(self, who, body);
}
