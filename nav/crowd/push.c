/* Handing out steps: priority inheritance with backtracking. */
#include "nav/crowd/traffic.h"

#define ELBOW_ROOM 0.5 /* in strides */
#define RETRY_STRIDES 0.3

enum { CHAIN_LIMIT = 48, PUSHES_FOR_A_STEP = 256, LEASH_STRIDES = 4 };

/* An agent in the chain of pushes, and the step that it is trying. */
typedef struct link {
    agent *who;
    step tried;
    swath berth;
    const struct link *pusher;
    uint32_t depth;
} link;

typedef struct {
    nav_crowd *crowd;
    precedence rank; /* of the first in the chain, which the rest inherit */
    uint32_t pushes_left;
} attempt;

static bool take_a_step(attempt *effort, agent *self, step_aim aim, const link *pusher);

static bool is_led(const nav_crowd *crowd, const agent *self)
{
    return self->traffic.led_until > crowd->traffic.tick;
}

static void put_on_lead(const attempt *effort, agent *other, uint32_t strides)
{
    other->traffic.led_until =
        effort->crowd->traffic.tick + (uint64_t)strides * other->traffic.stride.ticks;
    other->traffic.leaders_rank = effort->rank;
}

static bool owes_way(const attempt *effort, const agent *other)
{
    const traffic_state *theirs = &other->traffic;
    return theirs->yields && other->state.status != NAV_STATUS_RECOVERING &&
           !outranks(theirs->rank, effort->rank) &&
           !(is_led(effort->crowd, other) && outranks(theirs->leaders_rank, effort->rank));
}

static bool can_be_pushed(const attempt *effort, const agent *other)
{
    const traffic_state *theirs = &other->traffic;
    if (!owes_way(effort, other) || theirs->deciding ||
        theirs->cornered_at == effort->crowd->traffic.tick)
        return false;
    if (!theirs->stepping)
        return follower_can_stop(&other->walker, &other->body);
    return !theirs->step_count ||
           (theirs->step_count < STEP_LIMIT && !outranks(theirs->steps[0].rank, effort->rank));
}

static bool is_in_the_way(agent *other, swath ground, void *context)
{
    (void)context;
    return stands_in(other, ground);
}

/* One that has too many steps in hand is kept for later, or lesser agents would give it more. */
static bool will_not_budge(agent *other, swath ground, void *context)
{
    const attempt *effort = context;
    if (!stands_in(other, ground) || can_be_pushed(effort, other))
        return false;
    if (other->traffic.stepping && other->traffic.step_count == STEP_LIMIT &&
        owes_way(effort, other) && !other->traffic.deciding)
        put_on_lead(effort, other, 1);
    return true;
}

/* Those who push move afterward, so it must get by where they are, and end clear of their way. */
static bool suits_pushers(const link *self)
{
    swath end = swath_at(mover_of(self->who), self->tried.end.stance.position);
    for (const link *pusher = self->pusher; pusher; pusher = pusher->pusher) {
        if (swaths_meet(end, pusher->tried.ground) ||
            swaths_meet(self->tried.ground, pusher->berth))
            return false;
    }
    return true;
}

static void commit(nav_crowd *crowd, agent *self, step taken)
{
    taken.order = crowd->traffic.next_order++;
    self->traffic.steps[self->traffic.step_count++] = taken;
    claims_update(crowd, self);
    crowd->out_of_memory |= !ARRAY_PUSH(&crowd->allocator, &crowd->traffic.committed, self->index);
}

static void take_back(nav_crowd *crowd, uint32_t kept)
{
    traffic_control *control = &crowd->traffic;
    while (control->committed.count > kept)
        crowd->agents.items[control->committed.items[--control->committed.count]]
            .traffic.step_count--;
}

/* Returns the agent that would not get out of the way, or NULL once all have. */
static agent *clear_the_way(attempt *effort, const link *self)
{
    nav_crowd *crowd = effort->crowd;
    swath ground = self->tried.ground;
    agent *other;
    uint32_t kept = crowd->traffic.committed.count;
    step_aim aim = {AIM_CLEAR_OF, self->who, self->tried.end};
    while ((other = claims_find(crowd, self->who, ground, is_in_the_way, NULL))) {
        if (self->depth >= CHAIN_LIMIT || effort->pushes_left == 0 ||
            !can_be_pushed(effort, other) || !steps_join(crowd, other))
            break;
        effort->pushes_left--;
        if (take_a_step(effort, other, aim, self))
            continue;
        /* The first in the chain may yet ask less of it, by a shorter step. */
        if (self->pusher)
            other->traffic.cornered_at = crowd->traffic.tick;
        break;
    }
    if (other)
        take_back(crowd, kept);
    return other;
}

static step step_for(const agent *self, const choice *option, precedence rank)
{
    berth from = berth_of(self);
    swath ground = swath_of_move(mover_of(self), from.stance.position, option->move);
    if (from.on_node)
        from.stance = graph_stance(self->def.graph, from.node);
    return (step){{from.stance, option->move}, option->end, ground, .rank = rank};
}

typedef struct {
    const agent *self;
    nav_vec3 travel;
} approach;

static bool wants_room(agent *other, swath room, void *context)
{
    const approach *coming = context;
    const traffic_state *own = &coming->self->traffic, *theirs = &other->traffic;
    swath at = berth_ground(other);
    bool goes_along = theirs->step_count && vec_dot(own->heading, theirs->heading) > 0.5;
    return theirs->stepping && theirs->guided && !goes_along && outranks(theirs->rank, own->rank) &&
           swaths_meet(at, room) &&
           vec_dot(coming->travel, vec_level(berth_ground(coming->self).box.min, at.box.min)) > 0;
}

/* A jam that is packed tight can move only one body at a time, so nobody crowds its betters. */
static const agent *find_one_crowded(nav_crowd *crowd, const link *self)
{
    const agent *who = self->who;
    if (self->pusher || !is_wide(who) ||
        (is_coarsely_guided(who) && is_in_the_open(who, self->tried.end.node)))
        return NULL;
    swath room = swath_at(mover_of(who), self->tried.end.stance.position);
    room.box = box_grow(room.box, ELBOW_ROOM * who->traffic.stride.length, 0);
    return claims_find(crowd, who, room, wants_room, &(approach){who, self->tried.ground.travel});
}

static bool try_choice(attempt *effort, link *self, const choice *option)
{
    traffic_state *own = &self->who->traffic;
    bool is_first_refusal = !self->pusher && own->held.kind == NAV_HIT_NOTHING;
    const agent *other =
        claims_find(effort->crowd, self->who, self->tried.ground, will_not_budge, effort);
    other = other ? other : find_one_crowded(effort->crowd, self);
    nav_hit barrier;
    if (!other && !choice_is_open(effort->crowd, self->who, option, &barrier)) {
        own->held = is_first_refusal ? barrier : own->held;
        return false;
    }
    other = other ? other : clear_the_way(effort, self);
    if (!other)
        commit(effort->crowd, self->who, self->tried);
    else if (is_first_refusal)
        note_held_by(self->who, other);
    return !other;
}

/* One that is pushed goes only as a last resort where it would have to be pushed on and on. */
static bool take_a_step(attempt *effort, agent *self, step_aim aim, const link *pusher)
{
    nav_crowd *crowd = effort->crowd;
    uint32_t first = crowd->traffic.choices.count;
    choices_list(crowd, self, aim);
    uint32_t end = crowd->traffic.choices.count;

    link own = {self, .berth = berth_ground(self), pusher, pusher ? pusher->depth + 1 : 0};
    bool minds_traps = aim.kind == AIM_CLEAR_OF && own.depth == 1;
    bool taken = false;
    self->traffic.deciding = true;
    for (uint32_t i = first; i < crowd->traffic.choices.count && !taken; i++) {
        choice option = crowd->traffic.choices.items[i];
        own.tried = step_for(self, &option, effort->rank);
        if (!suits_pushers(&own))
            continue;
        if (minds_traps && i < end &&
            !can_get_clear(crowd, self, option.end, aim.other, aim.other_at))
            crowd->out_of_memory |= !ARRAY_PUSH(&crowd->allocator, &crowd->traffic.choices, option);
        else
            taken = try_choice(effort, &own, &option);
    }
    self->traffic.deciding = false;
    crowd->traffic.choices.count = first;
    return taken;
}

/* ---- Backing out of a passage ---- */

static void let_go(nav_crowd *crowd, agent *self)
{
    if (self->traffic.leading != NO_INDEX)
        crowd->agents.items[self->traffic.leading].traffic.led_until = 0;
    self->traffic.leading = NO_INDEX;
}

/* The one that pushing would only drive further in, if any. */
static agent *find_one_to_lead(attempt *effort, agent *self)
{
    nav_crowd *crowd = effort->crowd;
    traffic_state *own = &self->traffic;
    agent *other = claims_find(crowd, self, own->wish, is_in_the_way, NULL);
    if (!other && own->leading != NO_INDEX && is_led(crowd, &crowd->agents.items[own->leading]))
        other = &crowd->agents.items[own->leading];
    let_go(crowd, self);
    bool is_trapped = other && owes_way(effort, other) && steps_join(crowd, other) &&
                      berth_of(self).on_node && berth_of(other).on_node &&
                      (other->traffic.guided || !other->traffic.has_home || has_settled(other)) &&
                      !can_get_clear(crowd, other, berth_of(other), self, berth_of(self));
    return is_trapped ? other : NULL;
}

static void lead_out(attempt *effort, agent *self, agent *other)
{
    nav_crowd *crowd = effort->crowd;
    note_held_by(self, other);
    if (!has_room_behind(crowd, self, other))
        return;
    self->traffic.leading = other->index;
    put_on_lead(effort, other, LEASH_STRIDES);
    if (other->traffic.step_count == STEP_LIMIT)
        return;

    swath room = berth_ground(self);
    room.box = box_grow(room.box, self->traffic.stride.length, 0);
    other->traffic.deciding = true;
    bool is_stuck =
        swaths_meet(room, berth_ground(other)) &&
        !take_a_step(effort, self, (step_aim){AIM_BACK_FROM, other, berth_of(other)}, NULL);
    other->traffic.deciding = false;
    self->traffic.deciding = true;
    if (!is_stuck)
        take_a_step(effort, other, (step_aim){AIM_UP_TO, self, berth_of(self)}, NULL);
    self->traffic.deciding = false;
    if (!self->traffic.step_count && !other->traffic.step_count)
        let_go(crowd, self);
}

/* From between nodes there may be no one step that leads clear, as in the bend of a passage. */
static void nudge_onto_a_node(attempt *effort, agent *self, agent *other)
{
    if (!other->traffic.stepping || berth_of(other).on_node || !can_be_pushed(effort, other))
        return;
    link standing = {self, .tried.ground = berth_ground(self), .berth = berth_ground(self)};
    self->traffic.deciding = true;
    take_a_step(effort, other, (step_aim){AIM_CLEAR_OF, self, berth_of(self)}, &standing);
    self->traffic.deciding = false;
}

static bool was_cruising_to(agent *other, swath ground, void *context)
{
    (void)context;
    return !other->traffic.stepping && has_reserved(other, ground);
}

/* Those who had reserved the ground for cruising must step too. */
static void call_off_cruisers(nav_crowd *crowd, const agent *self, swath ground)
{
    for (agent *other; (other = claims_find(crowd, self, ground, was_cruising_to, NULL));) {
        other->traffic.step_count = 0;
        if (!steps_join(crowd, other))
            note_held_by(other, self);
    }
}

void push_decide(nav_crowd *crowd, agent *self)
{
    traffic_state *own = &self->traffic;
    attempt effort = {crowd, own->rank, PUSHES_FOR_A_STEP};
    own->held = (nav_hit){0};
    own->held_by = NO_INDEX;
    crowd->traffic.committed.count = 0;
    agent *trapped = find_one_to_lead(&effort, self);
    if (trapped)
        lead_out(&effort, self, trapped);
    else if (!take_a_step(&effort, self, (step_aim){.kind = AIM_HOME}, NULL) &&
             own->held_by != NO_INDEX)
        nudge_onto_a_node(&effort, self, &crowd->agents.items[own->held_by]);

    uint32_t count = crowd->traffic.committed.count;
    own->retry_at =
        count ? 0 : crowd->traffic.tick + (uint64_t)(self->traffic.stride.ticks * RETRY_STRIDES);
    own->calm_steps = count == 1 && own->held.kind == NAV_HIT_NOTHING ? own->calm_steps + 1 : 0;
    for (uint32_t i = 0; i < count; i++) {
        agent *moved = &crowd->agents.items[crowd->traffic.committed.items[i]];
        traffic_state *theirs = &moved->traffic;
        theirs->wish = wish_from(moved, berth_of(moved));
        if (is_wide(moved))
            theirs->hoped_at = later_tick(theirs->hoped_at, own->hoped_at);
        theirs->calm_steps = moved == self ? theirs->calm_steps : 0;
        call_off_cruisers(crowd, moved, theirs->steps[theirs->step_count - 1].ground);
    }
}
