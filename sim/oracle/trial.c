#include "sim/oracle/trial.h"

#include "replay/base/vector.h"
#include "sim/judge/footing.h"
#include "sim/outside/binding.h"

#include <math.h>
#include <stdlib.h>

static bool planner_open(planner *self, const trial *in, const scenario_model *model, problem *why)
{
    nav_graph *graph = simulator_graph(in->sim, in->body, model, why);
    *self = (planner){model, graph ? planner_name(graph, model) : NULL, graph};
    return graph != NULL;
}

bool trial_open(trial *self, simulator *sim, nav_body_def body, const scenario_model *model,
                const scenario_model *against, problem *why)
{
    *self = (trial){sim, sim->world, body, .work_limit = TRIAL_WORK_LIMIT};
    return planner_open(&self->model, self, model, why) &&
           planner_open(&self->against, self, against, why);
}

void trial_count(const trial *self, judged_tally more)
{
    if (self->tally)
        tally_add(self->tally, more);
}

nav_search_def trial_query(const trial *self, nav_algorithm algorithm, nav_vec3 from,
                           const nav_vec3 *to, double distance)
{
    nav_search_def query = search_between(algorithm, from, to);
    query.distance = distance;
    query.max_work = self->work_limit;
    return query;
}

nav_search_result trial_search(const trial *self, const planner *by, nav_search_def query)
{
    nav_search_result result = nav_search_run(self->sim->search, by->graph, &query);
    if (result.status == NAV_SEARCH_OUT_OF_MEMORY)
        out_of_memory();
    return result;
}

nav_route *trial_route(const trial *self, nav_path path)
{
    nav_route *route = must(nav_route_create(NULL));
    if (path.count && nav_route_build(route, self->model.graph, path) != NAV_OK)
        out_of_memory();
    return route;
}

void trial_explore(const trial *self, const planner *by, nav_vec3 from, stance_list *reached)
{
    trial_search(self, by, trial_query(self, NAV_ALGORITHM_DIJKSTRA, from, NULL, 0));
    list_explored(self->sim->search, reached);
}

nav_pose trial_pose_at(const trial *self, nav_vec3 feet)
{
    return nav_body_at(self->world, &self->body, feet).pose;
}

bool trial_can_start(const trial *self, nav_vec3 feet)
{
    bool is_outside =
        nav_graph_pathfinder(self->model.graph) || nav_graph_pathfinder(self->against.graph);
    return footing_at(self->world, &self->body, feet) &&
           (!is_outside || trial_pose_at(self, feet) == NAV_POSE_STANDING);
}

uint32_t path_first_action(nav_path path)
{
    uint32_t index = 0;
    while (index < path.count && !path.moves[index].action.kind)
        index++;
    return index;
}

bool has_stance_at(nav_graph *graph, nav_vec3 position)
{
    return nav_graph_stances(graph, (nav_box){position, position}, NULL, 0) > 0;
}

bool ends_at_stance(nav_graph *graph, nav_path path)
{
    return path.count > 0 && (nav_graph_pathfinder(graph) || path_acts(path) ||
                              has_stance_at(graph, path.moves[path.count - 1].to.position));
}

static bool is_plain_place(const trial *self, nav_stance stance)
{
    nav_vec3 at = stance.position;
    return nav_world_kind_of(self->world) != NAV_WORLD_BLOCKS ||
           (stance.mode == NAV_MODE_GROUND && at.x == floor(at.x) + 0.5 &&
            at.z == floor(at.z) + 0.5 && trial_pose_at(self, at) == NAV_POSE_STANDING);
}

nav_vec3 trial_draw_place(const trial *self, nav_vec3 near, double reach, nav_random *random)
{
    stance_list stances = {0};
    list_stances(self->model.graph, box_grown((nav_box){near, near}, reach), &stances);
    nav_vec3 drawn = near;
    for (uint32_t i = 0, seen = 0; i < stances.count; i++)
        if (is_plain_place(self, stances.items[i]) &&
            nav_distance(stances.items[i].position, near) >= 1 &&
            nav_random_below(random, ++seen) == 0)
            drawn = stances.items[i].position;
    free(stances.items);
    return drawn;
}
