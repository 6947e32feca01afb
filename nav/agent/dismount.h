/* Getting down from an obstacle or another body. A drop or a shove can leave an agent on top of
 * one, where the graph has no stance to plan from. */
#ifndef NAV_AGENT_DISMOUNT_H
#define NAV_AGENT_DISMOUNT_H

#include "nav/agent/trip.h"

typedef struct {
    nav_vec3 heading, landing;
    uint32_t ticks_left; /* 0 if there is no safe way down */
    nav_box bounds;      /* of the body, all the way */
} way_down;

typedef struct {
    bool active;
    way_down way;
    /* Private: */
    uint32_t ticks_on_nothing; /* while it wants a route */
} dismount_state;

/* Whether it could plan from where it is: not on a solid, nor about to fall. */
bool dismount_is_needless(const agent *self);

/* Whether it must get down before it can plan. If so, dismount_steer takes the place of a route. */
bool dismount_think(agent *self);
nav_controls dismount_steer(agent *self);

#endif
