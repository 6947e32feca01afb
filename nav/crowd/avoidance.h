/* Local avoidance: in the open, an agent steps along any heading, and needs no graph.
 *
 * It looks along each heading to where it would meet another if all kept their speed, and prefers
 * the one that takes it furthest toward its aim, as in Moussaïd, Helbing and Theraulaz's model of
 * people on foot. */
#ifndef NAV_CROWD_AVOIDANCE_H
#define NAV_CROWD_AVOIDANCE_H

#include "nav/crowd/choices.h"

typedef struct {
    bool is_on;
    bool is_thick; /* so many go other ways that it keeps to rows and columns */
    nav_vec3 aim;  /* a little way along its route, or its home */
    /* Private: */
    bool met_walls; /* they have refused it a step, so it may have left the open */
    bool is_in_passage, wants_guide;
    int crossing, lane; /* the traffic in sight, and the heading that has least of it */
    uint64_t off_until, surveyed_at, measured_at;
} avoidance_state;

/* As it begins to step, and when it needs the way from a new last stop: is it in the open? */
void avoidance_review(member *self);

/* It keeps to its graph for a while: in any case, or if it has found no step, and no agent is why.
 */
void avoidance_break_off(member *self);
void avoidance_note_failure(member *self);

void avoidance_offer(chooser *list);

/* Whether the ground allows one of those choices, whose end it sets on that. */
bool avoidance_try_walk(member *self, choice *option);

#endif
