/* Whether a follower goes on: with the leg in hand, and from that to the next. */
#include "nav/agent/follower.h"

#define LOOK_AHEAD 0.4 /* for solids, beyond the distance that it needs to stop */
#define GRAZE 0.03

enum { CAUGHT_TICKS = 4 }; /* of pressing on something, and getting no nearer */

/* A body that coasts is never quite on the line that was planned, so what that line only grazes
 * is left for its stopping zone to judge. Otherwise it would wait at what no search sees. */
static nav_hit find_solid(const follow_context *context, const leg *ahead, nav_vec3 travel)
{
    const mover *who = context->who;
    if (is_link(ahead->move.kind))
        return link_sweep(context->solids, &who->body, ahead);

    nav_vec3 from = context->body->position, to = ahead->move.to.position;
    nav_body_def slim = who->body;
    bool may_graze = context->zones && motor_coasts(who);
    slim.radius -= may_graze ? lesser(GRAZE, slim.radius / 2) : 0;
    if (!is_walking(ahead->move.kind)) {
        nav_body_def stooped = body_under(who, context->solids, from);
        slim.height = stooped.height;
        nav_hit hit = leg_sweep(context->solids, &slim, from, to);
        bool is_known = hit.kind != NAV_HIT_NOTHING || !who->motor->sweep_flight;
        return is_known ? hit : who->motor->sweep_flight(context->solids, &stooped, ahead);
    }

    if (is_vehicle(&who->body)) /* which looks too far ahead to take the ground for level */
        return solid_along_ground(who, context->solids, from, travel);

    nav_box box = who->motor->box(&slim, context->body);
    if (motor_follows_slopes(who)) /* a solid overhead can keep it from stepping up */
        box.max.y += clamp(to.y - from.y, 0, motor_step_height(who));
    bool is_one_step = motor_follows_slopes(who) && ahead->move.kind != NAV_MOVE_SHORTCUT;
    if (is_one_step) /* and one that is below, from stepping down */
        box.min.y -= clamp(from.y - to.y, 0, motor_step_height(who));
    nav_hit hit = view_sweep(context->solids, box, travel);
    bool passes_over = hit.kind != NAV_HIT_NOTHING && (may_graze || is_one_step) &&
                       leg_is_clear(context->solids, &slim, from, to);
    return passes_over ? (nav_hit){0} : hit;
}

/* A vehicle goes by the speed that it has, or it would wait a long way from what bars it. */
static double look_ahead(const mover *who, const nav_body *body)
{
    if (is_vehicle(&who->body))
        return LOOK_AHEAD + who->top_speed + vehicle_run_out(&who->body, body->pace);
    return LOOK_AHEAD + greater(who->top_speed, motor_stopping_distance(who, 0));
}

static nav_hit find_barrier(const follow_context *context, const leg *ahead)
{
    const mover *who = context->who;
    nav_vec3 travel = vec_sub(ahead->move.to.position, context->body->position), level = travel;
    if (is_walking(ahead->move.kind)) {
        double reach = look_ahead(who, context->body);
        level = vec_at_height(travel, 0);
        double length = vec_length(level);
        level = vec_scale(vec_unit(level), lesser(reach, length));
        travel = vec_at_height(level, length > reach ? travel.y * reach / length : travel.y);
        if (motor_follows_slopes(who) && follow_minds_threats(context)) {
            /* Stairs may come early in the leg. */
            nav_vec3 feet = context->body->position;
            double rise = motor_walk_height(who, feet, level) - feet.y;
            travel.y = fabs(rise) > fabs(travel.y) ? rise : travel.y;
        }
    }

    nav_hit barrier = context->solids ? find_solid(context, ahead, level) : (nav_hit){0};
    if (context->caution && barrier.kind == NAV_HIT_NOTHING)
        barrier = (context->is_through ? caution_barrier_with_room : caution_barrier)(
            context->caution, who, motor_box(who, context->body), travel);
    return barrier;
}

/* What was taken on trust, and fails even from its very stance, is not the follower's to mend. A
 * move that was rehearsed can fail so too, if a tie at a corner is rounded the other way. */
static bool is_unsound(const follow_context *context, const leg *next)
{
    const mover *who = context->who;
    const nav_model *model = &who->model;
    double rise = next->move.to.position.y - next->from.position.y;
    bool may_be_on_trust =
        context->is_outside_route || !model->headroom || !model->require_floor ||
        model->offset_count || model->diagonals == NAV_DIAGONALS_UNCHECKED ||
        (next->move.kind == NAV_MOVE_JUMP && rise > who->jump_height) ||
        (next->move.kind == NAV_MOVE_SHORTCUT && model->smoothing != NAV_SMOOTHING_SWEPT);
    nav_body exact = motor_place(who, next->from.position);
    return may_be_on_trust && !leg_is_feasible(who, next, &exact);
}

/* Sets its style and its lead-in, for a body that will get no better placed by waiting. */
static bool find_way_to_start(const follow_context *context, leg *next, uint32_t *lead_in)
{
    const mover *who = context->who;
    if (who->motor->find_style(who, next, context->body))
        return true;
    if (!is_unsound(context, next))
        *lead_in = who->motor->find_lead_in(who, next, context->body);
    return *lead_in != NO_LEAD_IN;
}

/* Of a leg that every rehearsal fails. FOLLOW_GOING if the body is to try it all the same, which is
 * how the faults of a model show. */
static follow_result judge_doubtful(follower *self, const follow_context *context, uint32_t index,
                                    const leg *next)
{
    nav_move_kind kind = next->move.kind;
    if (context->is_fixed_path)
        return FOLLOW_GOING;
    if (self->paused ||
        (kind == NAV_MOVE_SHORTCUT && context->who->model.smoothing == NAV_SMOOTHING_SWEPT))
        return FOLLOW_DOUBTFUL;
    if (context->is_outside_route || (kind != NAV_MOVE_GAP && kind != NAV_MOVE_DROP) ||
        is_unsound(context, next))
        return FOLLOW_GOING;

    /* The model is not at fault, and the body might not live to try again. */
    *self = (follower){index, *next, .verdict = LEG_STALLED, .active = true};
    return FOLLOW_FAILED;
}

/* A leg that is clear from its very stance may catch on a solid from where the body has settled. */
static bool find_way_past_solids(const follow_context *context, leg *next, uint32_t *lead_in)
{
    mover among = *context->who;
    among.view = follow_surroundings(context);
    *lead_in = among.motor->find_lead_in(&among, next, context->body);
    return *lead_in != NO_LEAD_IN;
}

/* From a leg that is not yet over. One that cannot be halted on is known to clear obstacles and
 * threats only from its stance, so among them it starts there. Nor does it cut a corner near a
 * cobweb: the line from where it is may meet one that the leg's own was clear of. */
static bool can_take_over(const follow_context *context, const leg *next)
{
    return !motor_may_meet_web(context->who, context->body, next->move.to.position) &&
           leg_is_feasible(context->who, next, context->body) &&
           (is_walking(next->move.kind) ||
            !stopping_nears_barrier(&(follower){.current = *next, .active = true}, context));
}

static follow_result set_off(follower *self, const follow_context *context, uint32_t index,
                             leg next, leg_progress start, nav_hit *barrier)
{
    follower going_on = {index, next, start, .active = true};
    follower_watch(&going_on, context->who, context->body);
    if (is_vehicle(&context->who->body))
        bend_approach(&going_on, context);
    follow_result result = stopping_check(&going_on, context, barrier);
    if (result == FOLLOW_GOING)
        *self = going_on;
    return result;
}

static follow_result try_leg(follower *self, const follow_context *context, uint32_t index,
                             bool at_rest, nav_hit *barrier)
{
    const mover *who = context->who;
    NAV_ASSERT(index < context->route.count);
    leg next = {context->route.moves[index ? index - 1 : 0].to, context->route.moves[index]};
    next.move.kind = index ? next.move.kind : NAV_MOVE_WALK;
    *barrier = find_barrier(context, &next);
    if (barrier->kind == NAV_HIT_NOTHING && context->caution && next.move.kind != NAV_MOVE_SHORTCUT)
        *barrier = caution_flight_barrier(context->caution, who, &next);
    *barrier = barrier->kind == NAV_HIT_NOTHING ? context->held : *barrier;
    if (barrier->kind != NAV_HIT_NOTHING)
        return FOLLOW_BARRED;

    leg_progress start = {0};
    if (is_link(next.move.kind)) {
        if (!at_rest)
            return FOLLOW_GOING;
    } else if (is_vehicle(&who->body)) {
        /* It may have halted in a bend, off the leg's line. */
        if (self->paused && !(at_rest && context->is_fixed_path) &&
            !leg_is_feasible(who, &next, context->body))
            return at_rest ? FOLLOW_DOUBTFUL : FOLLOW_GOING;
    } else if (motor_coasts(who)) {
        if (!at_rest && !can_take_over(context, &next))
            return FOLLOW_GOING;
        bool can_start = !at_rest || (self->paused && !context->is_at_stance
                                          ? who->motor->find_style(who, &next, context->body)
                                          : find_way_to_start(context, &next, &start.lead_in));
        follow_result doubt =
            can_start ? FOLLOW_GOING : judge_doubtful(self, context, index, &next);
        if (doubt != FOLLOW_GOING)
            return doubt;
    }
    follow_result result = set_off(self, context, index, next, start, barrier);
    bool is_grazed = result == FOLLOW_BARRED && barrier->kind == NAV_HIT_OBSTACLE && at_rest &&
                     context->is_wary && motor_coasts(who) && !is_link(next.move.kind);
    return is_grazed && find_way_past_solids(context, &next, &start.lead_in)
               ? set_off(self, context, index, next, start, barrier)
               : result;
}

/* The first stance is only a place to leave from. A body that cannot settle there, as in a current,
 * sets off from where it is, if it can. */
static bool skips_first_stance(const follower *self, const follow_context *context)
{
    const mover *who = context->who;
    if (self->waypoint > 0 || context->route.count < 2 || !motor_coasts(who))
        return false;
    bool cannot_settle =
        self->verdict == LEG_STALLED ||
        (self->progress.ticks == 1 && self->verdict < LEG_DONE &&
         !who->motor->can_finish(who, &self->current, context->body, self->progress));
    leg next = {context->route.moves[0].to, context->route.moves[1]};
    uint32_t lead_in = NO_LEAD_IN;
    return cannot_settle && !is_link(next.move.kind) && find_way_to_start(context, &next, &lead_in);
}

/* By a solid, which the leg's rehearsal knew nothing of. A leap can be called off in its run-up. */
static bool is_knocked_off_course(const follower *self, const follow_context *context)
{
    const mover *who = context->who;
    const nav_body *body = context->body;
    nav_move_kind kind = self->current.move.kind;
    if (!body->bumped || !context->zones || !motor_coasts(who) || context->is_fixed_path ||
        is_link(kind) || self->verdict >= LEG_DONE || !body_supported(body))
        return false;
    world_view solids = view_of_solids(who->world, context->self);
    bool may_fall = kind == NAV_MOVE_GAP || kind == NAV_MOVE_JUMP || kind == NAV_MOVE_DROP;
    return (kind == NAV_MOVE_SHORTCUT ||
            (may_fall && solid_in_touch(&solids, who, body).kind != NAV_HIT_NOTHING)) &&
           !who->motor->can_finish(who, &self->current, body, self->progress) &&
           motor_can_halt(who, body);
}

/* A walk may only touch an obstacle, and a body that is a hair off its line then catches on that.
 */
static void free_from_obstacle(follower *self, const follow_context *context)
{
    const mover *who = context->who;
    if (!context->body->bumped || self->progress.idle_ticks != CAUGHT_TICKS ||
        self->progress.lead_in != NO_LEAD_IN || !motor_coasts(who) || !context->solids ||
        !is_walking(self->current.move.kind) ||
        solid_in_touch(context->solids, who, context->body).kind != NAV_HIT_OBSTACLE)
        return;
    leg rest = {body_stance(context->body), self->current.move};
    /* Its progress stands, so that it stalls in the end if this is no help. */
    if (find_way_past_solids(context, &rest, &self->progress.lead_in))
        self->current = rest;
}

/* A vehicle goes on to the next leg without a stop. False if it must first get to the waypoint. */
static bool round_bend(follower *self, const follow_context *context, follow_result *result,
                       nav_hit *barrier)
{
    if (!bend_is_reached(self, context))
        return false;
    uint32_t index = self->waypoint + 1;
    leg next = {context->route.moves[index - 1].to, context->route.moves[index]};
    leg_progress start = {0};
    *barrier = find_barrier(context, &next);
    if (barrier->kind == NAV_HIT_NOTHING && !bend_find_turn(context, &next, &start))
        return false;
    *result = barrier->kind ? FOLLOW_BARRED : set_off(self, context, index, next, start, barrier);
    if (*result == FOLLOW_GOING)
        return true;

    /* One that has rolled past the waypoint waits there, and does not turn about for it. */
    if (index == 1 || (self->verdict == LEG_DONE && !self->paused))
        return false;
    follower_pause(self, context->who, context->body);
    return true;
}

follow_result follower_advance(follower *self, const follow_context *context, nav_hit *barrier)
{
    bool over = follower_watch(self, context->who, context->body);
    if (is_vehicle(&context->who->body)) {
        follow_result result;
        if (round_bend(self, context, &result, barrier))
            return result;
        bend_approach(self, context);
    }
    if (self->paused)
        return over || body_supported(context->body)
                   ? try_leg(self, context, self->waypoint, over, barrier)
                   : FOLLOW_GOING;

    free_from_obstacle(self, context);
    if (is_knocked_off_course(self, context)) {
        follower_halt(self, context->body);
        return FOLLOW_DOUBTFUL;
    }
    if (follower_can_stop(self, context->body) && self->verdict != LEG_DONE) {
        /* Any leg but a walk has had its whole way cleared, and is best halted at its end. */
        bool walks = is_walking(self->current.move.kind);
        *barrier = find_barrier(context, &self->current);
        *barrier = walks && barrier->kind == NAV_HIT_NOTHING ? context->held : *barrier;
        follow_result ahead = barrier->kind != NAV_HIT_NOTHING ? FOLLOW_BARRED
                              : walks ? stopping_check(self, context, barrier)
                                      : FOLLOW_GOING;
        if (ahead != FOLLOW_GOING && follower_can_halt(self, context->who, context->body)) {
            follower_halt(self, context->body);
            return ahead;
        }
    }
    if (skips_first_stance(self, context))
        return try_leg(self, context, 1, true, barrier);
    if (self->verdict > LEG_DONE)
        return FOLLOW_FAILED;
    /* A waypoint whose height is a hint can be passed in the air, but not the last. */
    bool is_falling = motor_follows_slopes(context->who) && !context->body->grounded;
    if (self->waypoint + 1 == context->route.count)
        return over && !is_falling ? FOLLOW_ENDED : FOLLOW_GOING;

    /* On its way to the first stance a lift may carry it off, so it need not be near that. */
    bool is_near = motor_coasts(context->who) && (self->verdict == LEG_NEAR || self->waypoint == 0);
    return over || (is_near && !context->is_wary)
               ? try_leg(self, context, self->waypoint + 1, over, barrier)
               : FOLLOW_GOING;
}
