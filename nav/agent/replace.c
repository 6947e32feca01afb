/* Taking graphs away from under a crowd. */
#include "nav/crowd/traffic.h"

static void change_graph(nav_crowd *crowd, agent *self, const nav_graph *old, nav_graph *graph)
{
    nav_agent_def *def = &self->def;
    if (def->graph != old && def->select_graph != old)
        return;
    planner_cancel(crowd, self);
    agent_drop_field(&crowd->allocator, self);
    def->graph = def->graph == old ? graph : def->graph;
    def->select_graph = def->select_graph == old ? graph : def->select_graph;
    traffic_note_graph(self);
    if (self->state.status == NAV_STATUS_IDLE || nav_status_is_final(self->state.status))
        return;
    if (self->job.as_given) {
        self->displaced = true; /* it has no goal to plan for, and ends stuck */
        return;
    }
    /* What failed on the old graph says nothing of the new. */
    self->job.over.shunned_count = 0;
    self->job.route_broken = false;
    agent_want_route(crowd, self, self->job.plans ? NAV_REASON_WORLD_CHANGED : NAV_REASON_NEW_GOAL);
}

nav_error nav_crowd_replace_graph(nav_crowd *crowd, const nav_graph *old, nav_graph *graph)
{
    if (old->who.world != crowd->def.world || graph->who.world != crowd->def.world)
        return NAV_ERROR_ARGUMENT;
    for (uint32_t i = 0; i < crowd->agents.count; i++)
        change_graph(crowd, &crowd->agents.items[i], old, graph);
    return NAV_OK;
}

void nav_crowd_reset(nav_crowd *crowd)
{
    for (uint32_t i = 0; i < crowd->agents.count; i++)
        nav_agent_remove(crowd, (nav_agent){i, crowd->agents.items[i].generation});
    nav_world *world = crowd->def.world;
    for (uint32_t i = 0; i < world->solids.count; i++)
        nav_solid_remove(world, (nav_solid){i, world->solids.items[i].generation});
    crowd->events.count = crowd->activities.count = 0;
    crowd->turns = (crowd_turns){0};
}
