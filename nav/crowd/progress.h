/* Telling a jam that is slow from one that is stuck. All the times are ticks. */
#ifndef NAV_CROWD_PROGRESS_H
#define NAV_CROWD_PROGRESS_H

#include "nav/crowd/priority.h"

typedef struct {
    uint64_t moved_at;
    uint64_t jam_gained_at; /* as `gained_at`, for anybody in the jam that it is part of */
    /* Private: */
    uint64_t gained_at; /* when it last got further than ever */
    uint64_t jam_moved_at;
    uint64_t demoted_at; /* when it last lost its priority */
    double least_left;
} progress_state;

void progress_note_move(member *self);
void progress_note_gain(member *self);

/* How far it has left to go, by a measure that holds until progress_forget_distance. */
void progress_note_distance(member *self, double left);
void progress_forget_distance(member *self);

/* It has begun to step; has been pushed for another's sake; has been pushed out of its home. */
void progress_join_jam(member *self);
void progress_share_gain(member *self, const member *pusher);
void progress_note_aside(member *self);

/* Each tick, for an agent that is stepping: before it gets steps, and after it has taken them. The
 * second gives it its status, which may be that it is blocked. */
void progress_review(member *self);
void progress_judge(member *self);

#endif
