/* What runs have in common, kept from one to the next: a world, its graphs, and a memo and a search
 * that outlive worlds. Reusing a stage changes speed alone, never a result. */
#ifndef SIM_RUN_STAGE_H
#define SIM_RUN_STAGE_H

#include "sim/judge/guesses.h"
#include "sim/scenario/scenario.h"

typedef struct stage stage;

/* It starts with no world. */
stage *stage_create(void);
void stage_destroy(stage *self);

/* Takes over `world`, and destroys the last one with its graphs. */
void stage_set_world(stage *self, nav_world *world);

/* The same, with the world that a scenario describes. */
bool stage_load(stage *self, const scenario *source, problem *why);

nav_world *stage_world(const stage *self);

/* The stage's own, and good until its world is replaced. `model` is copied; NULL is `full`. */
nav_graph *stage_graph(stage *self, nav_body_def body, const scenario_model *model, problem *why);

/* Makes every graph anew, for a world that has a new bake. Each old one is destroyed once
 * `hand_over` has been told of its successor. */
typedef void graph_handover(void *context, const nav_graph *old, nav_graph *graph);
bool stage_renew_graphs(stage *self, graph_handover *hand_over, void *context, problem *why);

/* For searches that are run to their end at once. */
nav_search *stage_search(const stage *self);

/* What the planner answers for one trip, obstacles aside. The path lasts until the next search. */
nav_search_result stage_plan(stage *self, nav_graph *graph, nav_algorithm algorithm, nav_vec3 from,
                             nav_vec3 to);

/* Whether an outside pathfinder says that it has found a route, which ends somewhere else. */
bool plan_ends_short(const nav_graph *graph, nav_search_result plan, nav_vec3 to);

/* The unknown blocks of its world. */
const guesses *stage_guesses(stage *self);

/* As guess_behind_plan, whoever made the plan. */
nav_hit stage_guess_behind(stage *self, nav_body_def body, nav_vec3 from, nav_vec3 to,
                           nav_search_result plan);

#endif
