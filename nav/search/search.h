/* What agents need of a search beyond nav.h, and what the algorithms share. search.c is the part
 * that is the same for all of them, and each is a search_method. */
#ifndef NAV_SEARCH_SEARCH_H
#define NAV_SEARCH_SEARCH_H

#include "nav/search/areas.h"
#include "nav/search/frontier.h"
#include "nav/search/grid_memory.h"
#include "nav/search/lanes.h"
#include "nav/search/overlay.h"
#include "nav/search/targets.h"

typedef struct {
    /* Gets ready to search from `search->start`. False if it cannot serve this query, and then
     * plain A* does. */
    bool (*set_out)(nav_search *search);

    /* Goes on until it has an answer, or `search->expanded` has reached `until`. */
    nav_search_status (*advance)(nav_search *search, uint64_t until);

    /* Once it has found a way, appends its nodes to the empty `search->trail`, from the start.
     * False when memory runs out. */
    bool (*trace)(nav_search *search);
} search_method;

/* A*, Dijkstra and breadth-first; and their quicker forms for a plain grid, and for blocks. */
extern const search_method best_first_method, plain_grid_method, jump_point_method, block_method;
extern const search_method bidirectional_method, field_method, areas_method, beacon_method;

/* A way to a node by an edge that may be untried. */
typedef struct {
    nav_cost cost;  /* of the node that it leaves */
    nav_cost least; /* that it could come to */
    uint32_t turn;  /* where that node is among the explored */
    node_id to;     /* NO_NODE once it has been seen to */
} postponed_edge;

struct nav_search {
    nav_allocator allocator;
    nav_graph *graph;
    nav_search_def def; /* but for its targets, which are in `targets` */
    nav_cost cost_limit;
    overlay over;
    target_set targets;
    const search_method *method;
    overlay_costs costs; /* made afresh for each slice of work */

    frontier open;
    node_list explored, trail;
    ARRAY(nav_move) path;

    grid_memory cells;               /* on a plain grid, in place of the records of `open` */
    lane_queue lanes;                /* and for A* there, in place of its queue */
    ARRAY(postponed_edge) postponed; /* A* on blocks */
    bool has_bearing;
    landmark_bearing end_bearing; /* A*, by the landmarks of this edition */
    uint32_t bearing_edition;

    frontier backward;     /* bidirectional */
    nav_cost meeting_cost; /* bidirectional: of the best way so far, which goes through `end` */
    nav_field *own_field;  /* for a search that is given none */
    uint32_t setbacks;     /* how often its field has changed under it */
    area_search areas;

    nav_search_status status;
    uint64_t expanded;
    uint64_t revision;  /* of the world, when it last set out */
    bool met_solid;     /* the overlay's solids may have cost it a move */
    nav_move entry;     /* from `def.from` to the first stance; NAV_MOVE_NONE if there is none */
    node_id start, end; /* either may be NO_NODE */
    int32_t target;
};

/* As nav_search_begin. `target_height` is for sight. */
nav_error search_begin(nav_search *search, nav_graph *graph, const nav_search_def *def,
                       const overlay *over, double target_height);

uint64_t search_work(const nav_search *search);
int32_t search_found_target(const nav_search *search); /* or -1 */
const overlay *search_overlay(const nav_search *search);

/* The move from the definition's `from` to the first stance. NAV_MOVE_NONE if there is none. */
nav_move search_entry(const nav_search *search);

/* Whether a solid of the overlay may have cost it a move, or made it start from another stance. */
bool search_met_solid(const nav_search *search);

/* Gives up the target that Dijkstra found, so that it can go on to the next best. */
void search_reject_target(nav_search *search);

/* Whether it has been to the place, allowing for a model that misjudges a floor's height. */
bool search_has_reached(nav_search *search, nav_vec3 position);

/* For a method that cannot go on: starts again with plain A*. Returns the status. */
nav_search_status search_fall_back(nav_search *search);

/* Counts a unit of work. False when memory has run out. */
static inline bool search_note_expansion(nav_search *search, node_id node)
{
    search->expanded++;
    return ARRAY_PUSH(&search->allocator, &search->explored, node) &&
           !search->graph->who.out_of_memory;
}

/* How far a place is from the straight way to the targets. */
static inline double search_drift(const nav_search *search, nav_vec3 position)
{
    nav_box ends = search->targets.ends;
    return drift_from_line(search->entry.to.position, vec_scale(vec_add(ends.min, ends.max), 0.5),
                           position);
}

#endif
