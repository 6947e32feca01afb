/* The actions of a route. The agent's own route is only ever the section that leads to the next
 * one, so all its other parts see plain moves in the world as it is. */
#ifndef NAV_AGENT_HANDS_H
#define NAV_AGENT_HANDS_H

#include "nav/agent/trip.h"
#include "nav/motor/motor.h"

/* An action that is under way, or that the world has yet to answer. Two agents that both clicked a
 * door would shut it again. */
typedef struct {
    nav_cell cell;
    uint32_t ticks_left;
} action_claim;

typedef ARRAY(action_claim) action_claims;

typedef struct {
    bool is_at_work;
    bool has_whole;   /* the latest route has actions */
    nav_route *whole; /* NULL until one has */
    uint32_t first;   /* the index in that of the section's first waypoint */
    /* Private: */
    uint32_t next; /* the same, of its action */
    action_progress progress;
} hands_state;

/* Once a tick, for the crowd. */
void action_claims_fade(action_claims *claims);

/* Cuts a new route down to its first section. */
void hands_note_route(agent *self);
void hands_release(agent *self);

/* Whether an action comes at the end of the section, and whether someone else has done it. */
bool hands_have_work(const agent *self);
bool hands_are_forestalled(const agent *self);

/* For a body that is at rest at the end of the section. It may have to wait for others. */
void hands_begin(agent *self);

/* Whether it is at an action. If so, the agent has its controls. */
bool hands_work(agent *self);

/* The room that the action needs, if it is at one. */
bool hands_claim_room(const agent *self, nav_box *zone);

#endif
