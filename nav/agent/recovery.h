/* The answer to a move that fails: back off, shun the move, and find another way. In the end the
 * agent gives up, and says which move it was. */
#ifndef NAV_AGENT_RECOVERY_H
#define NAV_AGENT_RECOVERY_H

#include "nav/agent/trip.h"
#include "nav/search/overlay.h"

typedef struct {
    uint32_t count;  /* on this trip */
    bool unsmoothed; /* its next route is to go move by move */
    overlay shunned; /* of the moves that have failed, and nothing else */
    /* Private: */
    bool has_retried; /* it has given those a second chance */
    nav_event failure;
} recovery_state;

/* For a leg that has failed, and for each tick of NAV_STATUS_RECOVERING after that. */
void recovery_begin(agent *self);
void recovery_continue(agent *self);

/* In place of recovery_begin, for an action. */
void recovery_after_action(agent *self, const leg *task);

/* For a shortcut that would not work from where the body has stopped. */
void recovery_avoid_shortcuts(agent *self, nav_reason reason);

/* Whether the route that has just been found may be smoothed. */
bool recovery_allows_smoothing(agent *self);

/* Whether a move that ends there has failed. */
bool recovery_shuns_way_to(const agent *self, nav_vec3 position);

/* Whether it has shunned moves that it would try again, if there were no other route. */
bool recovery_can_retry(const agent *self);
void recovery_without_route(agent *self);
void recovery_forget_shunned(agent *self);

#endif
