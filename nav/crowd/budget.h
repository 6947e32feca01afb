/* Sharing a tick's work between rebuilding and the searches, so that nothing starves. */
#ifndef NAV_CROWD_BUDGET_H
#define NAV_CROWD_BUDGET_H

#include "nav/agent/planner.h"
#include "nav/crowd/priority.h"

/* Whose turn it is for each thing. */
typedef struct {
    uint32_t request, plan, trial, review; /* members */
    uint32_t slot, tick;
    uint64_t owed; /* to that slot, of a turn that it has begun */
} budget_turns;

typedef struct {
    /* Private: */
    plan *slots, *trial; /* which is the last of those */
    budget_turns turns;
    bool slots_are_full; /* of long searches */
    plan *latest;        /* to be given out; may be NULL */
} budget_state;

/* False when memory runs out. */
bool budget_prepare(nav_crowd *crowd);
void budget_reset(nav_crowd *crowd);
void budget_spend(nav_crowd *crowd);

#endif
