#include "nav/agent/agent.h"

#define BACK_OFF 0.5

enum { RECOVERY_LIMIT = SHUNNED_LIMIT };

static void give_up(agent *self, nav_reason reason)
{
    nav_event event = self->recovery.failure;
    event.reason = reason;
    trip_finish(self, NAV_STATUS_STUCK, event);
}

/* The body has just shown that the model is wrong about this place, so it goes back only the way
 * that it came. */
static void back_off(agent *self)
{
    const nav_event *failure = &self->recovery.failure;
    nav_vec3 here = self->body.position, start = failure->from.position;
    nav_vec3 back = vec_level(here, start);
    nav_vec3 to = vec_advance(here, vec_unit(back), lesser(BACK_OFF, vec_length(back)));
    bool came_level = fabs(here.y - start.y) <= agent_mover(self)->motor->bump_height &&
                      failure->reason == NAV_REASON_NO_PROGRESS;
    if (body_supported(&self->body))
        follower_sidestep(&self->follower, &self->body, came_level ? to : here);
    else
        follower_let_go(&self->follower);
}

/* A step in a crowd leaves from wherever the body stands, and is shunned from that stance. */
static nav_vec3 start_on_graph(const agent *self, const nav_event *failure)
{
    nav_stance stance;
    bool is_other_stance = nav_graph_locate(self->def.graph, failure->from.position, &stance) &&
                           !same_place(stance.position, failure->move.to.position);
    return is_other_stance ? stance.position : failure->from.position;
}

/* A shortcut is no edge of the graph. Going move by move will show which one is at fault. */
static void learn_from_failure(agent *self)
{
    recovery_state *recovery = &self->recovery;
    recovery->unsmoothed = true;
    if (recovery->failure.move.kind == NAV_MOVE_SHORTCUT)
        return;
    overlay *over = &recovery->shunned;
    NAV_ASSERT(over->shunned_count < SHUNNED_LIMIT);
    over->shunned[over->shunned_count].from = start_on_graph(self, &recovery->failure);
    over->shunned[over->shunned_count++].to = recovery->failure.move.to.position;
}

static void recover_from(agent *self, const leg *failed, nav_reason reason)
{
    recovery_state *recovery = &self->recovery;
    recovery->failure = (nav_event){.reason = reason, .from = failed->from, .move = failed->move};
    agent_report(self, NAV_EVENT_STALLED, recovery->failure);
    if (self->trip.is_fixed_path) {
        give_up(self, recovery->failure.reason);
        return;
    }
    self->state.recoveries++;
    if (recovery->count++ == RECOVERY_LIMIT) {
        give_up(self, NAV_REASON_TOO_MANY_RECOVERIES);
        return;
    }
    learn_from_failure(self); /* now, since it may have to go for air before it has backed off */
    trip_drop_route(self);
    self->state.status = NAV_STATUS_RECOVERING;
    back_off(self);
}

void recovery_begin(agent *self)
{
    nav_path route = route_waypoints(self->route);
    uint32_t waypoint = self->follower.waypoint;
    leg failed = self->follower.current;
    if (self->follower.paused && waypoint > 0) {
        NAV_ASSERT(waypoint < route.count);
        failed = (leg){route.moves[waypoint - 1].to, route.moves[waypoint]};
    }
    bool missed = self->follower.verdict == LEG_MISSED;
    recover_from(self, &failed, missed ? NAV_REASON_MISSED_LANDING : NAV_REASON_NO_PROGRESS);
}

void recovery_after_action(agent *self, const leg *task)
{
    recover_from(self, task, NAV_REASON_ACTION_FAILED);
}

void recovery_continue(agent *self)
{
    recovery_state *recovery = &self->recovery;
    if (!follower_watch(&self->follower, agent_mover(self), &self->body))
        return;
    agent_report(self, NAV_EVENT_BACKED_OFF, recovery->failure);
    if (recovery->failure.move.kind != NAV_MOVE_SHORTCUT)
        agent_report(self, NAV_EVENT_SHUNNED, recovery->failure);
    trip_want_route(self, NAV_REASON_REROUTED);
}

void recovery_avoid_shortcuts(agent *self, nav_reason reason)
{
    self->recovery.unsmoothed = true;
    trip_want_route(self, reason);
}

bool recovery_allows_smoothing(agent *self)
{
    bool allowed = !self->recovery.unsmoothed;
    self->recovery.unsmoothed = self->recovery.count > 0;
    return allowed;
}

bool recovery_can_retry(const agent *self)
{
    return self->recovery.shunned.shunned_count && !self->recovery.has_retried;
}

bool recovery_shuns_way_to(const agent *self, nav_vec3 position)
{
    const overlay *over = &self->recovery.shunned;
    for (uint32_t i = 0; i < over->shunned_count; i++) {
        if (same_place(over->shunned[i].to, position))
            return true;
    }
    return false;
}

void recovery_forget_shunned(agent *self)
{
    self->recovery.shunned.shunned_count = 0;
}

void recovery_without_route(agent *self)
{
    if (!recovery_can_retry(self)) {
        give_up(self, NAV_REASON_NO_OTHER_WAY);
        return;
    }
    /* A shove can spoil a good move, so the only way deserves a second try. */
    self->recovery.has_retried = true;
    recovery_forget_shunned(self);
    trip_want_route(self, NAV_REASON_REROUTED);
}
