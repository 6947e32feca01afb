/* Telling a jam that is slow from one that is stuck. All the times are ticks. */
#ifndef NAV_CROWD_JAM_H
#define NAV_CROWD_JAM_H

#include "nav/crowd/priority.h"

typedef struct {
    uint64_t moved_at;
    /* Since it last gained ground: the time spent contending with others, and the knots. */
    uint32_t futile_ticks, knots;
    bool is_stumped; /* its last knot was too hard to solve, or to show that it cannot be */
    /* Private: */
    uint64_t any_moved_at, any_gained_at; /* for anybody in the jam that it is part of */
    uint64_t stepped_at;
    double least_left; /* of its route */
} jam_state;

void jam_note_goal(member *self);
void jam_note_route(member *self);
void jam_note_move(member *self);
void jam_note_distance(member *self, double left);
void jam_note_knot(member *self, bool was_too_hard); /* it is over */

/* It has begun to step; has been pushed for another's sake. */
void jam_join(member *self);
void jam_share_gain(member *self, const member *pusher);

/* Each tick, for an agent that is stepping: before it gets steps, and after it has taken them. The
 * second gives it its status, which may be that it is blocked. */
void jam_review(member *self);
void jam_judge(member *self);

#endif
