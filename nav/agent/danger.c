/* Noticing threats: one that has caught the agent, or has come across its route. */
#include "nav/agent/agent.h"

/* Further along the route than this, a threat will have moved again before it matters. */
#define FORESIGHT_SECONDS 4.0
#define LEAST_FORESIGHT 8.0

bool agent_is_caught(const agent *self)
{
    nav_vec3 here = self->body.position;
    return caution_forbids(&self->def.caution, &self->def.graph->who, here, here);
}

static bool route_is_newly_crossed(const agent *self)
{
    const mover *who = &self->def.graph->who;
    nav_path route = nav_route_stage(self->route, NAV_STAGE_WIDENED);
    double left = greater(LEAST_FORESIGHT, who->top_speed * agent_ticks(self, FORESIGHT_SECONDS));
    nav_vec3 from = self->body.position;
    for (uint32_t i = self->walker.waypoint; i < route.count && left > 0; i++) {
        nav_vec3 leg_way = vec_sub(route.moves[i].to.position, from);
        nav_vec3 travel = vec_scale(vec_unit(leg_way), lesser(left, vec_length(leg_way)));
        if (caution_meets_news(&self->def.caution, who, stance_box(who, from), travel,
                               self->job.threat_revision))
            return true;
        left -= vec_length(leg_way);
        from = route.moves[i].to.position;
    }
    return false;
}

static bool refuge_is_lost(const agent *self)
{
    nav_vec3 refuge = self->state.standing;
    return caution_forbids(&self->def.caution, &self->def.graph->who, refuge, refuge);
}

void danger_think(nav_crowd *crowd, agent *self)
{
    errand *job = &self->job;
    if (job->as_given || self->state.status == NAV_STATUS_RECOVERING ||
        !follower_can_stop(&self->walker, &self->body))
        return;
    bool was_caught = job->caught;
    job->caught = agent_is_caught(self);
    if (job->caught && !was_caught && !job->escaping) {
        job->escaping = true;
        agent_want_route(crowd, self, NAV_REASON_CAUGHT);
        return;
    }
    if (!job->has_route ||
        job->ticks - job->planned_at_tick < agent_ticks(self, self->def.repath_delay))
        return;
    if (job->escaping) {
        if (refuge_is_lost(self))
            agent_want_route(crowd, self, NAV_REASON_CAUGHT);
    } else if (self->def.auto_repath && caution_applies(&self->def.caution, crowd->def.world) &&
               route_is_newly_crossed(self)) {
        agent_want_route(crowd, self, NAV_REASON_THREATENED);
    }
}
