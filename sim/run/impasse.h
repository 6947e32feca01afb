/* Why a goal has no route: how near a body can get, and what bars the rest. It takes searches of
 * its own, so it is for what has already gone wrong. It never asks an outside pathfinder. */
#ifndef SIM_RUN_IMPASSE_H
#define SIM_RUN_IMPASSE_H

#include "replay/format/records.h"
#include "sim/run/simulator.h"

typedef struct {
    /* To follow "there is no route": "; the nearest that can be reached is ...". Empty if there is
     * nothing to add, and not yet safe for a terminal. */
    char words[640];
    replay_impasse places; /* but for its `words` */
    uint64_t work;         /* that it took, in stances */
} impasse;

/* `graph` has no route for `query`, of which the start, the targets, the range, the need for sight
 * and the vitals count. */
impasse impasse_find(simulator *sim, nav_graph *graph, const nav_body_def *body,
                     nav_search_def query);

/* The same for a query of simulator_plan's. */
impasse impasse_between(simulator *sim, nav_graph *graph, const nav_body_def *body, nav_vec3 from,
                        nav_vec3 to);

/* For an event. It borrows the words. */
replay_impasse impasse_record(const impasse *self);

#endif
