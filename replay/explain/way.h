/* Where an agent of a replay is trying to go, and whose body is in that way. */
#ifndef REPLAY_EXPLAIN_WAY_H
#define REPLAY_EXPLAIN_WAY_H

#include "replay/format/replay.h"

typedef struct {
    double left;    /* along the route, from its nearest point */
    nav_vec3 ahead; /* a point that is further on, or the end */
} route_place;

/* The route must have a point. */
route_place way_along_route(nav_path route, nav_vec3 feet, double look_ahead);

/* The first solid actor that the agent's box would meet if it went by the level part of `travel`;
 * or REPLAY_NO_ACTOR. */
int32_t way_first_body(const replay *recording, const replay_state *states, int32_t agent,
                       nav_vec3 travel);

/* Of length 1, or 0 if no key pushes. */
nav_vec3 way_of_keys(const nav_controls *controls);

/* Whether others collide with it now. */
bool way_is_solid(const replay_actor *actor, const replay_state *state);

#endif
