/* What a command line says about a scenario: WORLD, P, --around, --model, --against, --set and
 * --physics. */
#ifndef SIM_SCENARIO_OVERRIDE_H
#define SIM_SCENARIO_OVERRIDE_H

#include "sim/scenario/scenario.h"

/* It borrows all that it points to, and changes nothing when zeroed. */
typedef struct {
    const char *model;           /* each agent's model and select_model, and the check's model */
    const char *against;         /* the check's `against` */
    const char *const *settings; /* "KEY=VALUE", as docs/scenarios.md has it; after `model` */
    size_t setting_count;
    const char *physics; /* of a block world; other worlds pay it no heed */
} scenario_overrides;

/* `path` is a scenario (.json or .jsonc), or a bare world file or folder, which gives a scenario
 * with nothing else in it. `around` is NULL, or "P,R" to crop it to R cells each way from P. */
bool scenario_open(const char *path, const char *around, scenario *self, problem *why);

/* `argument` is "x,y,z", "column,row" on a grid, or the name of one of the scenario's places. */
bool scenario_parse_position(const scenario *self, const char *argument, nav_vec3 *position,
                             problem *why);

/* False if a key is set twice, or the physics is unknown. The functions below check that too. */
bool scenario_overrides_agree(const scenario_overrides *overrides, problem *why);

/* A setting of the body also applies to the check's. On failure `self` is still whole. */
bool scenario_override(scenario *self, const scenario_overrides *overrides, problem *why);

/* Only what is not of the agents: the physics, `traffic`, the engine's limits, and the settings
 * that start with "profile.". */
bool scenario_override_world(scenario *self, const scenario_overrides *overrides, problem *why);

/* The agent for a command that plans trips of its own: the scenario's first, or else one with the
 * defaults, overridden and with no goals or inputs. The caller frees it, unless this fails. */
bool scenario_planning_agent(const scenario *self, const scenario_overrides *overrides,
                             scenario_agent *agent, problem *why);

#endif
