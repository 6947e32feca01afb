/* The keys in which a model differs from `full`, one at a time. */
#ifndef SIM_SCENARIO_MODEL_CHANGES_H
#define SIM_SCENARIO_MODEL_CHANGES_H

#include "sim/scenario/model.h"

/* The keys that bear on planning are numbered from 0. NULL past the last. */
const char *scenario_model_key(size_t number);

/* Gives that key the value that `full` has. False if it had that already. */
bool scenario_model_restore(scenario_model *model, size_t number);

#endif
