/* A guide tells an agent that is jostled off its route how far each node near it is from a goal,
 * some way further along. It is an A* that runs backward from the goal, and goes on only as far
 * as it is asked to (Silver's reverse resumable A*). */
#ifndef NAV_SEARCH_GUIDE_H
#define NAV_SEARCH_GUIDE_H

#include "nav/base/heap.h"
#include "nav/search/overlay.h"

typedef struct {
    nav_cost cost;      /* with the tolls on the way, but not the node's own */
    double length;      /* of its way to the goal */
    node_id node, next; /* the second is NO_NODE at a goal */
    int32_t toll;
    bool known, closed;
} guide_reading;

/* It is small in any world, as each agent has one. */
typedef struct {
    nav_allocator allocator; /* it is a pool */
    nav_graph *graph;
    nav_vec3 focus;
    double greed; /* the weight of its estimates */
    ARRAY(guide_reading) readings;
    uint32_t *slots, mask; /* a hash table of those, by node: an index plus one, or 0 */
    min_heap open;         /* of readings */
} guide;

/* What there is to go round. */
typedef struct {
    overlay_costs edges;
    nav_cost (*toll_at)(const void *context, nav_vec3 position, nav_vec3 heading);
    const void *context;
} guide_costs;

/* For an agent at `focus`, or NULL. From then on, running out of memory shows in nav_graph_error.
 */
guide *guide_create(const nav_allocator *allocator, nav_graph *graph, nav_vec3 focus, double greed);
void guide_add_goal(guide *map, guide_costs *costs, node_id node);

typedef enum { GUIDE_COVERS, GUIDE_UNFINISHED, GUIDE_EXHAUSTED } guide_outcome;

/* Does up to `*budget` units of work, and takes them from that, until it knows the node and every
 * way from near it that is dearer by at most `slack`. */
guide_outcome guide_advance(guide *map, guide_costs *costs, node_id node, nav_cost slack,
                            uint32_t node_limit, uint64_t *budget);

static inline uint32_t *guide_slot(const guide *map, node_id node)
{
    for (uint32_t at = (uint32_t)(node * GOLDEN_RATIO_64 >> 40);; at++) {
        uint32_t *slot = &map->slots[at & map->mask];
        if (!*slot || map->readings.items[*slot - 1].node == node)
            return slot;
    }
}

extern const guide_reading UNKNOWN_WAY;

/* Valid until the guide next changes. */
static inline const guide_reading *guide_read(const guide *map, node_id node)
{
    uint32_t slot = map->slots ? *guide_slot(map, node) : 0;
    return slot ? &map->readings.items[slot - 1] : &UNKNOWN_WAY;
}

#endif
