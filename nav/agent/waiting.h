/* Waiting at what bars the way, until it is time to look for another or to give up. */
#ifndef NAV_AGENT_WAITING_H
#define NAV_AGENT_WAITING_H

#include "nav/agent/trip.h"

typedef struct {
    uint32_t spoilt_ticks; /* since it was first stopped on the link in hand */
    uint32_t spoilt_tries; /* on this trip */
    uint32_t pause_ticks;  /* that are left before the next */
    nav_hit spoiler;       /* what has come across it, if anything */
} link_trouble;

typedef struct {
    nav_hit barrier;       /* the latest */
    uint32_t barred_ticks; /* at this place */
    /* Private: */
    uint32_t ticks_since_plan;
    bool has_counted; /* the tick before is among `barred_ticks` */
    uint32_t detours; /* that it has planned from there */
    link_trouble link;
    nav_vec3 barred_at;
    nav_vec3 stood_at; /* when it was last barred */
} waiting_state;

/* For each tick on which its way is barred. */
void waiting_for(agent *self, nav_hit barrier);

/* For every tick. It forgets the wait once the body has left that place. */
void waiting_review(agent *self);
void waiting_forget(agent *self);

/* Whether it lets some time go by before it tries a link again. */
bool waiting_pauses(const agent *self);

/* Whether it is where a detour has failed. With momentum, a body may swing into what its plan was
 * clear of, so there it takes no shortcut and stops at every stance. */
bool waiting_is_wary(const agent *self);

/* If another body, or on a link any solid, may have spoilt the leg that has just failed, this waits
 * for that and is true. */
bool waiting_after_collision(agent *self);

#endif
