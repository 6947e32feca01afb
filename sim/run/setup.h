/* A world and one agent in it, for the commands that make trips of their own. */
#ifndef SIM_RUN_SETUP_H
#define SIM_RUN_SETUP_H

#include "sim/run/simulator.h"
#include "sim/scenario/override.h"

/* It owns all that it points to. */
typedef struct {
    scenario source;
    scenario_agent agent;
    nav_body_def body;
    simulator *sim;
    nav_graph *graph; /* the agent's */
} planning_setup;

/* Starts the outside programs that the command line names. Where the world leaves its physics or
 * its bodies' shape open, it gets what they declare. Call it after scenario_override_world. */
bool setup_meet_adapters(scenario *source, const scenario_overrides *overrides, problem *why);

/* scenario_override, and then setup_meet_adapters. */
bool setup_override(scenario *source, const scenario_overrides *overrides, problem *why);

/* `world` and `around` are as scenario_open takes them. Close it whether or not this succeeds. */
bool setup_open(planning_setup *self, const char *world, const char *around,
                scenario_overrides overrides, problem *why);

/* The same, but it leaves the simulator empty and makes no graph. */
bool setup_describe(planning_setup *self, const char *world, const char *around,
                    scenario_overrides overrides, problem *why);

/* The rest of setup_open, after that. */
bool setup_load(planning_setup *self, problem *why);

void setup_close(planning_setup *self);

/* The obstacles that are there from first to last: enabled, still, and named by no event. They are
 * the scenario's own, so release the list with free(items). */
scenario_obstacles standing_obstacles(const scenario *source);

/* A scenario for a trip, with the world, its limits and these obstacles, and as yet no agent. It
 * borrows the obstacles and the world's description, which may be large: copy it or release it. */
scenario setup_lend_scenario(const planning_setup *self, scenario_obstacles obstacles);
void setup_release_scenario(scenario *lent);

#endif
