/* A coarse graph, for a body that is several samples wide. Its nodes are junctions: the samples
 * whose row and column are both multiples of the body's stride. Bodies that stand on those are in
 * rows and columns, so each is in the way of one other at most. */
#ifndef NAV_GRAPH_COARSE_H
#define NAV_GRAPH_COARSE_H

#include "nav/graph/graph.h"

enum { COARSE_DIRECTIONS = NAV_BAKE_DIRECTIONS }; /* in turn round; the odd ones are diagonal */

typedef struct {
    nav_vec3 position;
    node_id node;
    bool is_joined;
    uint32_t beyond[COARSE_DIRECTIONS]; /* junctions, or NO_INDEX; set once it is joined */
} junction;

/* Its junctions are made as they are asked for. Running out of memory shows in nav_graph_error. */
typedef struct {
    nav_graph *graph;
    const nav_allocator *pool; /* which owns its memory */
    const nav_bake_point *points;
    int32_t stride;    /* in edges */
    nav_cost costs[2]; /* of a straight stride, and a diagonal one */
    ARRAY(junction) junctions;
    index_table by_node;
} coarse_graph;

typedef struct {
    uint32_t places[4], count;
} corner_set;

/* Whether the graph's edges are just those between neighbouring samples, as a coarse one needs. */
bool graph_can_coarsen(const nav_graph *graph);
coarse_graph coarse_graph_of(nav_graph *graph, const nav_allocator *pool, uint32_t stride);

/* The junction that has been made at a node, or NO_INDEX. */
static inline uint32_t coarse_find(const coarse_graph *coarse, node_id node)
{
    return table_find(&coarse->by_node, node);
}

/* The junctions round a node that it can walk to. A junction has itself alone, and NO_NODE none. */
corner_set coarse_corners(coarse_graph *coarse, node_id node);

/* Whether two nodes are less than a stride apart, with an open way between. */
bool coarse_is_short_walk(const coarse_graph *coarse, node_id from, node_id to);

/* The nearest of the bake's directions to a unit vector. */
int coarse_direction(nav_vec3 heading);

/* Whether there is a stride in every direction from a junction. */
bool coarse_is_open(coarse_graph *coarse, uint32_t index);

/* Whether two nodes have corners that are at most two strides apart. */
bool coarse_are_near(coarse_graph *coarse, node_id from, node_id to);

/* How far along a path, from `first` to at most `last`, the coarse graph has a way close beside it.
 * A corridor can be too narrow to hold any of its lines. */
uint32_t coarse_follow(coarse_graph *coarse, nav_path path, uint32_t first, uint32_t last);

void coarse_join(coarse_graph *coarse, uint32_t index);

/* The junction a straight stride away, or NO_INDEX. It may move the junctions in memory. */
static inline uint32_t coarse_beyond(coarse_graph *coarse, uint32_t index, int direction)
{
    if (!coarse->junctions.items[index].is_joined)
        coarse_join(coarse, index);
    return coarse->junctions.items[index].beyond[direction];
}

#endif
