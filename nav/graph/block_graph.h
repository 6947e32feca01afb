/* The graph of a block world, built a column and a node at a time.
 *
 * Stances lie on a lattice of half cells. Most are at its primary points, where a body that is a
 * whole number of cells wide lines up with the blocks: cell centres, for the usual body. The other
 * points have stances only beside irregular shapes, such as on a stair's lower tread or between
 * two posts. Where the body just fails to fit at such a point, the stance is nudged off it. */
#ifndef NAV_GRAPH_BLOCK_GRAPH_H
#define NAV_GRAPH_BLOCK_GRAPH_H

#include "nav/graph/graph.h"

#define NUDGE 0.25

/* In half cells. */
typedef struct {
    int32_t x, z;
} lattice_point;

enum {
    CHUNK_SIDE = 16,  /* lattice points */
    CHUNK_HEIGHT = 8, /* blocks */
    WATER_DROP_LIMIT = NAV_DROP_LIMIT
};

typedef struct {
    lattice_point at;
    double y;
    float toll;
    node_id above; /* the next in its column of its chunk, plus one */
    uint32_t first_edge;
    uint16_t edge_count;
    signed nudge_x : 2, nudge_z : 2; /* off the lattice point, in NUDGEs */
    unsigned mode : 2;
    bool exists : 1; /* an edit can remove a stance and bring it back, under the same id */
    bool expanded : 1;
} block_node;

typedef struct {
    nav_cell origin;                        /* x and z in lattice points */
    uint16_t scanned[CHUNK_SIDE];           /* a bit for each column, by z */
    node_id lowest[CHUNK_SIDE][CHUNK_SIDE]; /* plus one, so that zero is none */
} graph_chunk;

typedef struct {
    nav_graph base;
    ARRAY(block_node) nodes;
    ARRAY(graph_edge) edges;
    uint32_t dropped_edges; /* still in `edges`, but no node's */
    ARRAY(graph_chunk) chunks;
    index_table chunks_by_place;
    uint32_t recent_chunks[2][2][2];
    node_list candidates, between; /* scratch for one expansion */
} block_graph;

static inline nav_vec3 lattice_position(lattice_point at, double y)
{
    return vec(at.x / 2.0, y, at.z / 2.0);
}

/* Whether primary points have this x, or this z. */
static inline bool is_primary_line(const mover *who, int32_t coordinate)
{
    return (coordinate & 1) == (floor_int(2 * who->body.radius - CONTACT) % 2 == 0);
}

static inline nav_stance node_stance(const block_node *node)
{
    nav_vec3 nudge = vec(node->nudge_x, 0, node->nudge_z);
    return (nav_stance){vec_advance(lattice_position(node->at, node->y), nudge, NUDGE),
                        (nav_mode)node->mode};
}

/* Of a node that has been expanded. */
static inline edge_list block_stored_edges(const block_graph *graph, node_id id)
{
    const block_node *node = &graph->nodes.items[id];
    return (edge_list){node->edge_count ? graph->edges.items + node->first_edge : NULL,
                       node->edge_count};
}

/* Appends a column's nodes from `low` to `high`, lowest first. */
void column_find(block_graph *graph, lattice_point at, double low, double high, node_list *found);

/* Calls `found` with each stance of a column whose cell is from `low` to `high`, some twice. */
typedef void stance_visitor(void *context, nav_stance stance);
void column_scan(const mover *who, lattice_point at, int32_t low, int32_t high,
                 stance_visitor *found, void *context);

/* Appends the node's edges to the graph's. */
void node_expand(block_graph *graph, node_id node);

#endif
