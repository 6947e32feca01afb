/* What is laid over the graph for one search, and never built into it. */
#ifndef NAV_SEARCH_OVERLAY_H
#define NAV_SEARCH_OVERLAY_H

#include "nav/graph/caution.h"
#include "nav/graph/graph.h"
#include "nav/graph/limits.h"

enum { SHUNNED_LIMIT = 8, COST_BARRED = -1 };

typedef struct {
    bool obstacles;
    nav_solid self; /* if any, the other bodies are in the way too */
    uint32_t shunned_count;
    struct {
        nav_vec3 from, to;
    } shunned[SHUNNED_LIMIT];
    route_limits limits;
    nav_caution caution; /* search_begin sets this from the search's definition */

    const box_index *known; /* the obstacles, if not as they now are */
    nav_cost obstacle_toll; /* without `obstacles`: what an edge through one costs extra */
    uint64_t *met;          /* if any, it gains the tag_bit of each obstacle that bars an edge */
    bool skips_yielding;    /* with `self`: the bodies that yield are not in the way */
} overlay;

/* Whether it bars moves for the sake of one agent alone; and whether that is one of them. */
static inline bool overlay_is_personal(const overlay *over)
{
    return over->shunned_count || limits_apply(&over->limits);
}

bool overlay_shuns(const overlay *over, nav_vec3 from, nav_vec3 to);

/* For a small set of tags that may hold a few more than were put in. */
static inline uint64_t tag_bit(uint32_t tag)
{
    return UINT64_C(1) << tag % 64;
}

/* The solids that the overlay sees. Returns `view`, or NULL if there are none. */
const world_view *overlay_solids(const overlay *over, const nav_world *world, world_view *view);

/* An overlay on the world as it is now. Valid until that gains or loses a solid or a threat. */
typedef struct {
    nav_graph *graph;
    const overlay *over;
    world_view solids, tolled;
    bool has_solids, has_tolled, has_threats;
    bool is_empty;  /* so that every edge has just its own cost */
    bool met_solid; /* a solid has barred an edge */
} overlay_costs;

overlay_costs overlay_costs_of(nav_graph *graph, const overlay *over);

/* What the overlay adds to the cost of an edge, or COST_BARRED. */
nav_cost overlay_toll(overlay_costs *costs, node_id from, graph_edge edge);
nav_cost overlay_leg_toll(overlay_costs *costs, const leg *made);

/* The whole cost of an edge that was found by going from `node` in `direction`, or COST_BARRED. */
static inline nav_cost overlay_cost(overlay_costs *costs, node_id node, graph_edge edge,
                                    graph_direction direction)
{
    if (costs->is_empty)
        return edge.cost;
    node_id from = direction == GRAPH_FORWARD ? node : edge.to;
    edge.to = direction == GRAPH_FORWARD ? edge.to : node;
    nav_cost toll = overlay_toll(costs, from, edge);
    return toll == COST_BARRED ? toll : edge.cost + toll;
}

#endif
