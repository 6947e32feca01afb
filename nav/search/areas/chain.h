/* A* over the beacons of a bake, in `search->open`. There is a chain of them from the start to an
 * end just if the graph has a route. It knows nothing of the overlay. */
#ifndef NAV_SEARCH_AREAS_CHAIN_H
#define NAV_SEARCH_AREAS_CHAIN_H

#include "nav/graph/areas/beacons.h"
#include "nav/search/method.h"

typedef struct {
    uint32_t beacon;
    nav_cost cost; /* from the first */
} chain_stop;

/* One that a search adds to a beacon's own: over a link, or to an end of the trip. */
typedef struct {
    uint32_t to;
    uint32_t next; /* from the same beacon, or NO_INDEX */
    nav_cost cost;
} extra_hop;

/* Zero it first. */
typedef struct {
    nav_search *search;
    const shared_bake *bake;
    const beacon_map *map;
    ARRAY(extra_hop) extras;
    index_table extras_by_beacon; /* the first of each */
    ARRAY(chain_stop) stops;      /* once it is found. The last is the end itself, and no beacon */
} beacon_chain;

/* False when memory runs out. */
bool chain_begin(beacon_chain *self, nav_search *search, shared_bake *bake);

/* As in search_method. */
nav_search_status chain_advance(beacon_chain *self, uint64_t until);

/* Over the ground, from its first beacon to its last. */
double chain_length(const beacon_chain *self);

/* Of the way from a point to its own beacon. */
nav_cost chain_cost_to_beacon(const beacon_chain *self, node_id point);

static inline nav_cost cost_of_length(const nav_search *search, double length)
{
    return (nav_cost)(length * (double)search->graph->mover.straight_cost);
}

#endif
