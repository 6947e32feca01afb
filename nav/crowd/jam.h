/* Telling a jam that is slow from one that is stuck. All the times are ticks. */
#ifndef NAV_CROWD_JAM_H
#define NAV_CROWD_JAM_H

#include "nav/crowd/priority.h"

typedef struct {
    uint64_t moved_at;
    uint64_t any_gained_at; /* as `gained_at`, for anybody in the jam that it is part of */
    /* Private: */
    uint64_t gained_at; /* when it last got further than ever */
    uint64_t any_moved_at;
    uint64_t demoted_at; /* when it last lost its priority */
    double least_left;
} jam_state;

void jam_note_move(member *self);
void jam_note_gain(member *self);

/* How far it has left to go, by a measure that holds until jam_forget_distance. */
void jam_note_distance(member *self, double left);
void jam_forget_distance(member *self);

/* It has begun to step; has been pushed for another's sake; has been pushed out of its home. */
void jam_join(member *self);
void jam_share_gain(member *self, const member *pusher);
void jam_note_aside(member *self);

/* Each tick, for an agent that is stepping: before it gets steps, and after it has taken them. The
 * second gives it its status, which may be that it is blocked. */
void jam_review(member *self);
void jam_judge(member *self);

#endif
