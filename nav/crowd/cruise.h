/* Cruising: following a route behind a reservation that is renewed as the body goes. */
#ifndef NAV_CROWD_CRUISE_H
#define NAV_CROWD_CRUISE_H

#include "nav/crowd/priority.h"

typedef struct {
    uint32_t calm_steps; /* taken in a row while stepping, with nobody in the way */
    /* Private: */
    uint32_t lone_steps; /* the same, but a failed try at cruising does not set them back */
    uint32_t waypoint;   /* that it was heading for when it reserved */
} cruise_state;

/* Each tick, for an agent that is not stepping. It begins to step if that is the way past. */
void cruise_reserve(member *self);

/* For one that is: it cruises again if the way is clear. */
void cruise_resume_if_clear(member *self);

/* Whether it should end its step with no next in hand, so that it can try that. */
bool cruise_is_worth_a_try(const member *self);

void cruise_note_route(member *self);
void cruise_note_step(member *self, bool was_calm);

#endif
