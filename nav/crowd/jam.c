#include "nav/crowd/member.h"

/* Most of these are times, in strides. */
enum {
    KNOT_STRIDES = 8,    /* one that has contended in vain for this long is in a knot */
    QUEUE_STRIDES = 128, /* or for this long, if others near it are getting on */
    RETHINK_STRIDES = 2, /* one that has been held for this long looks for a way round */
    WIDE_RETHINK_STRIDES = 6,
    AT_REST_STRIDES = 48, /* one that has not stepped for this long is in no old jam */
    KNOT_LIMIT = 6,       /* that it counts, to wait longer and look further after each */
    FUTILE_TIMEOUTS = 6   /* blocked timeouts spent moving to and fro count as one spent waiting */
};

static uint64_t later(uint64_t a, uint64_t b)
{
    return a > b ? a : b;
}

void jam_note_move(member *self)
{
    self->jam.moved_at = self->jam.any_moved_at = self->crowd->tick;
}

void jam_note_goal(member *self)
{
    self->jam.any_gained_at = self->crowd->tick;
    self->jam.futile_ticks = self->jam.knots = 0;
}

void jam_note_route(member *self)
{
    if (!self->jam.knots) /* or a knot that only sent it back would seem to have helped */
        self->jam.least_left = nav_path_length(route_waypoints(self->agent.route));
}

void jam_note_distance(member *self, double left)
{
    if (left < self->jam.least_left - self->stride.length / 2) {
        self->jam.least_left = left;
        jam_note_goal(self);
    }
}

void jam_note_knot(member *self, bool was_too_hard)
{
    self->jam.is_stumped = was_too_hard;
    self->jam.futile_ticks = 0;
    self->jam.knots += self->jam.knots < KNOT_LIMIT;
}

void jam_join(member *self)
{
    jam_state *own = &self->jam;
    bool was_free = has_passed(self, own->stepped_at, AT_REST_STRIDES);
    self->jam.is_stumped &= !was_free;
    if (was_free)
        jam_note_goal(self);
    if (was_free || is_busy(self))
        own->any_moved_at = self->crowd->tick;
    own->moved_at = self->crowd->tick;
}

void jam_share_gain(member *self, const member *pusher)
{
    self->jam.any_gained_at = later(self->jam.any_gained_at, pusher->jam.any_gained_at);
}

/* ---- Before it gets steps ---- */

/* Standing in a queue that moves is not being blocked, so news of that is passed along a jam. */
static void pass_on_news(member *self)
{
    jam_state *own = &self->jam;
    uint64_t now = self->crowd->tick;
    own->stepped_at = now;
    if (self->reservation.count)
        own->any_moved_at = now;
    else if ((self->agent.planner.plan || self->knot) && own->any_moved_at < now)
        own->any_moved_at++; /* to wait for a search is not to be held up */
    own->any_gained_at += self->knot && own->any_gained_at < now;

    uint32_t every = is_wide(self) ? 4 : 2; /* ticks */
    if (!has_passed(self, own->any_gained_at, 1) || (now + index_of(self)) % every != 0)
        return;
    FOR_MEMBERS_NEAR (other, self->crowd, last_stop_surroundings(self, 2)) {
        own->any_moved_at = later(own->any_moved_at, other->jam.any_moved_at);
        jam_share_gain(self, other);
        /* The queue for a platform moves once a lap, and a ride has its own limit. */
        if (other->agent.state.move == NAV_MOVE_RIDE) {
            own->any_moved_at = now;
            jam_note_goal(self);
        }
    }
}

static bool is_tied(const member *other, swept_box ground)
{
    (void)ground;
    return other->knot;
}

/* It finds out in good time before it would be blocked. In a jam that others are getting through,
 * its turn will most likely come. */
static bool is_in_a_knot(member *self)
{
    const reservation_state *reserved = &self->reservation;
    if (!self->guidance.guided || self->cruise.calm_steps ||
        (reserved->barrier.kind != NAV_HIT_NOTHING && reserved->holder == NO_INDEX))
        return false;
    uint64_t patience = (uint64_t)KNOT_STRIDES * self->stride.ticks << self->jam.knots / 2;
    uint64_t timeout = agent_ticks(&self->agent, self->agent.def.blocked_timeout);
    patience = timeout && timeout / 2 < patience ? timeout / 2 : patience;
    if (self->crowd->tick - self->jam.any_gained_at <= patience)
        patience = (uint64_t)QUEUE_STRIDES * self->stride.ticks;
    return ++self->jam.futile_ticks > patience &&
           !find_member(self->crowd, self, last_stop_surroundings(self, 2), is_tied);
}

void jam_review(member *self)
{
    pass_on_news(self);
    if (self->knot || (!is_busy(self) && !self->agent.state.aside))
        return;
    if (is_in_a_knot(self))
        knot_tie(self, NULL);
    if (self->guidance.guided && !self->cruise.calm_steps &&
        has_passed(self, self->guidance.begun_at,
                   is_wide(self) ? WIDE_RETHINK_STRIDES : RETHINK_STRIDES))
        guidance_make_stale(self);
}

/* ---- After it has taken them ---- */

static bool is_hopeless(const member *self)
{
    uint64_t timeout = agent_ticks(&self->agent, self->agent.def.blocked_timeout);
    uint64_t now = self->crowd->tick;
    return self->agent.def.blocked_timeout > 0 && !self->knot &&
           (now - self->jam.any_moved_at > timeout ||
            now - self->jam.any_gained_at > FUTILE_TIMEOUTS * timeout);
}

void jam_judge(member *self)
{
    const reservation_state *reserved = &self->reservation;
    bool is_barred = reserved->barrier.kind != NAV_HIT_NOTHING;
    bool is_held = is_barred && !reserved->count;
    bool is_lost = self->guidance.mode == GUIDANCE_LOST ||
                   (!stepping_find_graph(self) && self->agent.body.grounded);
    if (has_arrived(self) && (is_lost || (is_held && is_hopeless(self))))
        home_give_up(self);
    if (!is_on_route(self))
        return;

    agent *own = &self->agent;
    nav_event event = {.reason = NAV_REASON_WAY_BARRED, .hit = reserved->barrier};
    if ((is_lost || !self->home.exists) && !reserved->count && !self->knot) {
        traffic_withdraw(self);
        trip_want_route(own, NAV_REASON_DISPLACED);
    } else if (is_held && reserved->holder == NO_INDEX && !self->knot) {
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
