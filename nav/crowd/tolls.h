/* What a guide charges for going where other agents are. The context of each toll is a member. */
#ifndef NAV_CROWD_TOLLS_H
#define NAV_CROWD_TOLLS_H

#include "nav/crowd/member.h"

/* Who stood at a junction when somebody last looked. */
typedef struct {
    uint64_t stale_at; /* a tick */
    uint32_t who;      /* a member's index, or NO_INDEX */
    float toll;        /* in strides, for one who comes from any side */
    float heading_x, heading_z;
} occupant;

/* All the members that have one graph share this. */
struct shared_coarse {
    nav_allocator allocator; /* it is a pool */
    coarse_graph graph;
    ARRAY(occupant) occupants; /* by junction */
    uint32_t users;
};

nav_cost toll_at_node(const void *context, uint32_t node, nav_vec3 heading);
nav_cost toll_at_junction(const void *context, uint32_t place, nav_vec3 heading);

/* For the two junctions that a diagonal stride brushes. */
nav_cost toll_past_corners(const void *context, uint32_t place, int direction);

#endif
