/* Landmarks (Goldberg and Harrelson): the costs to and from a few far-flung stances, which by the
 * triangle inequality bound the cost between any two. */
#ifndef NAV_GRAPH_LANDMARKS_H
#define NAV_GRAPH_LANDMARKS_H

#include "nav/base/geometry.h"
#include "nav/base/memory.h"

enum {
    BEARING_PARTS = 32,
    BEARING_FAR = (1 << 30) - 1, /* stands for any greater cost too: some 16,000 ticks */
    BEARING_UNKNOWN = INT32_MIN
};

/* Each part is the cost from a landmark, or the negated cost to one. No edge adds more than its own
 * cost to any part. */
typedef struct {
    int32_t parts[BEARING_PARTS];
} landmark_bearing;

typedef struct {
    landmark_bearing *bearings; /* by node */
    uint32_t count;             /* 0 while there are no landmarks */
    void *memory;               /* that holds them */
    uint32_t edition;           /* grows whenever they are placed or dropped */
} landmark_set;

void landmarks_drop(landmark_set *landmarks, const nav_allocator *allocator);

/* A node that has one leads only to others that do. */
static inline bool landmarks_cover(const landmark_set *landmarks, uint32_t node)
{
    return node < landmarks->count && landmarks->bearings[node].parts[0] != BEARING_UNKNOWN;
}

/* Never more than the cost of getting from the one to the other. */
static inline nav_cost bearing_gap(const landmark_bearing *from, const landmark_bearing *to)
{
    int32_t gap = 0;
    for (int i = 0; i < BEARING_PARTS; i++)
        gap = greater_int(gap, to->parts[i] - from->parts[i]);
    return gap;
}

#endif
