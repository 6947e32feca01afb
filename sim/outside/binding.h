/* A pathfinder at work on one body in one world: libnav's callbacks, turned into questions. */
#ifndef SIM_OUTSIDE_BINDING_H
#define SIM_OUTSIDE_BINDING_H

#include "sim/outside/pathfinder.h"
#include "sim/scenario/scenario.h"

/* The pathfinder that an external model stands for, if it was supplied and serves such worlds. */
pathfinder *pathfinder_of_model(const scenario_model *model, nav_world_kind kind, problem *why);

/* The same for each that the scenario names. A --body must serve the bodies of its agents. */
bool pathfinders_open_for(const scenario *source, problem *why);

/* The callbacks must outlive the graph that is given them, and be closed before the world goes.
 * `level` places a navmesh. NULL if the pathfinder does not serve that body. */
const nav_pathfinder *binding_open(const scenario_model *model, nav_world *world, nav_body_def body,
                                   scenario_placement level, problem *why);
void binding_close(const nav_pathfinder *callbacks); /* accepts NULL */

/* For whoever steps an agent that an outside pathfinder may steer: on any other graph these do
 * nothing. `tag` is the agent's. Call the first as it joins, and the second after each step of its
 * hands, with what the world answered and what it has left. */
void binding_meet_agent(const nav_graph *graph, uint32_t tag);
void binding_tell_hands(const nav_graph *graph, uint32_t tag, const action_answer *answers,
                        size_t answer_count, const nav_item *items, size_t item_count);

/* What its pilot last asked to do to that agent's body, which is then forgotten. */
own_move binding_take_own_move(const nav_graph *graph, uint32_t tag);

/* As pathfinder_tell, for a graph of an outside pathfinder. */
void binding_tell(const nav_graph *graph, const char *line);

/* NULL for a graph of ours. */
const pathfinder *pathfinder_of_graph(const nav_graph *graph);

/* What the adapter calls a move that it has offered, or that a recent route of its has. Give the
 * same place twice for an action done there. Empty for a graph of ours. It may ask the adapter. */
move_label label_of_move(const nav_graph *graph, nav_vec3 from, nav_vec3 to);

/* NULL unless its model is a navmesh. */
const navmesh_planner *navmesh_of_graph(const nav_graph *graph);

/* Whether an outside pathfinder does this for the graph. */
bool graph_is_routed_outside(const nav_graph *graph);
bool graph_is_steered_outside(const nav_graph *graph);

/* False for a pathfinder that offers controls alone, and so has no plan to show. */
bool pathfinder_can_plan(const pathfinder *self, problem *why);
bool graph_can_plan(const nav_graph *graph, problem *why);

/* What to call whoever plans on the graph. */
const char *planner_name(const nav_graph *graph, const scenario_model *model);

#endif
