#include "fuzz/case/populate/builder.h"

#include "sim/judge/footing.h"

#include <math.h>
#include <stdlib.h>

actor_id next_id(const builder *self)
{
    size_t count = self->made.agents.count + self->made.obstacles.count +
                   self->made.entities.count + self->made.threats.count;
    return (actor_id){
        {(char)('a' + count % 26), count < 26 ? '\0' : (char)('0' + count / 26), '\0'}};
}

nav_vec3 place(const builder *self, voxel near)
{
    return scene_place(self->scene, near);
}

/* Left to chance, most things would be nowhere near anybody's way, or come too late. */
static bool is_aimed(element given)
{
    return given.feature >= 96;
}

static milestone aim_of(const builder *self, element given)
{
    return aim_along(&self->way, (uint8_t)(given.at.x * 37 + given.at.z * 101 + 128));
}

nav_vec3 site_of(const builder *self, element given)
{
    return is_aimed(given) ? aim_of(self, given).at : place(self, given.at);
}

double time_of(const builder *self, element given)
{
    double span = is_aimed(given) ? aim_of(self, given).seconds + 0.2 : 3.2;
    double share = (given.time % 64) / 64.0;
    return floor(span * 20 * share * share) / 20; /* mostly early, while there is far to go */
}

double body_radius(const builder *self)
{
    return fmax(self->scene->trial.body.radius, self->scene->trial.body.radius_z);
}

bool is_clear_of_agents(const builder *self, nav_vec3 at, double reach)
{
    for (size_t i = 0; i < self->made.agents.count; i++)
        if (level_distance(self->made.agents.items[i].at, at) < reach)
            return false;
    return true;
}

scenario_agent *add_agent(builder *self, nav_vec3 at)
{
    scenario_agent agent = scenario_agent_copy(&self->scene->subject->agent);
    free(agent.id);
    agent.id = copy_text(next_id(self).text);
    agent.at = at;
    agent.body = self->scene->body;
    /* Only of a search that promises a cheapest route can a detour be judged. */
    if (self->made.seed % 2 && agent.algorithm == NAV_ALGORITHM_DEFAULT &&
        self->made.world.kind == NAV_WORLD_SURFACES)
        agent.algorithm = NAV_ALGORITHM_ASTAR;
    *LIST_ADD(&self->made.agents) = agent;
    return &self->made.agents.items[self->made.agents.count - 1];
}

scenario_agent *some_agent(builder *self, element given)
{
    scenario_agent *agent = &self->made.agents.items[given.time % self->made.agents.count];
    return agent->script.text ? self->made.agents.items : agent; /* a script takes no goals */
}

void slow_searches(builder *self, element given)
{
    self->made.budget = (4 << given.to.x % 5) + given.variety % 4;
}
