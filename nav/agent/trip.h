/* A trip is an agent's work on one goal. This is its state machine: it wants a route, follows one,
 * and in the end has a final status. */
#ifndef NAV_AGENT_TRIP_H
#define NAV_AGENT_TRIP_H

#include "nav/nav.h"

typedef struct agent agent;

/* That there was a route: when, and to where. */
typedef struct {
    bool holds;
    uint64_t revision; /* of the terrain */
    nav_vec3 destination;
} known_way;

typedef struct {
    nav_goal goal;      /* but for its targets, which the agent has a copy of */
    bool is_fixed_path; /* from nav_agent_follow: it never plans */
    uint32_t ticks;
    nav_reason wanted;          /* why it wants a route, or NAV_REASON_NONE */
    uint64_t asked_at_revision; /* of the world's solids */
    bool has_route;
    bool reaches_goal; /* its latest route does, and does not just get as near as it can */
    bool edged_closer; /* from the end of that */
    /* Private: */
    nav_event failure; /* that it ends with, if the route does not reach the goal */
    known_way way;
} trip_state;

/* Its two turns in a tick: before the searches, and after them if it has a route. */
void trip_think(agent *self);
void trip_follow_route(agent *self, nav_hit held);

void trip_want_route(agent *self, nav_reason reason);
void trip_stop_planning(agent *self);
void trip_drop_route(agent *self);

/* Leaves the trip for an errand, until a route is next wanted. */
void trip_put_off(agent *self);

/* Sets off along the agent's route. If that falls short of the goal, `failure` has the status and
 * the reason to end with. Otherwise it is NULL. */
void trip_set_off(agent *self, nav_reason reason, const nav_event *failure);

/* The same for each later section of a route that has actions. */
void trip_begin_section(agent *self);

/* For an agent that finds no route: whether it had one, and has lost that only by its own moves. */
bool trip_had_way(const agent *self);

/* A stance can be at the very limit of the goal's distance, and a body settle just outside it. */
void trip_edge_closer(agent *self, double limit);

/* trip_finish also reports `event`, which gives the reason and the move at issue. */
void trip_end(agent *self, nav_status status);
void trip_finish(agent *self, nav_status status, nav_event event);

/* The target, the one chosen, or the quarry. */
nav_vec3 trip_destination(const agent *self);

/* Whether the body is within the goal's distance and `slack` of that, and sees it if it must. */
bool trip_is_in_reach(const agent *self, double slack);

#define REACH_ROUNDING 1e-9 /* the least slack */

#endif
