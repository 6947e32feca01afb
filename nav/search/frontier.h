/* The working memory of an A*: what it knows of each node, and the queue of those to expand. */
#ifndef NAV_SEARCH_FRONTIER_H
#define NAV_SEARCH_FRONTIER_H

#include "nav/base/radix_heap.h"
#include "nav/search/records.h"

/* Zero it, then clear it. */
typedef struct {
    node_records records;
    radix_heap queue; /* of nodes */
} frontier;

static inline void frontier_clear(frontier *open)
{
    records_clear(&open->records);
    radix_clear(&open->queue);
}

/* Records a better way to a node and queues it. False when memory runs out. */
static inline bool frontier_offer(frontier *open, const nav_allocator *allocator, node_id node,
                                  node_id parent, nav_cost cost, nav_cost priority)
{
    return radix_push(allocator, &open->queue, priority, node) &&
           records_set(&open->records, allocator, node, parent, cost);
}

/* The best node that is not closed. Popping it leaves it for `expand` to close. */
static inline void *frontier_peek(void *list, open_entry *best)
{
    frontier *open = list;
    for (; radix_peek(&open->queue, best); radix_pop(&open->queue)) {
        if (!records_get(&open->records, best->item)->closed)
            return &open->queue;
    }
    return NULL;
}

#define FRONTIER_LIST(open) ((open_list){frontier_peek, radix_pop, open})

/* How far a point lies to the side of a line, times the line's length. Ties go to the least, which
 * changes no cost and keeps a path near the straight way. */
static inline double deviation_from_line(nav_vec3 start, nav_vec3 end, nav_vec3 point)
{
    return fabs((point.x - start.x) * (end.z - start.z) - (point.z - start.z) * (end.x - start.x));
}

#endif
