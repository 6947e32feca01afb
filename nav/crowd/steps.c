/* Taking the steps that an agent has been given, each in its turn. */
#include "nav/crowd/traffic.h"

enum { PEACE_STRIDES = 48 }; /* one that has been in its place for this long is in no old jam */

static bool has_momentum(const agent *self)
{
    return motor_has_momentum(mover_of(self));
}

static bool find_foothold(agent *self)
{
    traffic_state *own = &self->traffic;
    nav_vec3 here = self->body.position;
    if (own->has_foothold && same_place(own->foothold.stance.position, here))
        return own->foothold.node != NO_NODE;
    bool still_there =
        own->has_foothold && own->foothold.on_node &&
        is_at(self, here, graph_stance(self->def.graph, own->foothold.node).position);
    if (!still_there) {
        node_id node = graph_enter(self->def.graph, here, NULL, NULL, &own->entry);
        own->foothold = (berth){own->entry.to, node,
                                node != NO_NODE && is_at(self, here, own->entry.to.position)};
    }
    own->foothold.stance.position = here;
    own->has_foothold = true;
    return own->foothold.node != NO_NODE;
}

bool steps_join(nav_crowd *crowd, agent *self)
{
    traffic_state *own = &self->traffic;
    if (own->stepping)
        return own->step_count || find_foothold(self);
    own->has_foothold = false;
    follow_context context = agent_following(self);
    if (!follower_can_halt(&self->walker, &context) || !find_foothold(self))
        return false;
    if (!self->walker.active ||
        !self->walker.paused) /* or each halt would start the next off its place */
        follower_sidestep(&self->walker, &context, self->body.position);
    own->stepping = true;
    own->step_count = own->calm_steps = own->cue = 0;
    bool was_at_peace =
        crowd->traffic.tick - own->moved_at > (uint64_t)PEACE_STRIDES * own->stride.ticks;
    own->moved_at = own->gained_at = own->humbled_at = crowd->traffic.tick;
    if (agent_is_busy(self) || was_at_peace)
        own->stirred_at = own->hoped_at = crowd->traffic.tick;
    homing_begin(crowd, self);
    claims_update(crowd, self);
    return true;
}

static void drop_first_step(traffic_state *own)
{
    own->foothold = own->steps[0].end;
    own->has_foothold = own->foothold.on_node;
    memory_move(own->steps, own->steps + 1, --own->step_count * sizeof *own->steps);
}

static bool first_step_is_over(const agent *self)
{
    const follower *walker = &self->walker;
    const traffic_state *own = &self->traffic;
    if (!own->step_count || own->cue != 1 || walker->paused)
        return false;
    nav_move move = own->steps[0].way.move;
    return walker->verdict == LEG_DONE || (!has_momentum(self) && is_walking(move.kind) &&
                                           is_at(self, self->body.position, move.to.position));
}

/* Something is not as it was when the steps were planned. */
static void drop_steps(agent *self)
{
    follow_context context = agent_following(self);
    follower_pause(&self->walker, &context);
    self->traffic.step_count = self->traffic.cue = 0;
}

static bool steps_survive_edits(agent *self)
{
    const traffic_state *own = &self->traffic;
    if (own->map_revision == self->def.graph->revision)
        return true;
    for (uint32_t i = 0; i < own->step_count; i++) {
        if (!review_leg_survives(self, &own->steps[i].way))
            return false;
    }
    return true;
}

void steps_review(nav_crowd *crowd, agent *self)
{
    traffic_state *own = &self->traffic;
    if (first_step_is_over(self)) {
        drop_first_step(own);
        own->cue = 0;
    }
    if (!steps_survive_edits(self))
        drop_steps(self);
    if (!own->step_count)
        find_foothold(self);
    if (own->step_count && !self->walker.paused)
        own->moved_at = crowd->traffic.tick;
}

/* A body with momentum is told early where it goes next, so that it need not brake. */
bool is_due_a_step(const agent *self)
{
    const traffic_state *own = &self->traffic;
    return own->step_count == 0 || (own->step_count == 1 && own->cue == 1 && !self->walker.paused &&
                                    self->walker.verdict == LEG_NEAR);
}

static bool goes_before(agent *other, swath ground, void *context)
{
    const step *own = context;
    const traffic_state *theirs = &other->traffic;
    for (uint32_t i = 0; theirs->stepping && i < theirs->step_count; i++) {
        if (theirs->steps[i].order < own->order && swaths_meet(ground_ahead(other, i), ground))
            return true;
    }
    return false;
}

static bool is_in(agent *other, swath ground, void *context)
{
    return goes_before(other, ground, context) ||
           swaths_meet(swath_at(mover_of(other), other->body.position), ground);
}

/* What the body commits itself to by going on for one more tick. */
static swath ground_at_stake(const agent *self)
{
    swath ground = ground_ahead(self, 0);
    double reach = motor_stopping_distance(mover_of(self), 1);
    double length = vec_length(ground.travel);
    if (is_walking(self->traffic.steps[0].way.move.kind) && length > reach)
        ground.travel = vec_scale(ground.travel, reach / length);
    return ground;
}

/* Rounding a corner at speed would leave the reserved ground. */
static bool can_run_on(nav_crowd *crowd, agent *self)
{
    step *steps = self->traffic.steps;
    return has_momentum(self) && self->traffic.step_count > 1 &&
           is_walking(steps[0].way.move.kind) && is_walking(steps[1].way.move.kind) &&
           vec_dot(vec_unit(steps[0].ground.travel), vec_unit(steps[1].ground.travel)) > 0.95 &&
           !claims_find(crowd, self, steps[1].ground, is_in, &steps[1]);
}

/* The follower sees the steps as a short route. `cue` is its waypoint in that. */
static follow_result follow_steps(nav_crowd *crowd, agent *self, nav_hit held, nav_hit *barrier)
{
    traffic_state *own = &self->traffic;
    follower *walker = &self->walker;
    nav_move moves[1 + STEP_LIMIT] = {{own->steps[0].way.from, .kind = NAV_MOVE_NONE}};
    uint32_t count = can_run_on(crowd, self) ? 2 : 1;
    for (uint32_t i = 0; i < count; i++)
        moves[i + 1] = own->steps[i].way.move;

    nav_caution caution = firm_caution(self);
    world_view view;
    follow_context context = agent_following(self);
    context.route = (nav_path){moves, count + 1};
    context.solids = firm_solids(crowd, self, &view);
    context.caution = caution_applies(&caution, crowd->def.world) ? &caution : NULL;
    context.held = held;
    context.courses = agent_courses(crowd, self);

    uint32_t in_route = walker->waypoint;
    walker->waypoint = walker->paused ? 1 : own->cue;
    follow_result result = follower_advance(walker, &context, barrier);
    own->cue = walker->waypoint;
    if (own->cue == 2) {
        drop_first_step(own);
        own->cue = 1;
    }
    walker->waypoint = in_route;
    return result;
}

static void stand(agent *self)
{
    follow_context context = agent_following(self);
    if (follower_settle(&self->walker, &context) && self->body.grounded &&
        !(self->walker.paused && self->walker.verdict == LEG_DONE))
        follower_sidestep(&self->walker, &context, self->body.position);
    self->traffic.step_count = self->traffic.cue = 0;
}

/* Who is in the way of this tick's part of the first step. Where bodies keep exactly to their
 * steps, ground that is once clear stays so, unless somebody is shoved onto it. */
static agent *find_one_ahead(nav_crowd *crowd, agent *self, swath at_stake)
{
    traffic_state *own = &self->traffic;
    step *first = &own->steps[0];
    if (first->is_clear && !self->body.bumped)
        return NULL;
    if (!has_momentum(self)) {
        agent *last = &crowd->agents.items[own->behind];
        if (last != self && last->traffic.stepping && is_in(last, at_stake, first))
            return last;
        last = claims_find(crowd, self, ground_ahead(self, 0), is_in, first);
        first->is_clear = !last;
        if (!last)
            return NULL;
    }
    agent *ahead = claims_find(crowd, self, at_stake, is_in, first);
    own->behind = ahead ? ahead->index : own->behind;
    return ahead;
}

static void take_steps(nav_crowd *crowd, agent *self)
{
    traffic_state *own = &self->traffic;
    step *first = &own->steps[0];
    bool is_committed = own->cue == 1 && !self->walker.paused && !is_walking(first->way.move.kind);
    swath at_stake = ground_at_stake(self);
    agent *ahead = is_committed ? NULL : find_one_ahead(crowd, self, at_stake);
    nav_hit barrier = {0};
    follow_result result =
        follow_steps(crowd, self, ahead ? body_hit(ahead) : (nav_hit){0}, &barrier);

    if (result == FOLLOW_FAILED) {
        if (agent_is_busy(self))
            agent_fail_leg(crowd, self);
        else
            own->has_home = false;
        traffic_withdraw(self);
    } else if (result == FOLLOW_DOUBTFUL ||
               (result == FOLLOW_BARRED && !(ahead && goes_before(ahead, at_stake, first)))) {
        drop_steps(self);
    }
}

void steps_act(nav_crowd *crowd, agent *self)
{
    if (self->traffic.step_count)
        take_steps(crowd, self);
    else
        stand(self);
    if (self->traffic.stepping)
        traffic_judge_wait(crowd, self);
}
