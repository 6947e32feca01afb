/* Planning over a grid's chokepoints or a bake's beacons, and telling cheaply whether there is any
 * route. */
#ifndef NAV_SEARCH_AREAS_H
#define NAV_SEARCH_AREAS_H

#include "nav/base/heap.h"
#include "nav/search/frontier.h"

/* What a search on surfaces knows of a beacon. Distances are as in a sighting. */
typedef struct {
    int32_t cost, to_end; /* from the start; and to `end`, the nearest that sees it */
    uint32_t parent;
    node_id end;
    int32_t rank; /* along the chain that was found, from 1; or 0 */
    bool is_kept, is_closed;
} beacon_note;

typedef struct {
    ARRAY(beacon_note) notes; /* by beacon */
    ARRAY(uint32_t) kept;     /* those whose note is not zero */
    min_heap queue;
    uint32_t last; /* of the best chain so far, or NO_INDEX */
} beacon_search;

/* What a search by areas keeps between slices of work. Empty when zeroed. */
typedef struct {
    ARRAY(bool) detailed; /* by area: the plan goes through it cell by cell */
    node_list plan; /* from its end back to where `way` has got to; empty while it is sought */
    node_list way;  /* cell by cell, from the start */
    node_records leg;
    min_heap leg_queue;
    bool on_leg;
    bool is_connected; /* the existence check has said so */
    beacon_search beacons;
} area_search;

void area_search_release(area_search *self, const nav_allocator *allocator);

/* The `trace` of both methods, whose way is complete by then. */
bool areas_trace(nav_search *search);

#endif
