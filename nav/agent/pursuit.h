/* Keeping up with a quarry that moves. */
#ifndef NAV_AGENT_PURSUIT_H
#define NAV_AGENT_PURSUIT_H

#include "nav/agent/trip.h"
#include "nav/search/targets.h"

typedef struct {
    bool known;
    nav_vec3 position;
    figure figure;
    uint32_t still_ticks;
    /* Private: */
    nav_vec3 velocity; /* a tick */
    nav_vec3 planned_for;
    uint32_t aimed_at_tick;
    bool goes_straight; /* the agent's latest route came from no search */
    bool gives_ground;  /* and leads away from the quarry */
} pursuit_state;

void pursuit_set_quarry(agent *self, nav_vec3 position, double height);
void pursuit_set_quarry_pose(agent *self, nav_pose pose);
void pursuit_think(agent *self);

/* Where to plan to, and how close. */
nav_vec3 pursuit_aim(const agent *self, double *distance);
void pursuit_note_search(agent *self);

/* Whether it has a quarry that is worth waiting for, though there is no route to it now. */
bool pursuit_may_yet_succeed(const agent *self);
void pursuit_without_route(agent *self, nav_reason reason);

#endif
