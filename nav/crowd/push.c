#include "nav/crowd/member.h"

/* In strides. */
#define RETRY_STRIDES 0.3

enum { CHAIN_LIMIT = 48, PUSHES_FOR_A_STEP = 256 };

/* All the pushing for the sake of one agent's step. */
typedef struct {
    nav_crowd *crowd;
    priority rank; /* of that agent, which those that it pushes inherit */
    uint32_t pushes_left;
} chain;

/* An agent in the chain, and the step that it is trying. */
typedef struct decision {
    member *who;
    step tried;
    swept_box from; /* its last stop */
    const struct decision *pusher;
    uint32_t depth;
} decision;

static bool take_a_step(chain *pushes, member *self, step_aim aim, const decision *pusher);

static bool owes_way(const chain *pushes, const member *other)
{
    return yields(other) && !other->knot && other->agent.state.status != NAV_STATUS_RECOVERING &&
           !outranks(other->priority, pushes->rank);
}

static bool can_be_pushed(const chain *pushes, const member *other)
{
    const reservation_state *theirs = &other->reservation;
    if (!owes_way(pushes, other) || other->push.deciding ||
        other->push.cornered_at == pushes->crowd->tick)
        return false;
    if (!is_stepping(other))
        return agent_can_stop(&other->agent);
    return !theirs->count ||
           (theirs->count < STEP_LIMIT && !outranks(theirs->steps[0].rank, pushes->rank));
}

/* Whether it would still be in the way of a new step, once those that it has are taken. */
static bool is_in_the_way(const member *other, swept_box ground)
{
    if (stands_fast(other))
        return false;
    return swept_boxes_meet(last_stop_ground(other), ground) ||
           (!is_stepping(other) && !(yields(other) && agent_can_stop(&other->agent)) &&
            reservation_meets(other, ground));
}

static const member *find_unpushable(const chain *pushes, const decision *own)
{
    FOR_MEMBERS_NEAR (other, pushes->crowd, own->tried.ground) {
        if (other != own->who && is_in_the_way(other, own->tried.ground) &&
            !can_be_pushed(pushes, other))
            return other;
    }
    return NULL;
}

/* Those who push move afterward, so it must get by where they are, and end clear of their way. */
static bool suits_pushers(const decision *own)
{
    swept_box end = swept_at(mover_of(own->who), own->tried.end.stance.position);
    for (const decision *pusher = own->pusher; pusher; pusher = pusher->pusher) {
        if (swept_boxes_meet(end, pusher->tried.ground) ||
            swept_boxes_meet(own->tried.ground, pusher->from))
            return false;
    }
    return true;
}

/* Returns the agent that would not get out of the way, or NULL once all have. */
static member *clear_the_way(chain *pushes, const decision *own)
{
    nav_crowd *crowd = pushes->crowd;
    index_list *pushed = &crowd->scratch.pushed;
    uint32_t kept = pushed->count;
    step_aim aim = {own->who, own->tried.end, own->tried.ground, .is_anywhere = false};
    member *other;
    while ((other = find_member(crowd, own->who, own->tried.ground, is_in_the_way))) {
        if (own->depth >= CHAIN_LIMIT || pushes->pushes_left == 0 ||
            !can_be_pushed(pushes, other) || !stepping_begin(other))
            break;
        pushes->pushes_left--;
        if (take_a_step(pushes, other, aim, own))
            continue;
        /* The first in the chain may yet ask less of it, by a shorter step. */
        if (own->pusher)
            other->push.cornered_at = crowd->tick;
        break;
    }
    while (other && pushed->count > kept) { /* the steps that were given for this are taken back */
        member *last = member_at(crowd, pushed->items[--pushed->count]);
        reservation_keep(last, last->reservation.count - 1);
    }
    return other;
}

static step step_of(const chain *pushes, const member *self, const choice *option)
{
    stop from = last_stop(self);
    return (step){{stop_stance(self, from), option->move},
                  option->end,
                  swept_by_move(mover_of(self), from.stance.position, option->move),
                  .rank = pushes->rank};
}

static bool try_choice(chain *pushes, decision *own, choice *option)
{
    member *self = own->who;
    bool is_first_refusal = !own->pusher && self->reservation.barrier.kind == NAV_HIT_NOTHING;
    const member *other = find_unpushable(pushes, own);

    if (!other && is_in_the_open(self)) {
        if (!avoidance_try_walk(self, option))
            return false;
        own->tried = step_of(pushes, self, option);
    }
    nav_hit barrier;
    if (!other && !choice_is_open(self, last_stop(self), option, &barrier)) {
        if (is_first_refusal)
            reservation_set_barrier(self, barrier);
        return false;
    }
    other = other ? other : clear_the_way(pushes, own);
    if (other) {
        if (is_first_refusal)
            reservation_set_holder(self, other);
        return false;
    }
    NAV_ASSERT(is_stepping(self));
    own->tried.order = self->crowd->next_order++;
    reservation_add(self, own->tried);
    reservation_publish(self);
    CROWD_PUSH(self, &self->crowd->scratch.pushed, index_of(self));
    return true;
}

/* One that is pushed goes only as a last resort where it would have to be pushed on and on. */
static bool take_a_step(chain *pushes, member *self, step_aim aim, const decision *pusher)
{
    nav_crowd *crowd = pushes->crowd;
    uint32_t first = crowd->scratch.choice_stack.count;
    choices_list(self, last_stop(self), aim);
    uint32_t end = crowd->scratch.choice_stack.count;

    decision own = {self, .from = last_stop_ground(self), pusher, pusher ? pusher->depth + 1 : 0};
    bool minds_traps =
        own.depth == 1 && !is_in_the_open(self) && !is_in_the_open(aim.pusher) && !aim.pusher->knot;
    bool taken = false;
    NAV_ASSERT(!self->push.deciding);
    self->push.deciding = true;
    for (uint32_t i = first; i < crowd->scratch.choice_stack.count && !taken; i++) {
        choice option = crowd->scratch.choice_stack.items[i];
        own.tried = step_of(pushes, self, &option);
        if (!suits_pushers(&own))
            continue;
        if (minds_traps && i < end &&
            !can_get_clear(self, option.end.node, aim.pusher, aim.pusher_at))
            CROWD_PUSH(self, &crowd->scratch.choice_stack, option);
        else
            taken = try_choice(pushes, &own, &option);
    }
    self->push.deciding = false;
    crowd->scratch.choice_stack.count = first;
    if (!taken && is_in_the_open(self))
        avoidance_note_failure(self);
    return taken;
}

/* The one that pushing would only drive further in, if any. One that is under way is pushed all the
 * same at first, as that mostly does; and again once knots have failed. */
static member *find_trapped(const chain *pushes, const member *self)
{
    if (is_in_the_open(self) || !last_stop(self).on_node || self->jam.is_stumped)
        return NULL;
    member *other = find_member(self->crowd, self, self->guidance.wish, is_in_the_way);
    bool pushes_on = self->jam.knots > 1 || self->jam.futile_ticks < 4 * self->stride.ticks;
    bool is_trapped = other && owes_way(pushes, other) && !(is_busy(other) && pushes_on) &&
                      stepping_begin(other) && last_stop(other).on_node &&
                      (other->guidance.guided || !other->home.exists || has_arrived(other)) &&
                      !can_get_clear(other, last_stop(other).node, self, last_stop(self));
    return is_trapped ? other : NULL;
}

/* ---- One agent's turn ---- */

/* Those who had reserved the ground of its last step for cruising must step too. */
static void call_off_cruisers(const member *self)
{
    swept_box ground = self->reservation.steps[self->reservation.count - 1].ground;
    FOR_MEMBERS_NEAR (other, self->crowd, ground) {
        if (is_stepping(other) || !reservation_meets(other, ground))
            continue;
        reservation_keep(other, 0);
        if (!stepping_begin(other))
            reservation_set_holder(other, self);
    }
}

static void announce_steps(member *self)
{
    index_list *pushed = &self->crowd->scratch.pushed;
    for (uint32_t i = 0; i < pushed->count; i++) {
        member *moved = member_at(self->crowd, pushed->items[i]);
        guidance_note_step(moved);
        if (is_wide(moved))
            jam_share_gain(moved, self);
        if (moved != self)
            cruise_note_step(moved, false);
        call_off_cruisers(moved);
    }
    pushed->count = 0;
}

bool push_through(member *self, choice option)
{
    chain pushes = {self->crowd, {.way = UINT32_MAX}, PUSHES_FOR_A_STEP};
    decision own = {self, step_of(&pushes, self, &option), .from = last_stop_ground(self)};
    bool taken = try_choice(&pushes, &own, &option);
    announce_steps(self);
    return taken;
}

static void push_for(member *self)
{
    nav_crowd *crowd = self->crowd;
    index_list *pushed = &crowd->scratch.pushed;
    chain pushes = {crowd, self->priority, PUSHES_FOR_A_STEP};
    member *trapped = find_trapped(&pushes, self);
    reservation_set_holder(self, trapped);
    if (!trapped)
        take_a_step(&pushes, self, (step_aim){0}, NULL);
    else if (!self->jam.knots)
        knot_tie(self, trapped);
    NAV_ASSERT(crowd->scratch.choice_stack.count == 0);

    self->push.retry_at =
        pushed->count ? 0 : crowd->tick + (uint64_t)(self->stride.ticks * RETRY_STRIDES);
    cruise_note_step(self, pushed->count == 1 && self->reservation.barrier.kind == NAV_HIT_NOTHING);
    announce_steps(self);
}

void push_decide(member *self)
{
    if (is_stepping(self) && is_in_the_open(self) && !self->guidance.guided)
        guidance_prepare(self, 0); /* it has only just been called off its cruise */
    if (!is_stepping(self) || !yields(self) || !self->guidance.guided || is_parked(self) ||
        self->push.retry_at > self->crowd->tick || !stepping_is_due(self))
        return;
    if (is_busy(self) && self->reservation.count && cruise_is_worth_a_try(self))
        return;
    if (is_busy(self) && (!self->reservation.count || is_in_the_open(self)))
        cruise_resume_if_clear(self);
    if (is_stepping(self) && self->guidance.guided &&
        !is_home(self, last_stop(self).stance.position))
        push_for(self);
}
