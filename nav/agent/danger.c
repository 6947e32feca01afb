#include "nav/agent/agent.h"

/* Further along the route than this, a threat will have moved again before it matters. */
#define LOOK_AHEAD_SECONDS 4.0
#define LEAST_LOOK_AHEAD 8.0
#define LEAST_HEADWAY 0.01

static bool is_forbidden(const agent *self, nav_vec3 place)
{
    return caution_forbids(&self->def.caution, agent_mover(self), place, place);
}

static bool route_is_newly_crossed(const agent *self)
{
    const mover *who = agent_mover(self);
    nav_path route = route_waypoints(self->route);
    double left = greater(LEAST_LOOK_AHEAD, who->top_speed * agent_ticks(self, LOOK_AHEAD_SECONDS));
    nav_vec3 from = self->body.position;
    for (uint32_t i = self->follower.waypoint; i < route.count && left > 0; i++) {
        nav_vec3 leg_way = vec_sub(route.moves[i].to.position, from);
        nav_vec3 travel = vec_scale(vec_unit(leg_way), lesser(left, vec_length(leg_way)));
        if (caution_meets_change(&self->def.caution, who, stance_box(who, from), travel,
                                 self->review.plan.threat_revision))
            return true;
        left -= vec_length(leg_way);
        from = route.moves[i].to.position;
    }
    return false;
}

void danger_think(agent *self)
{
    bool is_clear = !self->danger.caught && !self->danger.escaping &&
                    !caution_applies(&self->def.caution, self->commons->world);
    if (is_clear || self->trip.is_fixed_path || self->state.status == NAV_STATUS_RECOVERING ||
        !agent_can_stop(self))
        return;
    bool was_caught = self->danger.caught;
    self->danger.caught = is_forbidden(self, self->body.position);
    if (self->danger.caught && !was_caught && !self->danger.escaping) {
        self->danger.escaping = true;
        trip_want_route(self, NAV_REASON_CAUGHT);
        return;
    }
    if (!self->trip.has_route ||
        planner_ticks_since_plan(self) < agent_ticks(self, self->def.repath_delay))
        return;
    if (self->danger.escaping) {
        if (is_forbidden(self, self->state.standing))
            trip_want_route(self, NAV_REASON_CAUGHT);
    } else if (self->def.auto_repath && caution_applies(&self->def.caution, self->commons->world) &&
               route_is_newly_crossed(self)) {
        trip_want_route(self, NAV_REASON_THREATENED);
    }
}

bool danger_begin_escape(agent *self)
{
    return self->danger.escaping = is_forbidden(self, self->body.position);
}

bool danger_has_fallen_short(const agent *self)
{
    nav_vec3 feet = self->body.position, start = route_waypoints(self->route).moves[0].to.position;
    return nav_distance(feet, start) < LEAST_HEADWAY && is_forbidden(self, feet) &&
           !is_forbidden(self, self->state.standing);
}

void danger_end_escape(agent *self)
{
    self->danger.escaping = false;
}
