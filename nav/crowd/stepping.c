#include "nav/crowd/member.h"

/* Two bodies with momentum can each halt for the other over and over, so one gives up its step. */
enum { CROSSED_STRIDES = 4 };

enum { ABANDON_LIMIT = 16 }; /* of steps in a row that nobody was in the way of */

/* One that is on a trip gets onto the graph as its plan does, past the obstacles if it can. */
static node_id find_entry(const member *self, nav_vec3 here, nav_move *entry)
{
    world_view view;
    const world_view *obstacles =
        overlay_solids(&(overlay){.obstacles = is_busy(self)}, self->crowd->def.world, &view);
    node_id node = obstacles ? graph_enter(graph_of(self), here, obstacles, NULL, entry) : NO_NODE;
    return node != NO_NODE ? node : graph_enter(graph_of(self), here, NULL, NULL, entry);
}

static bool find_standing(member *self)
{
    stepping_state *own = &self->stepping;
    nav_vec3 here = agent_resting_place(&self->agent);
    if (is_in_the_open(self)) {
        own->standing = (stop){{here, NAV_MODE_GROUND}, NO_NODE, false};
        own->knows_standing = false;
        return true;
    }
    if (own->knows_standing && same_place(own->standing.stance.position, here))
        return own->standing.node != NO_NODE;

    bool still_there = own->knows_standing && own->standing.on_node &&
                       is_at(self, here, graph_stance(graph_of(self), own->standing.node).position);
    if (!still_there) {
        node_id node = find_entry(self, here, &own->entry);
        own->standing = (stop){own->entry.to, node,
                               node != NO_NODE && is_at(self, here, own->entry.to.position)};
    }
    own->standing.stance.position = here;
    own->knows_standing = true;
    return own->standing.node != NO_NODE;
}

static void forget_steps(member *self)
{
    reservation_keep(self, 0);
    self->stepping.waypoint = self->stepping.crossed_ticks = 0;
}

bool stepping_begin(member *self)
{
    if (is_stepping(self))
        return stepping_find_graph(self);
    if (!agent_can_halt(&self->agent))
        return false;
    self->stepping.knows_standing = false;
    self->stepping.standing.stance.position = agent_resting_place(&self->agent);
    avoidance_review(self);
    if (!find_standing(self))
        return false;

    /* One that is halting already keeps its aim, or each halt would start the next further on. */
    follower *halting = &self->agent.follower;
    if (!halting->active || !halting->paused)
        follower_halt(halting, &self->agent.body);
    self->agent.orders.stepping = true;
    forget_steps(self);
    cruise_note_step(self, false);
    jam_join(self);
    guidance_begin(self);
    reservation_publish(self);
    return true;
}

bool stepping_find_graph(member *self)
{
    return self->reservation.count || find_standing(self);
}

void stepping_end(member *self)
{
    knot_untie(self);
    guidance_end(self);
    self->agent.orders.stepping = false;
    reservation_keep(self, 0);
    reservation_set_barrier(self, (nav_hit){0});
}

static void finish_first_step(member *self)
{
    self->stepping.standing = self->reservation.steps[0].end;
    self->stepping.knows_standing = self->stepping.standing.on_node;
    self->stepping.waypoint--;
    self->stepping.crossed_ticks = self->stepping.abandoned = 0;
    jam_note_move(self);
    reservation_drop_first(self);
}

static bool is_on_first_step(const member *self)
{
    return self->reservation.count && self->stepping.waypoint == 1 && !self->agent.follower.paused;
}

/* Something is not as it was when the steps were planned. */
static void abandon_steps(member *self)
{
    follower_pause(&self->agent.follower, mover_of(self), &self->agent.body);
    knot_take_back(self);
    forget_steps(self);
    cruise_note_step(self, false);
}

static bool steps_survive_edits(member *self)
{
    if (self->stepping.revision == graph_of(self)->revision)
        return true;
    self->stepping.revision = graph_of(self)->revision;
    for (uint32_t i = 0; i < self->reservation.count; i++) {
        if (!review_leg_survives(&self->agent, &self->reservation.steps[i].way))
            return false;
    }
    return true;
}

void stepping_review(member *self)
{
    const nav_move *first = &self->reservation.steps[0].way.move;
    bool stops_at_once = !motor_has_momentum(mover_of(self)) && is_walking(first->kind);
    if (is_on_first_step(self) &&
        (self->agent.follower.verdict == LEG_DONE ||
         (stops_at_once && is_at(self, feet_of(self), first->to.position))))
        finish_first_step(self);
    if (!steps_survive_edits(self))
        abandon_steps(self);
    if (!self->reservation.count)
        find_standing(self);
    else if (!self->agent.follower.paused)
        jam_note_move(self);
}

/* A body with momentum is told early where it goes next, so that it need not brake. */
bool stepping_is_due(const member *self)
{
    return self->reservation.count == 0 ||
           (self->reservation.count == 1 && is_on_first_step(self) &&
            self->agent.follower.verdict == LEG_NEAR);
}

/* ---- Taking turns ---- */

/* Whether the other has yet to cross the ground by a step that is earlier than `own`. */
static bool goes_before(const member *other, swept_box ground, const step *own)
{
    for (uint32_t i = 0; is_stepping(other) && i < other->reservation.count; i++) {
        if (other->reservation.steps[i].order < own->order &&
            swept_boxes_meet(reservation_ahead(other, i), ground))
            return true;
    }
    return false;
}

static bool is_ahead(const member *other, swept_box ground, const step *own)
{
    return goes_before(other, ground, own) ||
           (!stands_fast(other) && swept_boxes_meet(body_ground(other), ground));
}

static member *find_one_ahead_of(member *self, uint32_t index, swept_box ground)
{
    FOR_MEMBERS_NEAR (other, self->crowd, ground) {
        if (other != self && is_ahead(other, ground, &self->reservation.steps[index]))
            return other;
    }
    return NULL;
}

/* What the body commits itself to by going on for one more tick. */
static swept_box ground_at_stake(const member *self)
{
    swept_box ground = reservation_ahead(self, 0);
    double reach = motor_stopping_distance(mover_of(self), 1);
    double length = vec_length(ground.travel);
    if (is_walking(self->reservation.steps[0].way.move.kind) && length > reach)
        ground.travel = vec_scale(ground.travel, reach / length);
    return ground;
}

/* Who is in the way of this tick's part of the first step. Where bodies keep exactly to their
 * steps, ground that is once clear stays so, unless somebody is shoved onto it. */
static member *find_one_ahead(member *self, swept_box at_stake)
{
    stepping_state *own = &self->stepping;
    step *first = &self->reservation.steps[0];
    if (own->clear_order == first->order + 1 && !self->agent.body.bumped)
        return NULL;

    if (!motor_has_momentum(mover_of(self))) {
        member *last = &self->crowd->members.items[own->waited_for];
        if (last != self && is_stepping(last) && solid_of(last) && is_ahead(last, at_stake, first))
            return last;
        bool is_clear = !find_one_ahead_of(self, 0, reservation_ahead(self, 0));
        own->clear_order = is_clear ? first->order + 1 : 0;
        if (is_clear)
            return NULL;
    }
    member *ahead = find_one_ahead_of(self, 0, at_stake);
    own->waited_for = ahead ? index_of(ahead) : own->waited_for;
    return ahead;
}

/* Only through a slight bend: rounding a corner at speed would leave the reserved ground. */
static bool can_run_on(member *self)
{
    const step *steps = self->reservation.steps;
    return motor_has_momentum(mover_of(self)) && self->reservation.count > 1 &&
           is_walking(steps[0].way.move.kind) && is_walking(steps[1].way.move.kind) &&
           vec_dot(vec_unit(steps[0].ground.travel), vec_unit(steps[1].ground.travel)) >
               (is_in_the_open(self) ? 0.8 : 0.95) &&
           !find_one_ahead_of(self, 1, steps[1].ground);
}

/* The follower sees the steps as a short route. */
static follow_result follow_steps(member *self, nav_hit held)
{
    const step *steps = self->reservation.steps;
    nav_move moves[1 + STEP_LIMIT] = {{steps[0].way.from, .kind = NAV_MOVE_NONE}};
    uint32_t count = can_run_on(self) ? 2 : 1;
    for (uint32_t i = 0; i < count; i++)
        moves[i + 1] = steps[i].way.move;

    nav_caution caution = unyielding_caution(self);
    world_view view;
    follow_context context = agent_following_way(&self->agent, (nav_path){moves, count + 1});
    context.solids = unyielding_solids(self, &view);
    context.caution = caution_applies(&caution, context.who->world) ? &caution : NULL;
    context.held = held;
    context.is_at_stance = self->stepping.standing.on_node;

    follower *moving = &self->agent.follower;
    uint32_t in_route = moving->waypoint;
    nav_hit barrier;
    follower_set_waypoint(moving, moving->paused ? 1 : self->stepping.waypoint);
    follow_result result = follower_advance(moving, &context, &barrier);
    self->stepping.waypoint = moving->waypoint;
    follower_set_waypoint(moving, in_route);
    if (self->stepping.waypoint == 2)
        finish_first_step(self);
    return result;
}

/* To a controller, the top of something low that it has stepped onto is as good as the floor. */
static bool is_on_other_floor(const member *self)
{
    nav_stance end = self->agent.follower.current.move.to;
    return end.mode == NAV_MODE_GROUND && !is_at(self, feet_of(self), end.position) &&
           feet_of(self).y - end.position.y > mover_of(self)->motor->bump_height / 2;
}

static void take_steps(member *self)
{
    const step *first = &self->reservation.steps[0];
    bool is_committed = is_on_first_step(self) && !is_walking(first->way.move.kind);
    swept_box at_stake = ground_at_stake(self);
    member *ahead = is_committed ? NULL : find_one_ahead(self, at_stake);

    follow_result result = follow_steps(self, ahead ? member_hit(ahead) : (nav_hit){0});
    stepping_state *own = &self->stepping;
    bool has_failed =
        result == FOLLOW_FAILED || (result == FOLLOW_ENDED && is_on_other_floor(self));
    bool is_off =
        has_failed || result == FOLLOW_DOUBTFUL ||
        (result == FOLLOW_CROSSED && ++own->crossed_ticks > CROSSED_STRIDES * self->stride.ticks) ||
        (result == FOLLOW_BARRED && !(ahead && goes_before(ahead, at_stake, first)));
    if (!is_off)
        return;
    own->abandoned += has_failed ? ABANDON_LIMIT / 2 : !ahead;
    if (own->abandoned <= ABANDON_LIMIT && !(has_failed && is_busy(self))) {
        abandon_steps(self);
        if (!ahead) /* it may know better on its graph */
            avoidance_break_off(self);
        return;
    }
    own->abandoned = 0;
    if (!is_busy(self))
        home_give_up(self);
    else if (!waiting_after_collision(&self->agent))
        recovery_begin(&self->agent);
    traffic_withdraw(self);
}

void stepping_act(member *self)
{
    NAV_ASSERT(is_stepping(self));
    follower *own = &self->agent.follower;
    const nav_body *body = &self->agent.body;
    if (self->reservation.count) {
        take_steps(self);
    } else {
        if (follower_watch(own, mover_of(self), body) && body->grounded &&
            !(own->paused && own->verdict == LEG_DONE))
            follower_halt(own, body);
        forget_steps(self);
    }
    if (is_stepping(self))
        jam_judge(self);
}
