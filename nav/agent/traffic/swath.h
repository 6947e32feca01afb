/* The ground that a box covers as it goes along a level line. */
#ifndef NAV_AGENT_TRAFFIC_SWATH_H
#define NAV_AGENT_TRAFFIC_SWATH_H

#include "nav/move/move.h"

typedef struct {
    nav_box box; /* at the start, and tall enough for all the way */
    nav_vec3 travel;
} swath;

static inline swath swath_at(const mover *who, nav_vec3 position)
{
    return (swath){.box = body_box(&who->body, position)};
}

/* All that the body passes through on a move, or on the rest of it. */
swath swath_of_move(const mover *who, nav_vec3 from, nav_move move);

static inline nav_box swath_bounds(swath ground)
{
    return box_stretch(ground.box, ground.travel);
}

/* As for boxes, those that only touch do not meet. */
bool swaths_meet(swath a, swath b);

#endif
