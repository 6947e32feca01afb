/* A block that the table lacks is solid only by guess, so a verdict that rests on one proves
 * nothing. Each function here gives such a block, or a hit of kind NAV_HIT_NOTHING. */
#ifndef SIM_JUDGE_GUESSES_H
#define SIM_JUDGE_GUESSES_H

#include "nav/nav.h"
#include "replay/base/problem.h"

/* A world's unknown blocks. Zeroed, it has none. Release with free(is_unknown). */
typedef struct {
    const nav_world *world;
    bool *is_unknown; /* by block id; NULL if there is none */
    uint32_t id_count;
} guesses;

/* It stays good through edits, which bring no unknown block. */
guesses guesses_of(const nav_world *world);

/* One anywhere in the world. */
nav_hit guess_anywhere(const guesses *self);

/* One that the body touches on the straight way between two places, floor included. */
nav_hit guess_touched(const guesses *self, const nav_body_def *body, nav_vec3 from, nav_vec3 to);

/* One that a plan rests on: on its path; or, if it found none, in what parts the two ends. That
 * takes an unknown block beside all that the start leads to, and one beside all that leads to the
 * goal. `graph` is one of ours. */
nav_hit guess_behind_plan(const guesses *self, nav_graph *graph, const nav_body_def *body,
                          nav_vec3 from, nav_vec3 to, nav_search_result plan);

/* "the unknown block mod:pipe at 4,1,4, which is solid only by guess; ...". */
problem guess_describe(const guesses *self, nav_hit guess);

#endif
