/* The queue of A* on a plain grid. There a step raises the priority by one of only a few amounts,
 * and cells are taken in order of priority. So those that rose by the same amount arrive already
 * sorted, and a plain line for each amount serves in place of a heap. */
#ifndef NAV_SEARCH_LANES_H
#define NAV_SEARCH_LANES_H

#include "nav/base/geometry.h"
#include "nav/base/memory.h"

enum {
    LANE_LEVEL, /* of the cells whose priority did not rise. These are taken newest first */
    LANE_LIMIT = 10,
    WAY_BITS = 4
};

typedef struct {
    nav_cost priority;
    uint16_t x, z;
    uint32_t origin; /* the visit that it comes from, and in the low WAY_BITS the way of the step */
} lane_entry;

typedef struct {
    lane_entry *first, *end; /* those that wait. At `end` is one of unlimited priority */
    lane_entry *items, *last;
    nav_cost rise;
} lane;

/* Zero it, then clear it. */
typedef struct {
    lane of[LANE_LIMIT];
} lane_queue;

void lanes_release(lane_queue *queue, const nav_allocator *allocator);

/* These two are false when memory runs out. */
bool lanes_clear(lane_queue *queue, const nav_allocator *allocator,
                 const nav_cost rises[LANE_LIMIT]);
bool lane_make_room(lane *line, const nav_allocator *allocator);

static inline bool lane_add(lane *line, const nav_allocator *allocator, lane_entry entry)
{
    if (line->end == line->last && !lane_make_room(line, allocator))
        return false;
    *line->end++ = entry;
    line->end->priority = NAV_COST_UNLIMITED;
    return true;
}

/* Of the first `count`, the one whose turn it is. It is empty only if all are. */
static ALWAYS_INLINE lane *lanes_best(lane_queue *queue, uint32_t count)
{
    if (queue->of[LANE_LEVEL].end != queue->of[LANE_LEVEL].first)
        return &queue->of[LANE_LEVEL];
    uint32_t best = 1;
    nav_cost least = queue->of[best].first->priority;
#pragma GCC unroll 8
    for (uint32_t i = 2; i < count; i++) {
        nav_cost priority = queue->of[i].first->priority;
        best = priority < least ? i : best;
        least = priority < least ? priority : least;
    }
    return &queue->of[best];
}

static inline const lane_entry *lane_next(const lane_queue *queue, const lane *line)
{
    return line == &queue->of[LANE_LEVEL] ? line->end - 1 : line->first;
}

static inline void lane_drop_next(lane_queue *queue, lane *line)
{
    if (line == &queue->of[LANE_LEVEL])
        line->end--;
    else
        line->first++;
}

#endif
