/* A guide tells an agent that is jostled off its route how far each place near it is from a beacon,
 * some way further along. It is an A* that runs backward from the beacon, and goes on only as far
 * as it is asked to (Silver's reverse resumable A*). */
#ifndef NAV_AGENT_TRAFFIC_GUIDE_H
#define NAV_AGENT_TRAFFIC_GUIDE_H

#include "nav/search/frontier.h"
#include "nav/search/overlay.h"

typedef struct {
    node_id node;
    nav_cost toll; /* for entering it, because somebody was standing there */
    double length; /* of its way to the beacon */
} guide_spot;

/* The frontier knows a node by its index in `spots`, so that a guide is small in any world. */
typedef struct {
    nav_graph *graph;
    nav_vec3 focus;
    ARRAY(guide_spot) spots;
    index_table by_node;
    frontier open;
} guide;

/* What there is to go round. */
typedef struct {
    edge_scales scales;
    nav_cost (*toll_at)(const void *context, nav_vec3 position, nav_vec3 heading);
    const void *context;
} guide_terms;

typedef struct {
    bool known;
    nav_cost cost, toll; /* the cost includes the tolls on the way, but not the node's own */
    double length;
    node_id next; /* NO_NODE at a beacon */
} bearing;

void guide_destroy(const nav_allocator *allocator, guide *map);

/* Empties it, for an agent at `focus`. Running out of memory shows in nav_graph_error. */
void guide_restart(guide *map, nav_graph *graph, nav_vec3 focus);
void guide_add_beacon(guide *map, const guide_terms *terms, node_id node);

/* Whether it knows the node, and every way from near it that is dearer by at most `slack`. */
bool guide_covers(guide *map, node_id node, nav_cost slack);

/* Does one unit of work. False if there is none left to do. */
bool guide_expand(guide *map, guide_terms *terms);

bearing guide_read(const guide *map, node_id node);

#endif
