#include "sim/soak/rival.h"

#include "sim/outside/binding.h"
#include "sim/run/run.h"

#include <math.h>

bool rivalry_open(rivalry *self, const traveller *who, const char *against, problem *why)
{
    bool is_outside = nav_graph_pathfinder(who->graph) != NULL;
    *self = (rivalry){.walks = against || is_outside, .chooser = *who};
    if (against && !(self->model = scenario_model_load(against, why)))
        return false;
    if (!self->walks)
        return true;
    const nav_graph *graph = simulator_graph(who->sim, who->body, self->model, why);
    if (!graph)
        return false;
    self->name = planner_name(graph, self->model);
    if (is_outside)
        self->chooser.graph = simulator_graph(who->sim, who->body, NULL, why);
    return self->chooser.graph != NULL;
}

void rivalry_close(rivalry *self)
{
    scenario_model_destroy(self->model);
}

double rivalry_time_allowed(const rivalry *self, const traveller *who, trip planned)
{
    double seconds = trip_time_allowed(who, planned);
    return who->graph == self->chooser.graph
               ? seconds
               : fmax(seconds, trip_time_allowed(&self->chooser, planned));
}

bool rivalry_walk(const rivalry *self, simulator *sim, const scenario *made, run_result *result,
                  problem *why)
{
    scenario_agent agent = made->agents.items[0];
    agent.model = self->model;
    agent.select_model = NULL;
    scenario theirs = *made;
    theirs.agents.items = &agent;
    return run_scenario(sim, &theirs, (run_options){0}, result, why);
}
