/* Of all that parts the ground which a body can reach from that which leads to its goal, the
 * barrier that is worth naming: the crate in the doorway, and not the wall beside it. */
#ifndef SIM_RUN_CROSSING_H
#define SIM_RUN_CROSSING_H

#include "sim/run/barrier.h"
#include "sim/run/subgraph.h"

typedef struct {
    nav_vec3 from, to;
    barrier bar;
    bool is_narrow; /* a much thinner body would pass */
} crossing;

typedef struct {
    const nav_world *world;
    const nav_body_def *body;
    nav_graph *graph;
    nav_search_def query; /* that found no route */
    stance_list reached;  /* by its search, which lists none that lie past a door or a dig */
    nav_vec3 nearest;     /* to the goal, of all that can be reached */
    stance_list ends;     /* at which a route would have arrived; there is at least one */
} divide;

/* Its work is bounded: of a long divide, it sees the part that is around `nearest`. */
crossing weakest_crossing(const divide *sides, nav_search *search);

#endif
