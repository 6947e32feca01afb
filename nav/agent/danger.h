/* Noticing threats: one that has caught the agent, or has come across its route. */
#ifndef NAV_AGENT_DANGER_H
#define NAV_AGENT_DANGER_H

#include "nav/agent/trip.h"

typedef struct {
    bool escaping; /* its route, or the one that it wants, leads off forbidden ground */
    /* Private: */
    bool caught; /* on forbidden ground, when it last looked */
} danger_state;

void danger_think(agent *self);

/* Whether the plan that now begins is for an escape. */
bool danger_begin_escape(agent *self);
void danger_end_escape(agent *self);

/* At the end of an escape: whether that end is safe, and the body has got no nearer to it. */
bool danger_has_fallen_short(const agent *self);

#endif
