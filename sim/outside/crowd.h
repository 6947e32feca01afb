/* The `crowd` message: what a pathfinder that steers many agents as one is told before each tick.
 */
#ifndef SIM_OUTSIDE_CROWD_H
#define SIM_OUTSIDE_CROWD_H

#include "nav/nav.h"

typedef struct {
    uint32_t tag;
    const nav_body_def *def;
    const nav_body *body;
    const nav_graph *graph; /* NULL if it has no goals */
    bool is_solid;
} crowd_agent;

/* Whether whoever steers on the graph wants the message. Accepts NULL. */
bool crowd_is_heeded(const nav_graph *graph);

/* Tells each pathfinder that wants it, and steers any of these. `tick` is 0 for a new run. */
void crowd_tell(uint32_t tick, const crowd_agent *agents, size_t count);

#endif
