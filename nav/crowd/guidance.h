/* Telling a stepping agent which way to go. In the open it steers, and elsewhere it has a guide,
 * which is aimed at a subgoal: a stance some way ahead on its path, or its home. */
#ifndef NAV_CROWD_GUIDANCE_H
#define NAV_CROWD_GUIDANCE_H

#include "nav/crowd/reservation.h"
#include "nav/search/guide.h"

/* Each is tried when the one before has failed. */
typedef enum {
    GUIDANCE_STALE,
    GUIDANCE_ROUND,   /* whatever is in the way */
    GUIDANCE_THROUGH, /* there was no way round, so it leads up to what the agent must wait for */
    GUIDANCE_LOST
} guidance_mode;

typedef struct {
    bool guided; /* it knows the way from its last stop */
    guidance_mode mode;
    guide *map; /* may be NULL */
    uint64_t revision, begun_at;
    uint32_t subgoal; /* an index in the path */
    uint32_t trouble; /* and another, beyond whatever it began to step for */
    bool aims_home;
    swept_box wish; /* where it would go next from its last stop */
    /* Private: */
    nav_vec3 guided_from; /* that stop */
} guidance_state;

void guidance_begin(member *self);
void guidance_end(member *self);
void guidance_note_step(member *self);
void guidance_make_stale(member *self);

/* Finds the way from the last stop, with up to `budget` units of work, and returns them. */
uint64_t guidance_prepare(member *self, uint64_t budget);

/* Nothing is known to one that steers. */
const guide_reading *guidance_read(const member *self, node_id node);
swept_box guidance_wish_from(const member *self, stop from);

/* How far ahead a subgoal is put, in edges. */
uint32_t subgoal_lead(const member *self);

#endif
