/* The models that stand for outside pathfinders. A file can only say "external": what is run for
 * that comes from the command line alone. */
#ifndef SIM_SCENARIO_EXTERNAL_H
#define SIM_SCENARIO_EXTERNAL_H

#include "sim/scenario/scenario.h"

typedef LIST(scenario_model *) model_list;

/* Whether a model's name is that of an outside program, such as "exec:COMMAND". */
bool external_is_named(const char *name);

/* Those that the scenario would be written with, in a fixed order. They stay the scenario's; the
 * caller frees `items`. */
model_list scenario_external_models(const scenario *source);

/* Fills each "external" that names no pathfinder yet. `against` is for the check's `against`, and
 * for the agents of a check that has nothing else external; `model` is for the rest, and stands in
 * for `against` if it is external itself. Either may be NULL, for none. */
void scenario_supply_external(scenario *self, const scenario_model *model,
                              const scenario_model *against);

/* Puts copies of these in the place of the check's two models, and `model` in each agent's. */
void scenario_replace_models(scenario *self, const scenario_model *model,
                             const scenario_model *against);

/* Notes that an outside program steps the bodies of this process from now on. */
void external_note_body(void);

/* The nav_body_def.tolerance of bodies on surfaces: 0 unless that is so. */
double external_body_tolerance(double radius);

#endif
