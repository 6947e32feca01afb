/* Runs a scenario under fixed-timestep physics, and judges it.
 *
 * A run takes the world that is on the stage, and never builds the one that the scenario describes:
 * call stage_load first. It leaves that world as it found it, unless an event fills blocks. */
#ifndef SIM_RUN_RUN_H
#define SIM_RUN_RUN_H

#include "sim/run/result.h"
#include "sim/run/stage.h"

typedef struct run run;

/* All of it is borrowed, and may be left zero. */
typedef struct {
    const char *replay_path; /* records to this file... */
    text *replay_memory;     /* ...or appends the replay here */

    /* Plans for each `route` and `connected` that names no agent. The default is the scenario's
     * first agent, or else one with the usual body and model. */
    const scenario_agent *planner;
} run_options;

/* Runs to the end. False, with nothing to free, for input that cannot be run, such as a start
 * inside a wall, or a replay that cannot be written. Failed expectations are in `result`. */
bool run_scenario(stage *on, const scenario *source, run_options options, run_result *result,
                  problem *why);

/* The same, a tick at a time. The stage and the scenario must outlive the run. */
run *run_begin(stage *on, const scenario *source, run_options options, problem *why);

/* Simulates one tick. False, having done nothing, once the run is over. */
bool run_step(run *self);

/* The result so far: each agent's present status and position, and what has already failed. */
const run_result *run_progress(const run *self);

/* Adds a failure at the present tick, to the result and the replay. `actor` is an agent's index in
 * the scenario, or RUN_NO_ACTOR. */
enum { RUN_NO_ACTOR = -1 };
void run_fail(run *self, failure_kind kind, int32_t actor, const char *format, ...) PRINTF_LIKE(4);

/* Judges the run as it stands, closes its replay and frees it. */
bool run_finish(run *self, run_result *result, problem *why);

/* Whether running it changes the stage's world, which must then be loaded again for another run. */
bool run_edits_world(const scenario *source);

#endif
