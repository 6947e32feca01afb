/* The graph of a block world, built a column and a node at a time.
 *
 * Stances lie on a lattice of half cells. Most are at its primary points, where a body that is a
 * whole number of cells wide lines up with the blocks: cell centres, for the usual body. The other
 * points have stances only beside irregular shapes, such as on a stair's lower tread or between
 * two posts. Where the body just fails to fit at such a point, the stance is nudged off it. */
#ifndef NAV_GRAPH_BLOCKS_GRAPH_H
#define NAV_GRAPH_BLOCKS_GRAPH_H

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
    float multiplier;
    node_id above; /* the next in its column of its chunk, plus one */
    uint32_t first_edge;
    uint16_t edge_count;
    signed nudge_x : 2, nudge_z : 2; /* off the lattice point, in NUDGEs */
    unsigned mode : 2;
    bool is_prone : 1;    /* there is only room to lie down, so no walk leads through it */
    bool exists : 1;      /* an edit can remove a stance and bring it back, under the same id */
    bool expanded : 1;    /* its edges are listed */
    bool all_tried : 1;   /* and all of them are moves */
    bool has_no_task : 1; /* false until that is known */
} block_node;

/* An edge is at first only a candidate, whose cost is a lower bound. Trying it is most of the work
 * of building, and a search needs fewer than half. These take the place of its kind. */
enum {
    EDGE_UNTRIED = NAV_MOVE_KIND_COUNT, /* plus its candidate_kind */
    EDGE_REFUSED = EDGE_UNTRIED + BY_LIFT + 1
};

typedef struct {
    nav_cell origin;                        /* x and z in lattice points */
    uint16_t scanned[CHUNK_SIDE];           /* a bit for each column, by z */
    node_id lowest[CHUNK_SIDE][CHUNK_SIDE]; /* plus one, so that zero is none */
} graph_chunk;

typedef enum {
    TASK_CLEAR,  /* open or dig all that is in the way of a step */
    TASK_BRIDGE, /* the same, and then lay its floor */
    TASK_TOWER   /* the same overhead, and then jump onto a block */
} task_kind;

/* Actions from one stance, which make way for a move to `aim`. */
typedef struct {
    task_kind kind;
    nav_vec3 aim;
    nav_cost least; /* of the actions */
} task;

typedef struct block_graph {
    nav_graph base;
    cell_range extent; /* holds every stance; x and z in lattice points */
    ARRAY(block_node) nodes;
    ARRAY(graph_edge) edges;
    uint32_t dropped_edges; /* still in `edges`, but no node's */
    ARRAY(graph_chunk) chunks;
    index_table chunks_by_place;
    uint32_t recent_chunks[2][2][2];
    node_list candidates, column; /* scratch for one expansion */

    /* Of the nodes that have doors to open, until the next edit. A run is its first index times
     * TASK_LIMIT, plus its count. */
    ARRAY(task) tasks;
    index_table task_runs;

    struct block_graph *preview; /* NULL until it is needed: see preview.h */

    /* Of a preview. */
    struct block_graph *original;
    block_edits edits;
    ARRAY(nav_cell) edited;
    uint64_t edits_hash; /* part of each chunk's key, so that it keeps those of many plans */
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

static inline edge_list block_stored_edges(const block_graph *graph, node_id id)
{
    const block_node *node = &graph->nodes.items[id];
    NAV_ASSERT(node->expanded &&
               (!node->edge_count || node->first_edge + node->edge_count <= graph->edges.count));
    return (edge_list){node->edge_count ? graph->edges.items + node->first_edge : NULL,
                       node->edge_count};
}

static inline bool edge_is_move(const graph_edge *edge)
{
    return edge->kind < EDGE_UNTRIED;
}

/* The node's edges, of which some may be untried or refused. Valid until the next call. */
edge_list block_candidate_edges(block_graph *graph, node_id id);

/* For a graph whose view has changed. Stances may be anywhere in `bounds`. */
void block_graph_set_bounds(block_graph *graph, nav_box bounds);
void block_graph_clear(block_graph *graph);

/* Appends a column's nodes from `low` to `high`, lowest first. */
void column_find(block_graph *graph, lattice_point at, double low, double high, node_list *found);

/* The same, in a list of the graph's that is valid until the next call. */
static inline const node_list *column_nodes(block_graph *graph, lattice_point at, double low,
                                            double high)
{
    graph->column.count = 0;
    column_find(graph, at, low, high, &graph->column);
    return &graph->column;
}

/* Makes a node for each stance in one column of a chunk, from the cell `low` to the cell `high`. */
void column_scan(block_graph *graph, graph_chunk *chunk, lattice_point at, int32_t low,
                 int32_t high);

/* The same for all of a preview's column, which it mostly copies from the original. */
void column_preview(block_graph *graph, graph_chunk *chunk, lattice_point at);

/* Links a node into the column in order of height, or brings back the one that was there. Returns
 * it if it is to be filled in, and otherwise NULL. */
block_node *column_add(block_graph *graph, graph_chunk *chunk, lattice_point at, double y);

/* Appends the node's edges to the graph's, most of them untried. */
void node_expand(block_graph *graph, node_id node);

/* Of a preview: the untried edges from the node to the next column toward `aim`, or within its own.
 * Valid until a node is next expanded. */
edge_list node_edges_toward(block_graph *graph, node_id node, nav_vec3 aim);

/* Makes an untried edge from the node into a move, or refuses it. Returns whether it is a move. */
bool edge_try(block_graph *graph, node_id from, graph_edge *edge);

#endif
