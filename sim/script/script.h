/* An agent's Lua script, which runs on simulated time against the API of Hexis bots. */
#ifndef SIM_SCRIPT_SCRIPT_H
#define SIM_SCRIPT_SCRIPT_H

#include "sim/scenario/scenario.h"

typedef struct script script;

/* How the agent's latest goal stands. */
typedef struct {
    scenario_goal_kind kind;
    nav_status status; /* idle before the first */
    bool has_set_off;  /* it took a route, or had no need of one */
    int32_t target;    /* TO_NEAREST: the index chosen, or -1 */
    nav_vec3 standing; /* where its route ends */
} script_trip;

/* What a script sees and does. Pointers are borrowed, and what they point to is kept up to date. */
typedef struct {
    const scenario *scenario;
    const scenario_agent *agent;
    const nav_world *world;
    const nav_body_def *body_def;
    const nav_body *body;
    const script_trip *trip;
    size_t script_count; /* in the scenario; they share one allowance of memory */

    void *user;
    void (*go)(void *user, const scenario_goal *goal);
    void (*stop)(void *user, nav_status status); /* ends the trip, if it is under way */

    /* Plans a TO_NEAREST at once, and leaves the agent as it is. `work` is the most that it may
     * spend, and then what it spent. */
    script_trip (*choose)(void *user, const scenario_goal *goal, uint64_t *work);

    /* Actors count agents and then entities. False if it has left the world. */
    bool (*locate)(void *user, size_t actor, nav_vec3 *position);
    void (*fill)(void *user, nav_cell cell, const char *block);
    void (*log)(void *user, const char *line);
} script_host;

typedef enum {
    SCRIPT_RUNNING,
    SCRIPT_ENDED,
    SCRIPT_OUT_OF_TIME, /* it ended because it was told that time is up */
    SCRIPT_FAILED
} script_status;

script *script_create(const script_host *host);
void script_destroy(script *self);

/* Runs it until it waits. Call it once at the start and after each tick, while it is running.
 * A failure has the script's file and line. */
script_status script_resume(script *self, uint32_t tick, bool is_last_tick, problem *why);

/* Puts the file and line at which it waits before the problem. */
void script_blame(const script *self, problem *why);

/* Compiles it and its modules, and runs nothing. */
bool script_check(const scenario_script *source, problem *why);

#endif
