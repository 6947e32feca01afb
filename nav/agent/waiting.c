#include "nav/agent/agent.h"

#define CLEAR_OF_BARRIER 1.5 /* having come this far, it is no longer held up by the same thing */
#define STILL_RANGE 0.15     /* which is more than a body weaves in a current */

enum { STAGGER_TICKS = 6, PAUSE_LENGTHS = 8 };

static bool may_repath(const agent *self)
{
    return self->def.auto_repath && !self->trip.is_fixed_path;
}

static bool is_where_it_was_barred(const agent *self)
{
    return level_distance(self->body.position, self->waiting.barred_at) <= CLEAR_OF_BARRIER;
}

bool waiting_is_wary(const agent *self)
{
    return self->waiting.detours > 1 && motor_coasts(agent_mover(self)) &&
           is_where_it_was_barred(self);
}

static bool has_waited_too_long(const agent *self, uint32_t ticks)
{
    return self->def.blocked_timeout > 0 && ticks > agent_ticks(self, self->def.blocked_timeout);
}

/* A detour takes a vehicle so long that obstacles have moved meanwhile, and deserve a new look. */
static bool has_driven_on(const agent *self, nav_hit barrier)
{
    return is_vehicle(&agent_mover(self)->body) && barrier.kind == NAV_HIT_OBSTACLE &&
           self->state.status == NAV_STATUS_MOVING && self->waiting.detours > 0 &&
           level_distance(self->body.position, self->waiting.stood_at) > STILL_RANGE;
}

void waiting_for(agent *self, nav_hit barrier)
{
    NAV_ASSERT(agent_is_busy(self));
    waiting_state *wait = &self->waiting;
    nav_event event = {.reason = NAV_REASON_WAY_BARRED, .hit = barrier};
    if (has_driven_on(self, barrier))
        waiting_forget(self);
    wait->barrier = barrier;
    wait->has_counted = true;
    wait->stood_at = self->body.position;
    self->state.status = NAV_STATUS_WAITING;
    if (wait->barred_ticks++ == 0) {
        wait->detours = is_where_it_was_barred(self) ? wait->detours : 0;
        wait->barred_at = self->body.position;
        agent_report(self, NAV_EVENT_WAITS, event);
    }
    if (has_waited_too_long(self, wait->barred_ticks)) {
        trip_finish(self, NAV_STATUS_BLOCKED, event);
        return;
    }

    /* Two who meet head-on must not both dodge at the same moment, perhaps the same way. */
    bool goes_second = barrier.kind == NAV_HIT_BODY && barrier.tag < self->def.tag;
    uint32_t delay = agent_ticks(self, self->def.repath_delay) + (goes_second ? STAGGER_TICKS : 0);
    uint32_t waited = ++wait->ticks_since_plan;
    if (may_repath(self) &&
        (barrier.kind == NAV_HIT_OBSTACLE ? review_has_waited_enough(self, waited)
                                          : waited > delay)) {
        wait->ticks_since_plan = 0;
        wait->detours++;
        if (waiting_is_wary(self))
            recovery_avoid_shortcuts(self, NAV_REASON_WAY_BARRED);
        else
            trip_want_route(self, NAV_REASON_WAY_BARRED);
    }
}

void waiting_forget(agent *self)
{
    self->waiting.barred_ticks = self->waiting.ticks_since_plan = 0;
}

/* A body that is stopped on a link goes back to its start, by when what stopped it may be gone. */
static void watch_link(agent *self)
{
    link_trouble *link = &self->waiting.link;
    const follower *crossing = &self->follower;
    if (!crossing->active || !is_carried(crossing->current.move.kind)) {
        link->spoiler.kind = NAV_HIT_NOTHING;
        link->spoilt_ticks = 0;
        return;
    }
    bool is_stopped = self->body.bumped || crossing->progress.turned_back;
    link->spoilt_ticks += is_stopped || link->spoilt_ticks > 0;
    if (!is_stopped)
        return;
    world_view solids = view_of_solids(self->commons->world, self->def.solid);
    nav_hit hit = link_sweep(&solids, &agent_mover(self)->body, &crossing->current);
    link->spoiler = hit.kind != NAV_HIT_NOTHING ? hit : link->spoiler;

    /* One that is not back by now is shut in on both sides, perhaps by what it cannot see. */
    uint32_t way_back = (uint32_t)(crossing->current.move.cost / NAV_COST_PER_TICK);
    if (!agent_is_busy(self) || link->spoilt_ticks <= way_back ||
        !has_waited_too_long(self, link->spoilt_ticks - way_back))
        return;
    if (self->body.grounded && may_repath(self)) {
        self->displaced = true; /* there may be a way on foot */
        return;
    }
    trip_finish(self, NAV_STATUS_BLOCKED,
                (nav_event){.reason = NAV_REASON_WAY_BARRED, .hit = link->spoiler});
}

/* One that sets off, and is barred again before it has moved, has waited all the while. But a
 * vehicle takes time to turn and to get under way. */
static void count_false_start(agent *self)
{
    waiting_state *wait = &self->waiting;
    bool is_still = nav_distance(wait->stood_at, self->body.position) < STILL_RANGE;
    bool is_driving =
        is_vehicle(&agent_mover(self)->body) && !self->follower.paused && !self->body.bumped;
    if (!wait->has_counted && is_still && !is_driving && self->state.status == NAV_STATUS_MOVING &&
        !self->hands.is_at_work && self->state.move != NAV_MOVE_RIDE)
        wait->barred_ticks++;
    wait->has_counted = false;
}

/* Nothing says that the way to its waypoint is open from where the obstacle has left it. */
static bool is_shoved_off_route(const agent *self)
{
    return self->state.status == NAV_STATUS_WAITING && self->waiting.barred_ticks > 0 &&
           self->waiting.barrier.kind == NAV_HIT_OBSTACLE && self->follower.paused &&
           self->trip.has_route && !is_where_it_was_barred(self);
}

void waiting_review(agent *self)
{
    if (self->waiting.barred_ticks) {
        count_false_start(self);
        if (may_repath(self) && is_shoved_off_route(self))
            trip_want_route(self, NAV_REASON_DISPLACED);
        if (!is_where_it_was_barred(self))
            waiting_forget(self);
    }
    self->waiting.link.pause_ticks -= self->waiting.link.pause_ticks > 0;
    watch_link(self);
}

bool waiting_pauses(const agent *self)
{
    return self->waiting.link.pause_ticks > 0;
}

static nav_hit find_body_in_touch(const agent *self)
{
    world_view bodies = view_of_solids(self->commons->world, self->def.solid);
    bodies.obstacles = false;
    return solid_in_touch(&bodies, agent_mover(self), &self->body);
}

bool waiting_after_collision(agent *self)
{
    link_trouble *link = &self->waiting.link;
    bool link_was_spoilt = link->spoiler.kind != NAV_HIT_NOTHING;
    nav_hit other = link_was_spoilt ? link->spoiler : find_body_in_touch(self);
    if (other.kind == NAV_HIT_NOTHING || !may_repath(self))
        return false;

    /* Tries at a steady pace could keep in step with a patrol for ever. */
    if (link_was_spoilt)
        link->pause_ticks = link->spoilt_tries++ % PAUSE_LENGTHS * STAGGER_TICKS;

    /* The move is not to blame, and the time spent pressing on was a wait. */
    waiting_for(self, other);
    self->waiting.barred_ticks += self->follower.progress.idle_ticks;
    self->follower = (follower){0};
    if (agent_is_busy(self))
        trip_want_route(self, NAV_REASON_WAY_BARRED);
    return true;
}
