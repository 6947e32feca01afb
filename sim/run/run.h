/* Runs a scenario under fixed-timestep physics, and judges it.
 *
 * A run takes the world that is in the simulator, and never builds the one that the scenario
 * describes: call simulator_load first. It leaves that world as it found it, unless run_edits_world
 * or `keeps_edits` says otherwise. */
#ifndef SIM_RUN_RUN_H
#define SIM_RUN_RUN_H

#include "sim/judge/verdict.h"
#include "sim/run/result.h"
#include "sim/run/simulator.h"

typedef struct run run;

/* All of it is borrowed, and may be left zero. */
typedef struct {
    const char *replay_path; /* records to this file... */
    text *replay_memory;     /* ...or appends the replay here */

    /* Plans for each `route` and `connected` that names no agent. The default is the scenario's
     * first agent, or else one with the usual body and model. */
    const scenario_agent *planner;

    bool keeps_edits; /* those of actions stay, for the caller to look at and then to rewind */
} run_options;

/* Runs to the end. False, with nothing to free, for input that cannot be run, such as a start
 * inside a wall, or a replay that cannot be written. Failed expectations are in `result`.
 * It does not make the scenario's `check`, which takes an oracle: check_and_run does both. */
bool run_scenario(simulator *sim, const scenario *source, run_options options, run_result *result,
                  problem *why);

/* The same in parts. The simulator and the scenario must outlive the run. From its creation on,
 * what outside pathfinders answer is kept for its replay. */
run *run_create(simulator *sim, const scenario *source, run_options options, problem *why);
void run_destroy(run *self); /* accepts NULL */

/* Puts everyone in place. `checked` is what the scenario's `check` gave, or NULL. */
bool run_start(run *self, const verdict *checked, problem *why);

/* Simulates one tick. False, having done nothing, once the run is over. */
bool run_step(run *self);

/* The result so far: each agent's present status and position, and what has already failed. */
const run_result *run_progress(const run *self);

/* One agent as the last tick left it. What it points to is good until the next. */
typedef struct {
    const nav_body_def *def;
    const nav_body *body;
    const nav_agent_state *state;
    bool is_solid;             /* to the other agents that are */
    const scenario_goal *goal; /* the last of its list that it has begun; or NULL */
    const nav_body *quarry;    /* or NULL */
    nav_path path;             /* the latest that a search gave it */
    nav_path waypoints;        /* the same, as it is walked */
    bool was_crowded_out;      /* a body has been in the way of a block that it placed */
} agent_view;

agent_view run_view_agent(const run *self, size_t index);

/* What libnav has just said of the agents. A `tag` is an agent's index. */
const nav_event *run_events(const run *self, uint32_t *count);

/* Of those that are there now, by whether searches know of them. */
typedef struct {
    size_t seen, unseen;
} obstacle_census;

obstacle_census run_count_obstacles(const run *self);

/* Judges the run as it stands, and closes its replay. If it fails, `result` is untouched. */
bool run_finish(run *self, run_result *result, problem *why);

/* run_step until the run is over, and then run_finish. */
bool run_to_end(run *self, run_result *result, problem *why);

/* Whether its events or scripts may change the simulator's world, which must then be loaded again
 * for another run. */
bool run_edits_world(const scenario *source);

#endif
