#include "nav/crowd/member.h"

/* In strides. */
#define CLEARANCE 0.5
#define RETRY_STRIDES 0.3

enum { CHAIN_LIMIT = 48, PUSHES_FOR_A_STEP = 256, LEADING_STRIDES = 4 };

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

static bool is_led(const member *self)
{
    return self->push.led_until > self->crowd->tick;
}

static void lead_for(const chain *pushes, member *other, uint32_t strides)
{
    other->push.led_until = pushes->crowd->tick + (uint64_t)strides * other->stride.ticks;
    other->push.leaders_rank = pushes->rank;
}

static bool owes_way(const chain *pushes, const member *other)
{
    return yields(other) && other->agent.state.status != NAV_STATUS_RECOVERING &&
           !outranks(other->priority, pushes->rank) &&
           !(is_led(other) && outranks(other->push.leaders_rank, pushes->rank));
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

/* One whose steps are all in use is held back, or agents of lower rank would give it more. */
static const member *find_unpushable(const chain *pushes, const decision *own)
{
    swept_box ground = own->tried.ground;
    FOR_MEMBERS_NEAR (other, pushes->crowd, ground) {
        if (other == own->who || !is_in_the_way(other, ground) || can_be_pushed(pushes, other))
            continue;
        if (is_stepping(other) && other->reservation.count == STEP_LIMIT &&
            owes_way(pushes, other) && !other->push.deciding)
            lead_for(pushes, other, 1);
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
    step_aim aim = {AIM_CLEAR_OF, own->who, own->tried.end};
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

/* A jam that is packed tight can move only one body at a time, so nobody steps up close to one who
 * outranks it. */
static const member *find_one_crowded(const decision *own)
{
    const member *self = own->who;
    if (own->pusher || !is_wide(self) || guidance_is_in_the_open(self, own->tried.end.node))
        return NULL;
    swept_box room = swept_at(mover_of(self), own->tried.end.stance.position);
    room.box = box_grow(room.box, CLEARANCE * self->stride.length, 0);
    FOR_MEMBERS_NEAR (other, self->crowd, room) {
        if (!is_stepping(other) || !other->guidance.guided ||
            !outranks(other->priority, self->priority))
            continue;
        swept_box at = last_stop_ground(other);
        bool goes_along = other->reservation.count &&
                          vec_dot(self->reservation.heading, other->reservation.heading) > 0.5;
        if (!goes_along && swept_boxes_meet(at, room) &&
            vec_dot(own->tried.ground.travel, vec_level(own->from.box.min, at.box.min)) > 0)
            return other;
    }
    return NULL;
}

static bool try_choice(chain *pushes, decision *own, const choice *option)
{
    member *self = own->who;
    bool is_first_refusal = !own->pusher && self->reservation.barrier.kind == NAV_HIT_NOTHING;
    const member *other = find_unpushable(pushes, own);
    other = other ? other : find_one_crowded(own);

    nav_hit barrier;
    if (!other && !choice_is_open(self, option, &barrier)) {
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
    choices_list(self, aim);
    uint32_t end = crowd->scratch.choice_stack.count;

    stop from = last_stop(self);
    nav_stance start = from.on_node ? graph_stance(graph_of(self), from.node) : from.stance;
    decision own = {self, .from = last_stop_ground(self), pusher, pusher ? pusher->depth + 1 : 0};
    bool minds_traps = aim.kind == AIM_CLEAR_OF && own.depth == 1;
    bool taken = false;
    NAV_ASSERT(!self->push.deciding);
    self->push.deciding = true;
    for (uint32_t i = first; i < crowd->scratch.choice_stack.count && !taken; i++) {
        choice option = crowd->scratch.choice_stack.items[i];
        swept_box ground = swept_by_move(mover_of(self), from.stance.position, option.move);
        own.tried = (step){{start, option.move}, option.end, ground, .rank = pushes->rank};
        if (!suits_pushers(&own))
            continue;
        if (minds_traps && i < end && !can_get_clear(self, option.end, aim.other, aim.other_at))
            CROWD_PUSH(self, &crowd->scratch.choice_stack, option);
        else
            taken = try_choice(pushes, &own, &option);
    }
    self->push.deciding = false;
    crowd->scratch.choice_stack.count = first;
    return taken;
}

/* The same, with the aim's other agent kept where it is. */
static bool step_beside(chain *pushes, member *self, aim_kind kind, member *other,
                        const decision *pusher)
{
    other->push.deciding = true;
    bool taken = take_a_step(pushes, self, (step_aim){kind, other, last_stop(other)}, pusher);
    other->push.deciding = false;
    return taken;
}

/* ---- Backing out of a corridor ---- */

static void stop_leading(member *self)
{
    if (self->push.leads)
        self->crowd->members.items[self->push.led].push.led_until = 0;
    self->push.leads = false;
}

/* The one that pushing would only drive further in, if any. */
static member *find_one_to_lead(const chain *pushes, member *self)
{
    member *other = find_member(self->crowd, self, self->guidance.wish, is_in_the_way);
    member *led = member_at(self->crowd, self->push.led);
    if (!other && self->push.leads && is_led(led))
        other = led;
    stop_leading(self);

    bool is_trapped = other && owes_way(pushes, other) && stepping_begin(other) &&
                      last_stop(self).on_node && last_stop(other).on_node &&
                      (other->guidance.guided || !other->home.exists || has_arrived(other)) &&
                      !can_get_clear(other, last_stop(other), self, last_stop(self));
    return is_trapped ? other : NULL;
}

static void lead_out(chain *pushes, member *self, member *other)
{
    reservation_set_holder(self, other);
    if (!has_room_behind(self, other))
        return;
    self->push.leads = true;
    self->push.led = index_of(other);
    lead_for(pushes, other, LEADING_STRIDES);
    if (other->reservation.count == STEP_LIMIT)
        return;

    bool is_close = swept_boxes_meet(last_stop_surroundings(self, 1), last_stop_ground(other));
    if (!is_close || step_beside(pushes, self, AIM_BACK_FROM, other, NULL))
        step_beside(pushes, other, AIM_UP_TO, self, NULL);
    if (!self->reservation.count && !other->reservation.count)
        stop_leading(self);
}

/* From between nodes there may be no one step that leads clear, as in the bend of a corridor. */
static void nudge_onto_a_node(chain *pushes, member *self, member *other)
{
    swept_box here = last_stop_ground(self);
    if (is_stepping(other) && !last_stop(other).on_node && can_be_pushed(pushes, other))
        step_beside(pushes, other, AIM_CLEAR_OF, self,
                    &(decision){self, .tried.ground = here, .from = here});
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

static void push_for(member *self)
{
    nav_crowd *crowd = self->crowd;
    index_list *pushed = &crowd->scratch.pushed;
    chain pushes = {crowd, self->priority, PUSHES_FOR_A_STEP};
    reservation_set_holder(self, NULL);
    pushed->count = 0;

    member *trapped = find_one_to_lead(&pushes, self);
    if (trapped)
        lead_out(&pushes, self, trapped);
    else if (!take_a_step(&pushes, self, (step_aim){.kind = AIM_HOME}, NULL) &&
             self->reservation.holder != NO_INDEX)
        nudge_onto_a_node(&pushes, self, &crowd->members.items[self->reservation.holder]);
    NAV_ASSERT(crowd->scratch.choice_stack.count == 0);

    self->push.retry_at =
        pushed->count ? 0 : crowd->tick + (uint64_t)(self->stride.ticks * RETRY_STRIDES);
    cruise_note_step(self, pushed->count == 1 && self->reservation.barrier.kind == NAV_HIT_NOTHING);
    for (uint32_t i = 0; i < pushed->count; i++) {
        member *moved = &crowd->members.items[pushed->items[i]];
        guidance_note_step(moved);
        if (is_wide(moved))
            jam_share_gain(moved, self);
        if (moved != self)
            cruise_note_step(moved, false);
        call_off_cruisers(moved);
    }
}

void push_decide(member *self)
{
    if (!is_stepping(self) || !yields(self) || !self->guidance.guided || is_parked(self) ||
        is_led(self) || self->push.retry_at > self->crowd->tick || !stepping_is_due(self))
        return;
    if (is_busy(self) && self->reservation.count && cruise_is_worth_a_try(self))
        return;
    if (is_busy(self) && !self->reservation.count)
        cruise_resume_if_clear(self);
    if (is_stepping(self) && self->guidance.guided &&
        !is_home(self, last_stop(self).stance.position))
        push_for(self);
}
