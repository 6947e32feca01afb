#include "nav/crowd/member.h"

/* Most of these are times, in strides. */
enum {
    DEADLOCK_STRIDES = 3,  /* a jam in which nobody has moved for this long needs another order */
    LIVELOCK_STRIDES = 48, /* and so does one that has got no further for this long */
    SHUFFLE_STRIDES = 4,   /* each then goes to the back at random, about this often */
    RETHINK_STRIDES = 4,   /* one that has been held for this long looks for a way round */
    AT_REST_STRIDES = 48,  /* one that has been in its place for this long is in no old jam */
    FUTILE_TIMEOUTS = 6    /* blocked timeouts spent moving to and fro count as one spent waiting */
};

static uint64_t later(uint64_t a, uint64_t b)
{
    return a > b ? a : b;
}

void jam_note_move(member *self)
{
    self->jam.moved_at = self->crowd->tick;
}

void jam_note_gain(member *self)
{
    self->jam.gained_at = self->crowd->tick;
}

void jam_note_distance(member *self, double left)
{
    if (left < self->jam.least_left - graph_spacing(graph_of(self)) / 2) {
        self->jam.least_left = left;
        jam_note_gain(self);
    }
}

void jam_forget_distance(member *self)
{
    self->jam.least_left = INFINITY;
}

void jam_join(member *self)
{
    jam_state *own = &self->jam;
    if (is_busy(self) || has_passed(self, own->moved_at, AT_REST_STRIDES))
        own->any_moved_at = own->any_gained_at = self->crowd->tick;
    own->moved_at = own->gained_at = own->demoted_at = self->crowd->tick;
}

void jam_share_gain(member *self, const member *pusher)
{
    self->jam.any_gained_at = later(self->jam.any_gained_at, pusher->jam.any_gained_at);
}

static void demote(member *self)
{
    priority_go_to_the_back(self);
    self->jam.demoted_at = self->crowd->tick;
}

void jam_note_aside(member *self)
{
    demote(self);
    jam_note_gain(self);
    jam_forget_distance(self);
}

/* ---- Before it gets steps ---- */

/* Standing in a queue that moves is not being blocked, so news of that is passed along a jam. */
static void pass_on_news(member *self)
{
    jam_state *own = &self->jam;
    uint64_t now = self->crowd->tick;
    if (self->reservation.count)
        own->any_moved_at = now;
    else if (self->agent.planner.plan && own->any_moved_at < now)
        own->any_moved_at++; /* to wait for a search is not to be held up */
    if (is_busy(self))
        own->any_gained_at = later(own->any_gained_at, own->gained_at);

    uint32_t every = is_wide(self) ? 4 : 2; /* ticks */
    if (!has_passed(self, own->any_gained_at, 1) || (now + index_of(self)) % every != 0)
        return;
    FOR_MEMBERS_NEAR (other, self->crowd, last_stop_surroundings(self, 2)) {
        own->any_moved_at = later(own->any_moved_at, other->jam.any_moved_at);
        jam_share_gain(self, other);
        /* The queue for a platform moves once a lap, and a ride has its own limit. */
        if (other->agent.state.move == NAV_MOVE_RIDE)
            own->any_moved_at = own->any_gained_at = now;
    }
}

void jam_review(member *self)
{
    pass_on_news(self);
    if (!is_busy(self) && !self->agent.state.aside)
        return;

    const jam_state *own = &self->jam;
    bool is_stuck = has_passed(self, own->any_moved_at, DEADLOCK_STRIDES) ||
                    has_passed(self, later(own->any_gained_at, own->demoted_at), LIVELOCK_STRIDES);
    uint64_t odds = (uint64_t)SHUFFLE_STRIDES * self->stride.ticks;
    if (is_stuck && hash_add(self->crowd->tick, index_of(self)) % odds == 0)
        demote(self);
    if (self->guidance.guided && !self->cruise.calm_steps &&
        has_passed(self, self->guidance.begun_at, RETHINK_STRIDES))
        guidance_make_stale(self);
}

/* ---- After it has taken them ---- */

static bool is_hopeless(const member *self)
{
    uint64_t timeout = agent_ticks(&self->agent, self->agent.def.blocked_timeout);
    uint64_t now = self->crowd->tick;
    return self->agent.def.blocked_timeout > 0 &&
           (now - self->jam.any_moved_at > timeout ||
            now - self->jam.any_gained_at > FUTILE_TIMEOUTS * timeout);
}

void jam_judge(member *self)
{
    const reservation_state *reserved = &self->reservation;
    bool is_barred = reserved->barrier.kind != NAV_HIT_NOTHING;
    bool is_held = is_barred && !reserved->count;
    if (has_arrived(self) && is_held && is_hopeless(self))
        home_give_up(self);
    if (!is_on_route(self))
        return;

    agent *own = &self->agent;
    nav_event event = {.reason = NAV_REASON_WAY_BARRED, .hit = reserved->barrier};
    if ((self->guidance.mode == GUIDANCE_LOST || !self->home.exists) && !reserved->count) {
        traffic_withdraw(self);
        trip_want_route(own, NAV_REASON_DISPLACED);
    } else if (is_held && reserved->holder == NO_INDEX) {
        waiting_for(own, reserved->barrier);
        if (own->trip.wanted != NAV_REASON_NONE)
            traffic_withdraw(self); /* its new route may find a better way onto the graph */
    } else if (is_barred && is_hopeless(self)) {
        trip_finish(own, NAV_STATUS_BLOCKED, event);
    } else {
        own->state.status = is_held ? NAV_STATUS_WAITING : NAV_STATUS_MOVING;
        if (is_held && self->crowd->tick - self->jam.moved_at == self->stride.ticks)
            agent_report(own, NAV_EVENT_WAITS, event);
    }
}
