/* `--model navmesh:FILE`: an outside pathfinder that needs no process. It takes the protocol's
 * questions and gives its answers, so that replays keep them as they keep any other's. */
#ifndef SIM_NAVMESH_PLANNER_H
#define SIM_NAVMESH_PLANNER_H

#include "sim/navmesh/settings.h"
#include "sim/scenario/scenario.h"

#define NAVMESH_PREFIX "navmesh:"

/* Its answer to `hello`. A navmesh is baked for a round body, and engines move that as a capsule.
 */
#define NAVMESH_HELLO                                                                              \
    "{\"id\": 1, \"version\": 1, \"name\": \"navmesh\", \"worlds\": [\"surfaces\"], "              \
    "\"offers\": [\"routes\", \"nearest\"], \"shape\": \"capsule\"}"

typedef struct {
    char *path;
    navmesh_data mesh;
    navmesh_settings settings;
} navmesh_file;

/* `hello` is that question, for its options. NULL if one is bad, or the file cannot be read. The
 * result lasts as long as the process. */
navmesh_file *navmesh_file_open(const char *path, const char *hello, problem *why);

/* The navmesh at work on one body in one level. */
typedef struct navmesh_planner navmesh_planner;

/* `world` is of surfaces, and must outlive the planner. It gains a link for each of the navmesh's
 * connections that it has none for. `level` is from scenario_navmesh_placement. NULL if the
 * navmesh does not lie on the level. */
navmesh_planner *navmesh_planner_open(const navmesh_file *file, nav_world *world,
                                      scenario_placement level, const nav_body_def *body,
                                      problem *why);
void navmesh_planner_close(navmesh_planner *self); /* accepts NULL */

/* Replaces `reply` with the answer to a `route` or a `nearest`, as one line with no `id`. */
void navmesh_planner_answer(const navmesh_planner *self, const char *question, text *reply);

/* How far a body there is from the polygons, as seen from above; infinite if out of their reach. */
double navmesh_planner_gap(const navmesh_planner *self, nav_vec3 place);

/* As it lies in the level. */
const navmesh_graph *navmesh_planner_graph(const navmesh_planner *self);

#endif
