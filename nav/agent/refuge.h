/* Making way for an agent that cannot get to air. Whoever is in its way leaves what it was doing
 * for the nearest stance that is not, and stays there until the other has breathed. If it is hemmed
 * in too, it adds its own way to the call. */
#ifndef NAV_AGENT_REFUGE_H
#define NAV_AGENT_REFUGE_H

#include "nav/agent/follower.h"
#include "nav/agent/trip.h"

enum { DISTRESS_LEGS = 32, REFUGE_MOVES = 8 };

/* A call for room. A crowd heeds one at a time: that of the agent with the least air. */
typedef struct {
    uint32_t caller;     /* its index */
    int32_t breath;      /* that it has used */
    uint32_t ticks_left; /* unless it is renewed; 0 if there is no call */
    nav_box way[DISTRESS_LEGS];
    uint32_t leg_count;
} distress;

typedef struct {
    follower walker; /* along the agent's `way_to_refuge` */
    bool is_under_way;
    bool is_lacking; /* it is called on, and has found nowhere to go */
    /* Private: */
    uint32_t
        legs_to_clear; /* those of the call before the ones that it added; 0 if it added none */
    uint32_t ticks_to_look; /* until it may look for a refuge again */
} refuge_state;

/* Asks for this way to air to be cleared. The call lasts while it is renewed on every tick. */
void distress_call(const agent *self, nav_path way);
void distress_renew(const agent *self);

/* Once a tick, for the crowd. */
void distress_fade(distress *call);

/* Whether it must make way. If so, refuge_steer takes the place of all else. */
bool refuge_think(agent *self);
nav_controls refuge_steer(agent *self);
void refuge_break_off(agent *self);

/* Whether it has got out of the way. */
bool refuge_is_reached(const agent *self);

#endif
