/* A body that is several spacings wide can be guided over far fewer nodes than its bake has: the
 * junctions, whose row and column are both multiples of its stride. Bodies that stand on those are
 * in rank and file, so each is in the way of one other at most. */
#ifndef NAV_CROWD_LATTICE_H
#define NAV_CROWD_LATTICE_H

#include "nav/graph/graph.h"

/* Who stood at a junction when somebody last looked. */
typedef struct {
    uint64_t stale_at; /* a tick */
    uint32_t who;      /* an agent's index, or NO_INDEX */
    float toll;        /* in strides, for one who comes from any side */
    float heading_x, heading_z;
} occupant;

typedef struct {
    nav_vec3 position;
    node_id node;
    bool is_joined;
    uint32_t beyond[NAV_BAKE_DIRECTIONS]; /* junctions, or NO_INDEX; set once it is joined */
    occupant seen;
} junction;

/* Its junctions are made as they are asked for. Running out of memory shows in nav_graph_error. */
typedef struct {
    nav_graph *graph;
    nav_allocator allocator;
    const nav_bake_point *points;
    int32_t stride;    /* in edges */
    nav_cost costs[2]; /* of a straight stride, and a diagonal one */
    uint32_t users;
    ARRAY(junction) junctions;
    index_table by_node;
} lattice;

typedef struct {
    uint32_t places[4], count;
} corner_set;

/* For a plain surface graph. NULL when memory runs out. It has no users yet. */
lattice *lattice_create(nav_graph *graph, uint32_t stride);

/* The last user to do so frees it, even after its graph has gone. It takes NULL. */
void lattice_let_go(lattice *grid);

/* The junction that has been made at a node, or NO_INDEX. */
static inline uint32_t lattice_find(const lattice *grid, node_id node)
{
    return table_find(&grid->by_node, node);
}

/* The junctions round a node that it can walk to. A junction has itself alone, and NO_NODE none. */
corner_set lattice_corners(lattice *grid, node_id node);

/* Whether two nodes are less than a stride apart, with an open way between. */
bool lattice_is_short_walk(const lattice *grid, node_id from, node_id to);

/* The nearest of the bake's directions to a unit vector. */
int lattice_direction(nav_vec3 heading);

/* Whether there is a stride in every direction from a junction. */
bool lattice_is_open(lattice *grid, uint32_t index);

/* Whether two nodes have corners that are at most two strides apart. */
bool lattice_links(lattice *grid, node_id from, node_id to);

/* How far along a path, from `first` to at most `last`, the lattice has a way close beside it. A
 * passage can be too narrow to hold any of its lines. */
uint32_t lattice_follow(lattice *grid, nav_path path, uint32_t first, uint32_t last);

void lattice_join(lattice *grid, uint32_t index);

/* The junction a straight stride away, or NO_INDEX. It may move the junctions in memory. */
static inline uint32_t lattice_beyond(lattice *grid, uint32_t index, int direction)
{
    if (!grid->junctions.items[index].is_joined)
        lattice_join(grid, index);
    return grid->junctions.items[index].beyond[direction];
}

#endif
