/* Brings the ends of each trip nearer to each other, along its route. */
#include "sim/findings/shrink/passes.h"
#include "sim/oracle/trial.h"

#include <stdlib.h>

bool trip_of(scenario *source, size_t index, trip_ends *found)
{
    if (index == source->agents.count) {
        scenario_check *check = &source->check;
        *found = (trip_ends){&check->from, &check->to, check->body, {check->model, check->against}};
        return check->given && check_oracle(check->kind) != SCENARIO_CHECK_PIPELINE;
    }
    scenario_agent *agent = &source->agents.items[index];
    if (agent->goals.count == 0 || agent->goals.items[0].kind != SCENARIO_GOAL_TO)
        return false;
    *found = (trip_ends){&agent->at, &agent->goals.items[0].to, agent->body, {agent->model, NULL}};
    return true;
}

scenario_points trip_plan(simulator *sim, const scenario *source, trip_ends planned)
{
    scenario_points route = {0};
    trial in;
    problem why;
    if (!trial_open(&in, sim, scenario_body_to_nav(source, planned.body), planned.models[0],
                    planned.models[1], &why))
        return route;
    nav_search_def query = trial_query(&in, NAV_ALGORITHM_ASTAR, *planned.from, planned.to, 0.5);
    query.partial = true;
    nav_search_result plan = trial_search(&in, &in.model, query);
    if (plan.status != NAV_SEARCH_FOUND)
        plan = trial_search(&in, &in.against, query);
    for (uint32_t i = 0; i < plan.path.count; i++)
        *LIST_ADD(&route) = plan.path.moves[i].to.position;
    return route;
}

static bool try_end(shrinker *self, size_t index, bool is_start, nav_vec3 place)
{
    scenario candidate = scenario_copy(&self->best);
    trip_ends moved;
    if (trip_of(&candidate, index, &moved))
        *(is_start ? moved.from : moved.to) = place;
    return shrinker_try(self, candidate);
}

/* An end moves only to a place that is nearer to the other, so this cannot go on for ever. */
static bool shorten(shrinker *self, size_t index)
{
    trip_ends whole;
    problem why;
    if (!trip_of(&self->best, index, &whole) || !simulator_load(self->sim, &self->best, &why))
        return false;
    nav_vec3 from = *whole.from, to = *whole.to;
    double span = nav_distance(from, to);
    scenario_points route = trip_plan(self->sim, &self->best, whole);
    bool changed = false;
    for (size_t cut = route.count > 2 ? route.count - 2 : 0; cut > 0 && !changed;
         cut = cut > 8 ? cut / 2 : cut - 1) {
        nav_vec3 later = route.items[cut], earlier = route.items[route.count - 1 - cut];
        changed = (nav_distance(later, to) < span && try_end(self, index, true, later)) ||
                  (nav_distance(from, earlier) < span && try_end(self, index, false, earlier));
    }
    free(route.items);
    return changed;
}

bool shrink_trips(shrinker *self)
{
    bool changed = false;
    for (size_t i = 0; i <= self->best.agents.count; i++)
        while (shorten(self, i))
            changed = true;
    return changed;
}
