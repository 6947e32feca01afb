/* A stopping zone is the space that a body with momentum must still cross before it can be at rest.
 *
 * Reservations say who may go where, but only roughly: a leap swings wide of its straight way, and
 * a body on a ledge cannot stop wherever it is told to. So each agent publishes its zone, and goes
 * on only if its next zone meets no other. Then no two bodies meet in the air. */
#ifndef NAV_AGENT_STOPPING_H
#define NAV_AGENT_STOPPING_H

#include "nav/agent/follower.h"

/* The zone, if the follower were told to halt after this tick. False if the body is at rest. */
bool stopping_zone(const follower *self, const follow_context *context, nav_box *zone);

/* Another's zone that `box` meets, if any. */
nav_hit stopping_zone_at(const follow_context *context, nav_box box);

/* Whether the follower may go on for this tick: FOLLOW_GOING, FOLLOW_CROSSED or FOLLOW_BARRED. */
follow_result stopping_check(const follower *self, const follow_context *context, nav_hit *barrier);

/* The world as the agent believes it, with the solids that it knows of. */
world_view follow_surroundings(const follow_context *context);

#endif
