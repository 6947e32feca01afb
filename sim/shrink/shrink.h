/* Makes a failing scenario small, step by step, keeping each step after which it still fails. */
#ifndef SIM_SHRINK_SHRINK_H
#define SIM_SHRINK_SHRINK_H

#include "sim/scenario/scenario.h"

typedef struct {
    bool (*still_fails)(void *user, const scenario *candidate);
    void *user;
    nav_vec3 focus; /* where it fails: a large world is first cropped around here */
} shrink_test;

/* Ends when no block, agent, goal, obstacle, entity, event or expectation can be removed. The
 * result names no file, unless the failure needs more of that world than a scenario can hold.
 * False if the world cannot be built. */
bool shrink_scenario(scenario *self, shrink_test test, problem *why);

/* The blocks other than air, the cells of a grid other than '.', or the colliders and triangles. */
uint64_t count_blocks(const nav_world *world);

#endif
