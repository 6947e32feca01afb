/* An agent's home is the end of its route. Once it has arrived, that is the place that it keeps:
 * it steps aside for others, and comes back. */
#ifndef NAV_CROWD_HOME_H
#define NAV_CROWD_HOME_H

#include "nav/crowd/reservation.h"

typedef struct {
    bool exists;
    nav_stance stance;
    node_id node;
    uint32_t exits; /* the edges out of that node */
} home_state;

void home_set(member *self, nav_stance stance);
void home_give_up(member *self);
void home_note_finish(member *self);

/* Each tick, for an agent that is stepping: is it aside, and need it go on stepping? */
void home_review(member *self);

/* The nodes that would do as its home, its own first. They are in its graph's `nearby`. */
const node_list *home_list(const member *self);

/* One of those at which nobody has arrived. Failing that its own, until it is near. Or NO_NODE. */
node_id home_find_free(const member *self);

/* If it has arrived, and others are parked with their homes at all of those. */
void home_give_up_if_taken(member *self, const node_list *homes);

enum { CORRIDOR_EXITS = 2 }; /* or fewer */
member_test is_parked_in_corridor, is_parked_in_dead_end;

#endif
