/* A guide tells an agent that is jostled off its route how far each place near it is from a goal,
 * some way further along. It is an A* that runs backward from the goal, and goes on only as far
 * as it is asked to (Silver's reverse resumable A*).
 *
 * One on a coarse graph answers for any other node from the junctions round it. */
#ifndef NAV_CROWD_GUIDE_H
#define NAV_CROWD_GUIDE_H

#include "nav/base/heap.h"
#include "nav/graph/coarse.h"
#include "nav/search/overlay.h"

typedef struct {
    uint32_t place;  /* a node, or in a coarse guide a junction */
    uint32_t parent; /* a record, or NO_INDEX */
    nav_cost cost;
    nav_cost toll; /* for entering it, because somebody was standing there */
    float length;  /* of its way to the goal */
    bool closed;
} guide_record;

/* It is small in any world, as each agent has one. */
typedef struct {
    nav_allocator allocator; /* it is a pool */
    nav_graph *graph;
    coarse_graph *coarse; /* may be NULL */
    node_id goal;         /* the only one, if it is coarse */
    nav_vec3 focus;
    ARRAY(guide_record) records;
    index_table by_place;
    min_heap open; /* of records */
} guide;

/* What there is to go round. */
typedef struct {
    overlay_costs edges;
    nav_cost (*toll_at)(const void *context, uint32_t place, nav_vec3 heading);
    nav_cost (*toll_past)(const void *context, uint32_t place, int direction); /* if coarse */
    const void *context;
} guide_costs;

typedef struct {
    bool known;
    nav_cost cost, toll; /* the cost includes the tolls on the way, but not the node's own */
    double length;
    node_id next; /* NO_NODE at a goal */
} guide_reading;

/* Empties it, for an agent at `focus`. Running out of memory shows in nav_graph_error. */
void guide_restart(guide *map, nav_graph *graph, coarse_graph *coarse, nav_vec3 focus);
void guide_add_goal(guide *map, guide_costs *costs, node_id node);

typedef enum { GUIDE_COVERS, GUIDE_UNFINISHED, GUIDE_EXHAUSTED } guide_outcome;

/* Does up to `*budget` units of work, and takes them from that, until it knows the node and every
 * way from near it that is dearer by at most `slack`. */
guide_outcome guide_advance(guide *map, guide_costs *costs, node_id node, nav_cost slack,
                            uint32_t record_limit, uint64_t *budget);

guide_reading guide_read(const guide *map, node_id node);
guide_reading guide_read_place(const guide *map, uint32_t place);

#endif
