/* The one interface through which searches see any kind of world. */
#ifndef NAV_GRAPH_GRAPH_H
#define NAV_GRAPH_GRAPH_H

#include "nav/graph/landmarks.h"
#include "nav/motor/motor.h"

/* Small, and the same stance for as long as the graph lives. Its value depends on what was built
 * first, so nothing that affects a result may depend on it: compare stances instead. */
typedef uint32_t node_id;
#define NO_NODE UINT32_MAX

typedef struct {
    node_id to;
    uint8_t kind;
    uint16_t style;
    nav_cost cost;
} graph_edge;

/* Valid until the next call on the graph. */
typedef struct {
    const graph_edge *items;
    uint32_t count;
} edge_list;

typedef ARRAY(node_id) node_list;
typedef ARRAY(nav_move) move_list;

/* Each kind has a folder beside this file. */
typedef struct {
    size_t size; /* of its own struct, which begins with a nav_graph */

    /* Sets up the rest of a zeroed graph whose mover is ready. If it fails, `release` follows. */
    bool (*prepare)(nav_graph *graph, const nav_graph_def *def);
    void (*release)(nav_graph *graph); /* what it holds outside its pool; may be NULL */
    void (*forget)(nav_graph *graph, nav_box edited); /* NULL for a kind that edits leave alone */

    nav_stance (*stance)(const nav_graph *graph, node_id node);
    edge_list (*edges)(nav_graph *graph, node_id node);

    /* One of those, if the node has it. NULL unless that is less work than finding all. */
    bool (*edge_to)(nav_graph *graph, node_id from, node_id to, graph_edge *found);

    /* Appends the nodes whose position is in `box`. */
    void (*find)(nav_graph *graph, nav_box box, node_list *found);

    /* Encloses every stance that could have an edge to one at `position`. */
    nav_box (*sources)(const nav_graph *graph, nav_vec3 position);

    /* As graph_predecessors, less links. May be NULL, and `sources` then serves. */
    edge_list (*predecessors)(nav_graph *graph, node_id node);

    /* Fills in the moves after the first along a path that is known to be whole. False, or NULL,
     * unless it has a quicker way than to look up each edge. */
    bool (*moves_along)(const nav_graph *graph, const node_list *nodes, nav_move *moves);

    /* As graph_enter and graph_snap. NULL unless its nodes are samples of the ground. */
    node_id (*enter)(nav_graph *graph, nav_vec3 position, const world_view *solids,
                     const nav_caution *caution, nav_move *entry);
    node_id (*snap)(nav_graph *graph, nav_vec3 position);

    double level_margin, vertical_margin; /* how far beyond the body's box an edge reads */

    /* For a kind that is built as it is explored, and so could fill any memory: the work after
     * which a search for targets gives up, unless it has a limit of its own. It has `edge_to`. */
    uint64_t most_work;

    bool has_one_way_walks;
    bool cuts_corners; /* a diagonal edge pays for neither of the cells beside it */
} graph_kind;

extern const graph_kind block_graph_kind, grid_graph_kind, surface_graph_kind, outside_graph_kind;

typedef enum { GRAPH_FORWARD, GRAPH_BACKWARD } graph_direction;

/* One usable direction of a link. Its arrays are by graph_direction. */
typedef struct {
    node_id ends[2];
    uint32_t next[2]; /* the next link that shares this end, or NO_INDEX */
    graph_edge edge;
} usable_link;

typedef struct {
    ARRAY(usable_link) usable;
    index_table chains; /* by node and direction, the first link */
    ARRAY(graph_edge) merged;
} graph_links;

typedef struct {
    uint32_t first, count;
} edge_run;

typedef struct {
    graph_edge edge;
    uint32_t run;
} edge_arrival;

typedef struct {
    ARRAY(graph_edge) edges;
    ARRAY(edge_run) runs; /* of `edges`: those into one node */
    index_table runs_by_node;
    node_list candidates; /* these two are scratch */
    ARRAY(edge_arrival) arrivals;
} graph_predecessor_cache;

typedef struct {
    node_id from, to; /* the same, in an empty entry */
    leg_strain strain;
} known_strain;

struct nav_graph {
    nav_allocator allocator; /* it is a pool */
    const graph_kind *kind;
    mover mover;
    uint64_t revision;                /* of the world, as far as the graph has taken it in */
    node_list nearby;                 /* scratch for a query that is over before the next begins */
    double spacing;                   /* how far apart its stances are */
    const nav_pathfinder *pathfinder; /* of an outside graph alone */
    graph_links links;
    graph_predecessor_cache predecessors;
    ARRAY(known_strain) strains; /* a cache, by a hash of the edge's ends */
    landmark_set landmarks;
};

/* Takes in the world's edits. Every entry point of the API calls it first. */
void graph_refresh(nav_graph *graph);

static inline nav_stance graph_stance(const nav_graph *graph, node_id node)
{
    NAV_ASSERT(node != NO_NODE);
    return graph->kind->stance(graph, node);
}

static inline double graph_spacing(const nav_graph *graph)
{
    return graph->spacing;
}

/* Encloses every stance with an edge, other than a link, that could depend on what is in a box. */
nav_box graph_reach_of(const nav_graph *graph, nav_box changed);

/* Finds the usable links afresh. One that is quicker than walking lowers `least_multiplier`. */
void graph_links_build(nav_graph *graph);

/* Parts of that. */
void graph_links_add(nav_graph *graph, usable_link usable);
void graph_add_rides(nav_graph *graph, uint32_t platform_index);

/* `edges`, with the links that leave the node in this direction. */
edge_list graph_links_merge(nav_graph *graph, node_id node, graph_direction direction,
                            edge_list edges);

static inline edge_list graph_edges(nav_graph *graph, node_id node)
{
    edge_list edges = graph->kind->edges(graph, node);
    return graph->links.usable.count ? graph_links_merge(graph, node, GRAPH_FORWARD, edges) : edges;
}

/* The edges into a node. Here each edge's `to` holds the node that it comes from. */
edge_list graph_predecessors(nav_graph *graph, node_id node);
void graph_predecessors_forget(nav_graph *graph);

static inline nav_move graph_move(const nav_graph *graph, graph_edge edge)
{
    return (nav_move){graph_stance(graph, edge.to), (nav_move_kind)edge.kind, edge.style,
                      .cost = edge.cost};
}

/* Replaces the contents of `found`, whose memory is from the graph's allocator. */
void graph_find(nav_graph *graph, nav_box box, node_list *found);
node_id graph_node_at(nav_graph *graph, nav_stance stance);

/* Removes and returns the nearest of one or more nodes. */
node_id graph_take_nearest(const nav_graph *graph, node_list *nodes, nav_vec3 position);

/* Whether the graph now has a move from one node to the other; either may be NO_NODE. */
bool graph_edge_between(nav_graph *graph, node_id from, node_id to, nav_move *move);

/* The node that a body at `position` sets off from, or NO_NODE, and the move that gets it there
 * without meeting `solids` or what `caution` forbids. Each may be NULL. */
node_id graph_enter(nav_graph *graph, nav_vec3 position, const world_view *solids,
                    const nav_caution *caution, nav_move *entry);

/* Whether its nodes are samples of ground on which a body can stand anywhere. */
static inline bool graph_is_sampled(const nav_graph *graph)
{
    return graph->kind->snap != NULL;
}

/* In such a graph, the node that stands for a place between samples: the nearest within one spacing
 * (level, and summed over x and z) and one step up or down, that no wall parts from it. Or NO_NODE.
 */
static inline node_id graph_snap(nav_graph *graph, nav_vec3 position)
{
    NAV_ASSERT(graph_is_sampled(graph));
    return graph->kind->snap(graph, position);
}

/* False if the graph knows that only a link could lead from one node to the other. */
bool graph_may_connect(const nav_graph *graph, node_id a, node_id b);

/* Orders positions by height, then z, then x: the tie-break everywhere. */
static inline bool position_precedes(nav_vec3 a, nav_vec3 b)
{
    return a.y != b.y ? a.y < b.y : a.z != b.z ? a.z < b.z : a.x < b.x;
}

static inline bool same_place(nav_vec3 a, nav_vec3 b)
{
    return a.x == b.x && a.y == b.y && a.z == b.z;
}

/* For a kind of graph to report that an allocation failed. Returns `succeeded`. */
static inline bool graph_allocated(nav_graph *graph, bool succeeded)
{
    graph->mover.out_of_memory |= !succeeded;
    return succeeded;
}

#endif
