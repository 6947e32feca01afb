/* Going up for air. An agent that is kept under water with no route to follow stays for as long as
 * is safe, and then leaves what it was doing until it has a full breath. */
#ifndef NAV_AGENT_ASCENT_H
#define NAV_AGENT_ASCENT_H

#include "nav/agent/follower.h"
#include "nav/agent/trip.h"

typedef struct {
    bool has_left_trip; /* for air, ever */
    /* Private: */
    bool is_under_way;
    bool is_hemmed_in;   /* its way to air is through other bodies, and no other is in time */
    uint32_t ticks_kept; /* under water, since it last looked for air */
    uint32_t patience;   /* the further ticks that it can wait before it looks again */
    uint32_t retreats;   /* from something that it was waiting at */
    follower swimmer;    /* along the agent's `way_to_air` */
    nav_controls keys;   /* that it holds unless that is active */
} ascent_state;

/* Whether it must go up. If so, ascent_steer takes the place of all else. */
bool ascent_think(agent *self);
nav_controls ascent_steer(agent *self);
void ascent_break_off(agent *self);

/* The next stretch of its way to air, which others are to keep out of. False if it has none. */
bool ascent_claims(const agent *self, nav_box *zone);

#endif
