/* An agent's Lua script, which runs on simulated time against the API of Hexis bots. */
#ifndef SIM_SCRIPT_SCRIPT_H
#define SIM_SCRIPT_SCRIPT_H

#include "sim/blocks/rules.h"
#include "sim/scenario/scenario.h"

typedef struct script script;

typedef struct {
    scenario_goal goal;
    bool reports_target; /* the index that a TO_NEAREST chooses is the agent's result */
} script_goal;

/* How the agent's latest goal stands. */
typedef struct {
    nav_status status; /* idle before the first */
    bool has_set_off;  /* it took a route, or had no need of one */
    int32_t target;    /* TO_NEAREST: the index chosen, or -1 */
    nav_vec3 standing; /* where its route ends */
} script_trip;

/* A trip that was only planned. */
typedef struct {
    script_trip trip;
    nav_path path; /* lasts until the next is planned */
    uint64_t work;
} script_plan;

/* An agent or an entity. */
typedef struct {
    bool is_there; /* it has not left the world */
    const nav_body_def *def;
    const nav_body *body;
    double health, max_health;
} script_actor;

typedef enum {
    BLOW_HURT,
    BLOW_KILLED,
    BLOW_TOO_SOON, /* after the last that hurt it */
    BLOW_OUT_OF_REACH,
    BLOW_OUT_OF_SIGHT
} blow_outcome;

/* What a script sees and does. Pointers are borrowed, and what they point to is kept up to date.
 * Actors count agents and then entities. */
typedef struct {
    const scenario *scenario;
    const scenario_agent *agent;
    nav_world *world;
    nav_graph *const *graph;
    const nav_body_def *body_def;
    const nav_body *body;
    const script_trip *trip;
    size_t script_count; /* in the scenario; they share one allowance of memory */

    void *user;
    void (*go)(void *user, const script_goal *goal);
    void (*stop)(void *user, nav_status status); /* ends the trip, if it is under way */

    /* Plans a TO_NEAREST at once, within this much work, and leaves the agent as it is. */
    script_plan (*plan)(void *user, const scenario_goal *goal, uint64_t work);
    void (*report_target)(void *user, int32_t index);

    /* Keeps trips out of a cell, or lets them in again. */
    void (*avoid)(void *user, nav_cell cell, bool avoided);
    void (*teleport)(void *user, nav_vec3 to);

    script_actor (*observe)(void *user, size_t actor);

    /* At an entity that is still there. A shot goes as far as the eye sees. */
    blow_outcome (*strike)(void *user, size_t actor, double damage, bool is_shot);
    const nav_item *(*inventory)(void *user, size_t *count);
    void (*fell)(void *user, nav_cell cell); /* clears a cell of a grid */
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

/* Adds the keys and the action that the script wants for this tick to the follower's `controls`.
 * True if they have replaced those, which they never do on a trip. */
bool script_steer(script *self, nav_controls *controls, bool is_on_trip);

/* Tells it, before it resumes, that the world has done an action or refused it. */
void script_hear(script *self, nav_action action, refusal reason);

/* Puts the file and line at which it waits before the problem. */
void script_blame(const script *self, problem *why);

/* Compiles it and its modules, and looks in them for calls that the API lacks. It runs nothing. */
bool script_check(const scenario_script *source, problem *why);

#endif
