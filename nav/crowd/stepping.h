/* Stepping: taking the steps that an agent has been given, each in its turn. */
#ifndef NAV_CROWD_STEPPING_H
#define NAV_CROWD_STEPPING_H

#include "nav/crowd/reservation.h"

typedef struct {
    stop standing;  /* where it is, when it has no step */
    nav_move entry; /* from there to the node */
    /* Private: */
    bool knows_standing;
    uint64_t revision;      /* of the graph, as far as its steps have been checked */
    uint32_t waypoint;      /* the follower's, among the steps: 1 while it is on the first */
    uint32_t crossed_ticks; /* on the first, in which another's stopping zone has halted it */
    uint32_t abandoned;
    uint32_t waited_for;  /* the agent that it last had to let go first */
    uint64_t clear_order; /* plus one: the step whose ground nobody is on, or has to cross first */
} stepping_state;

/* Makes it a stepping agent. False if it cannot stop, or is far from any node. */
bool stepping_begin(member *self);

/* Finds where it stands, if it has no step. False if it needs a node, and none is near. */
bool stepping_find_graph(member *self);

/* It stops stepping, and gives up all that it has reserved. */
void stepping_end(member *self);

/* Before new steps are handed out: lets go of those that are over. */
void stepping_review(member *self);
bool stepping_is_due(const member *self);

/* Takes the place of following the route. */
void stepping_act(member *self);

#endif
