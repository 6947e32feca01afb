/* How a run went, as a plain value. */
#ifndef SIM_RUN_RESULT_H
#define SIM_RUN_RESULT_H

#include "replay/base/memory.h"
#include "sim/json/writer.h"
#include "sim/judge/judge.h"

typedef enum {
    /* An expectation, by its key. */
    FAILURE_STATUS,
    FAILURE_WITHIN,
    FAILURE_NOT_BEFORE,
    FAILURE_NEAR,
    FAILURE_TARGET,
    FAILURE_MAX_DISTANCE,
    FAILURE_MAX_REPATHS,
    FAILURE_MAX_RECOVERIES,
    FAILURE_MAX_FALL,
    FAILURE_MAX_DAMAGE,
    FAILURE_MAX_UNDER_THREAT,
    FAILURE_AVOIDS,
    FAILURE_VISITS,
    FAILURE_POSITIONS,
    FAILURE_REFUSED,
    FAILURE_BLOCKS,
    FAILURE_REACHABLE,
    FAILURE_MAX_LENGTH,
    FAILURE_MAX_ACTIONS,
    FAILURE_CONNECTED,
    /* An invariant. */
    FAILURE_INSIDE_SOLID,
    FAILURE_OVERLAP,
    FAILURE_BUDGET,
    FAILURE_FALSE_ARRIVAL,
    FAILURE_LOOSE_FLUID,
    /* An error in an agent's script. */
    FAILURE_SCRIPT,
    /* The scenario's `check`. */
    FAILURE_CHECK,
    /* The run proves nothing, however it went. No mark excuses this kind or a later one. */
    FAILURE_UNKNOWN_BLOCK,
    FAILURE_VACUOUS, /* a part can never take effect, or holds for the wrong reason */
    /* What the `run` command adds once the run is over. */
    FAILURE_BASELINE,
    FAILURE_NOW_PASSES,
    FAILURE_KIND_COUNT
} failure_kind;

typedef struct {
    failure_kind kind;
    uint32_t tick;     /* at which it came to light */
    char *actor;       /* an id, or NULL */
    nav_status status; /* the actor's, at that tick */
    char *message;     /* what was expected and what happened; not yet safe for a terminal */
} run_failure;

typedef struct {
    char *id;
    nav_status status;
    nav_reason reason; /* for a final status that the agent came to by itself, or its death */
    double time;       /* of the final status */
    nav_vec3 position;
    double distance; /* under its own power: teleports and shoves do not count */
    double deepest_fall;
    double damage;          /* the health that it lost, in half hearts */
    double footing_time;    /* when ground, water or a ladder last held it */
    nav_vec3 first_footing; /* where that first did so, after the world last changed */
    nav_vec3 last_footing;
    double under_threat; /* seconds before its final status in which a threat met its box */
    uint32_t repaths, recoveries;
    uint32_t actions_done, actions_refused;
    uint32_t digging_ticks;
    uint32_t blocks_used;                  /* of those that routes build with */
    uint32_t waypoints;                    /* of its first route, not counting the start */
    uint32_t trips_walked, trips_declined; /* on which it set off; for which it had no route */
    arrival_kind refuted;                  /* what was wrong with its first false arrival */
    int32_t target;                        /* the index that its last `to_nearest` chose, or -1 */
} agent_result;

typedef struct {
    char *id;
    nav_vec3 position;
    bool enabled, has_slot;
} obstacle_result;

/* It owns all that it points to. */
typedef struct {
    uint32_t ticks;
    uint64_t hash; /* of every tick so far */
    nav_crowd_stats stats;
    LIST(agent_result) agents;       /* in the scenario's order */
    LIST(obstacle_result) obstacles; /* the same, once the run is over */

    /* When an event, an obstacle or a falling idler last acted, or hands made an edit that some
     * agent had not planned; or negative. */
    double changed_at;
    LIST(run_failure) failures; /* in the order of their ticks; none if all held */
    string_list notes;          /* on what it proves less of than it seems to */
} run_result;

/* Leaves it zeroed. A zeroed result may be freed. */
void run_result_free(run_result *result);

const char *failure_kind_name(failure_kind kind);

/* NULL if `id` is NULL, or no agent's. */
const agent_result *run_result_agent(const run_result *result, const char *id);

/* Whether one that is there at the end has no slot. */
bool run_result_has_unseen_obstacle(const run_result *result);

/* The first failure of this kind, or NULL. */
const run_failure *run_result_find(const run_result *result, failure_kind kind);

/* Whether some failure has the kind and the actor of `model`; for a wrong status that status too,
 * and for a script's error, wrong refusals or a wrong block its words. */
bool run_result_fails_like(const run_result *result, const run_failure *model);

/* Adds "ticks", "hash", "failures", "stats", "agents" and any "notes" and "obstacles" to the object
 * being written. */
void run_result_write(const run_result *result, json_writer *json);

#endif
