#include "sim/run/setup.h"

bool setup_describe(planning_setup *self, const char *world, const char *around,
                    scenario_overrides overrides, problem *why)
{
    *self = (planning_setup){.sim = simulator_create()};
    scenario_agent agent;
    if (!scenario_open(world, around, &self->source, why) ||
        !scenario_override_world(&self->source, &overrides, why) ||
        !scenario_planning_agent(&self->source, &overrides, &agent, why))
        return false;
    self->agent = agent;
    self->body = scenario_body_to_nav(&self->source, agent.body);
    return true;
}

bool setup_open(planning_setup *self, const char *world, const char *around,
                scenario_overrides overrides, problem *why)
{
    if (setup_describe(self, world, around, overrides, why) &&
        simulator_load(self->sim, &self->source, why))
        self->graph = simulator_graph(self->sim, self->body, self->agent.model, why);
    return self->graph != NULL;
}

void setup_close(planning_setup *self)
{
    simulator_destroy(self->sim);
    scenario_agent_free(&self->agent);
    scenario_free(&self->source);
}
