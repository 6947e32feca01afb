/* Landmarks (Goldberg and Harrelson): the costs to and from a few far-flung stances, which by the
 * triangle inequality bound the cost between any two. */
#ifndef NAV_GRAPH_LANDMARKS_H
#define NAV_GRAPH_LANDMARKS_H

#include "nav/base/geometry.h"
#include "nav/base/memory.h"

enum { LANDMARK_COUNT = 32 };

/* A node's potential by a landmark is the cost from that, or the negated cost to it. No edge adds
 * more than its own cost to any potential. */
typedef struct {
    int32_t by[LANDMARK_COUNT];
} landmark_potentials;

typedef struct {
    landmark_potentials *potentials; /* by node */
    uint32_t count;                  /* 0 while there are no landmarks */
    void *memory;                    /* that holds them */
    uint32_t version;                /* grows whenever they are placed or dropped */
} landmark_set;

/* What one search estimates its way to. Zeroed, it gives no estimates. */
typedef struct {
    bool is_set;
    uint32_t version;          /* of the landmarks, without which it means nothing */
    landmark_potentials least; /* among the ends, so that an estimate holds for all of them */
} landmark_goal;

void landmarks_drop(landmark_set *landmarks, const nav_allocator *allocator);

/* Sets `goal` for a search from the node `start`, if the landmarks cover that and some end. */
void landmarks_set_goal(const landmark_set *landmarks, uint32_t start, const uint32_t *ends,
                        uint32_t end_count, landmark_goal *goal);

/* The greater of `estimate` and the landmarks' own, for a node that the goal's start leads to. */
static ALWAYS_INLINE nav_cost landmarks_raise(const landmark_set *landmarks,
                                              const landmark_goal *goal, uint32_t node,
                                              nav_cost estimate)
{
    if (!goal->is_set || goal->version != landmarks->version)
        return estimate;
    NAV_ASSERT(node < landmarks->count);
    int32_t bound = 0;
    for (int i = 0; i < LANDMARK_COUNT; i++)
        bound = greater_int(bound, goal->least.by[i] - landmarks->potentials[node].by[i]);
    return bound > estimate ? bound : estimate;
}

#endif
