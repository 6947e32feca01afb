/* What runs have in common, kept from one to the next: a world, its graphs, and a memo and a search
 * that outlive worlds. Reusing a simulator changes speed alone, never a result. */
#ifndef SIM_RUN_SIMULATOR_H
#define SIM_RUN_SIMULATOR_H

#include "sim/judge/guesses.h"
#include "sim/scenario/scenario.h"

typedef struct {
    nav_world *world;           /* NULL until one is set */
    nav_search *search;         /* for anyone's searches that are run to their end at once */
    uint32_t section_count;     /* of the world as it was set; one that a run adds is left empty */
    scenario_placement navmesh; /* simulator_load takes it from the scenario */

    /* The rest is private. */
    guesses unknown; /* zeroed until asked for */
    LIST(struct cached_graph) graphs;
    nav_memo *memo;
} simulator;

simulator *simulator_create(void);
void simulator_destroy(simulator *self);

/* Takes over `world`, and destroys the last one with its graphs. A block world gets the game's
 * rules for actions. */
void simulator_set_world(simulator *self, nav_world *world);

/* The same, with the world that a scenario describes. */
bool simulator_load(simulator *self, const scenario *source, problem *why);

/* The simulator's own, and good until its world is replaced. `model` is copied; NULL is `full`. */
nav_graph *simulator_graph(simulator *self, nav_body_def body, const scenario_model *model,
                           problem *why);

/* The same for a model of ours, but with nothing built yet, and the caller's to destroy. */
nav_graph *simulator_new_graph(simulator *self, nav_body_def body, const scenario_model *model,
                               problem *why);

/* Makes every graph anew, for a world that has a new bake. Each old one is destroyed once
 * `hand_over` has been told of its successor. */
typedef void graph_handover(void *context, const nav_graph *old, nav_graph *graph);
bool simulator_renew_graphs(simulator *self, graph_handover *hand_over, void *context,
                            problem *why);

/* A search for `*to`, which it borrows; or, if that is NULL, for all that can be reached. It pays
 * no heed to obstacles. */
nav_search_def search_between(nav_algorithm algorithm, nav_vec3 from, const nav_vec3 *to);

/* What the planner answers for one trip, obstacles aside. The path lasts until the next search.
 * A search that has to give up ends the process, since either answer would be a guess. */
nav_search_result simulator_plan(simulator *self, nav_graph *graph, nav_algorithm algorithm,
                                 nav_vec3 from, nav_vec3 to);

/* The cost of its path in ticks, less what was added for the damage of its falls. */
double plan_ticks(nav_search_result plan, const nav_body_def *body);

/* Whether an outside pathfinder says that it has found a route, which ends somewhere else. */
bool plan_ends_short(const nav_graph *graph, nav_search_result plan, nav_vec3 to);

/* The unknown blocks of its world. */
const guesses *simulator_guesses(simulator *self);

/* As guess_behind_plan, whoever made the plan. */
nav_hit simulator_guess_behind(simulator *self, nav_body_def body, nav_vec3 from, nav_vec3 to,
                               nav_search_result plan);

#endif
