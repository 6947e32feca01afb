/* What the oracles work on: the world in a simulator, one body, and the graphs of two models. */
#ifndef SIM_ORACLE_TRIAL_H
#define SIM_ORACLE_TRIAL_H

#include "sim/judge/tally.h"
#include "sim/judge/verdict.h"
#include "sim/run/simulator.h"
#include "sim/run/subgraph.h"

/* A model that believes in floors of air has no end of stances, so every search has a limit. One
 * that meets it gives no verdict. */
enum { TRIAL_WORK_LIMIT = 200000 };

/* How near to a stance a search must end to be at that very stance. */
#define TRIAL_SAME_PLACE 1e-6

typedef struct {
    const scenario_model *model;
    const char *name;
    nav_graph *graph;
} planner;

/* It borrows everything, and is good until the simulator's world is replaced. */
typedef struct {
    simulator *sim;
    nav_world *world;
    nav_body_def body;
    planner model, against;
    uint64_t work_limit;      /* of each search */
    scenario_threats threats; /* not in the world: only the cost oracle puts them there */
    const scenario *changes; /* or NULL: its `fill` events and obstacles, which are not there yet */
    double stuck_timeout;    /* of an outside pilot; 0 is the usual */
    bool is_hasty;           /* an outside pilot that stalls for a second has failed */
    bool spares_controls;    /* no search over raw controls says whether the follower is at fault */
    judged_tally *tally;     /* or NULL */
} trial;

bool trial_open(trial *self, simulator *sim, nav_body_def body, const scenario_model *model,
                const scenario_model *against, problem *why);

/* Adds to the tally, if there is one. */
void trial_count(const trial *self, judged_tally more);

/* A search for `*to`, which it borrows; or, if that is NULL, for all that can be reached. */
nav_search_def trial_query(const trial *self, nav_algorithm algorithm, nav_vec3 from,
                           const nav_vec3 *to, double distance);

/* The path lasts until the simulator's next search. */
nav_search_result trial_search(const trial *self, const planner *by, nav_search_def query);

/* The path as the trial's model would walk it. The caller destroys it. */
nav_route *trial_route(const trial *self, nav_path path);

/* Replaces `reached` with all that `from` leads to, the cheapest first. */
void trial_explore(const trial *self, const planner *by, nav_vec3 from, stance_list *reached);

static inline bool same_stance(nav_stance a, nav_stance b)
{
    return a.position.x == b.position.x && a.position.z == b.position.z &&
           a.position.y == b.position.y && a.mode == b.mode;
}

/* The tallest pose that fits at `feet`. */
nav_pose trial_pose_at(const trial *self, nav_vec3 feet);

/* Whether a trip may start there. Other people's pathfinders need room to stand upright. */
bool trial_can_start(const trial *self, nav_vec3 feet);

/* The index of its first action, or its count. From there on it is in a world of its own making. */
uint32_t path_first_action(nav_path path);

static inline bool path_acts(nav_path path)
{
    return path_first_action(path) < path.count;
}

bool has_stance_at(nav_graph *graph, nav_vec3 position);

/* And not with the last short walk to a target that lies between stances. To an outside pathfinder
 * every place is one. */
bool ends_at_stance(nav_graph *graph, nav_path path);

/* Somewhere else within `reach` that any pathfinder can name as a goal; or, if there is none,
 * `near`.
 */
nav_vec3 trial_draw_place(const trial *self, nav_vec3 near, double reach, nav_random *random);

#endif
