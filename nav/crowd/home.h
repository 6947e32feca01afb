/* An agent's home is the end of its route. Once it has arrived, that is the place that it keeps:
 * it steps aside for others, and comes back. */
#ifndef NAV_CROWD_HOME_H
#define NAV_CROWD_HOME_H

#include "nav/crowd/reservation.h"

typedef struct {
    bool exists;
    nav_stance stance;
    node_id node;
} home_state;

void home_set(member *self, nav_stance stance);
void home_give_up(member *self);
void home_note_finish(member *self);

/* Each tick, for an agent that is stepping: is it aside, and need it go on stepping? */
void home_review(member *self);

/* Whether it and another were sent to places where their bodies would overlap. */
bool home_is_shared(const member *self);

bool home_would_do(const member *self, nav_vec3 place);

/* The nodes near it that would do as its home, its own first. They are in its graph's `nearby`. */
const node_list *home_list(const member *self);

/* The nearest place that would do, on the graph or off it. */
nav_vec3 home_nearest(const member *self, nav_vec3 from);

#endif
