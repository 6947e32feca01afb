/* An agent whose keys an outside pathfinder presses. All that is ours is the judging of it. */
#ifndef NAV_AGENT_PILOT_H
#define NAV_AGENT_PILOT_H

#include "nav/agent/trip.h"
#include "nav/world/own_edits.h"

typedef struct {
    /* Private: */
    uint32_t asked; /* ticks so far */
    nav_vec3 start, anchor;
    uint32_t anchor_ticks; /* spent near `anchor` */
    uint32_t waiting_ticks, landing_ticks;
    own_edits edits;
    nav_status said; /* its final status, once it has let go of the keys */
    bool has_route, has_set_off;
    bool has_used; /* a door or the like, near `anchor` */
} pilot_state;

/* While it does, pilot_tick is all of the agent's tick. */
bool pilot_steers(const agent *self);
void pilot_tick(agent *self);

#endif
