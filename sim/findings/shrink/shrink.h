/* Makes a failing scenario small, step by step, keeping each step after which it still fails. */
#ifndef SIM_FINDINGS_SHRINK_SHRINK_H
#define SIM_FINDINGS_SHRINK_SHRINK_H

#include "sim/run/run.h"

typedef struct {
    bool (*still_fails)(void *user, const scenario *candidate);
    void *user;
    nav_vec3 focus; /* where it fails: a large world is first cropped around here */
} shrink_test;

/* Ends when no block, agent, goal, obstacle, entity, event or expectation can be removed, or, if
 * the failure needs over a thousand blocks, after a bounded number of tries. The
 * result names no file, unless the failure needs more of that world than a scenario can hold.
 * If scenario_survives, so does the result. No kind of block is added but stone, and water for what
 * was in it. False if the world cannot be built. */
bool shrink_scenario(scenario *self, shrink_test test, problem *why);

/* Whether it is still a valid file, once written. */
bool scenario_reads_back(const scenario *candidate);

/* Whether the game would keep its blocks, at the start and after each event. False too for a world
 * that names a file, spans millions of cells, or is not of blocks. */
bool scenario_survives(const scenario *source, problem *why);

/* For a scenario whose `check` gives `found`, which is brought up to date. The scenario ends with
 * the explanation for its description, and an agent that fails there. */
bool shrink_check(simulator *sim, scenario *self, verdict *found, problem *why);

/* Whether that agent gets there all the same, as one may by recovering. It runs in the world that
 * is in the simulator. */
bool witness_arrives(simulator *sim, const scenario *self);

/* Runs a scenario whose world is loaded, and shrinks it while its check, or else its run, fails in
 * the same way. False if it has no failure. `path` is for messages. */
bool shrink_failure(simulator *sim, scenario *source, const char *path, problem *why);

/* The blocks other than air, the cells of a grid other than '.', or the colliders and triangles. */
uint64_t count_blocks(const nav_world *world);

#endif
