/* Handing out steps: priority inheritance with backtracking, as in Okumura's PIBT. */
#ifndef NAV_CROWD_PUSH_H
#define NAV_CROWD_PUSH_H

#include "nav/crowd/choices.h"

typedef struct {
    bool deciding; /* it is in the chain of pushes that is being tried */
    /* Private: */
    uint64_t retry_at;
    uint64_t cornered_at; /* on this tick it was pushed, and had nowhere to go */
} push_state;

/* Each tick, in order of priority: gives the agent a step if it is due one, and a step to all that
 * must get out of its way. */
void push_decide(member *self);

/* Gives it that very step, ahead of anybody's priority. False if somebody cannot get out of the
 * way. */
bool push_through(member *self, choice option);

#endif
