/* Where an agent is along its route. */
#ifndef NAV_CROWD_TRACK_H
#define NAV_CROWD_TRACK_H

#include "nav/crowd/reservation.h"

typedef struct {
    /* An outside pathfinder's route, with a stance at every spacing as ours have. May be NULL. */
    nav_route *subdivided;
    bool is_on_trial; /* that route has a leg which the body cannot do, and that must show */
} track_state;

void track_note_route(member *self);

/* The index in the path that it is nearest to: for one that cruises, and for one that is guided. */
uint32_t path_index_cruising(const member *self);
uint32_t path_index_guided(const member *self);

/* The node at an index of the path, or near it. Or NO_NODE. */
node_id path_node(const member *self, uint32_t index);

/* The same, but on the smoothed route where the graph is sampled. Paths over beacons all go through
 * the same few points, and a crowd that made for those would jam there. */
node_id route_node(const member *self, uint32_t index);

/* For one that steps: finds which waypoint it now heads for. Returns the length of the way from its
 * last stop to that, and on to the end. */
double track_update(member *self);

#endif
