/* A movement model as a plain value. Wherever one is passed in, NULL stands for `full`. */
#ifndef SIM_SCENARIO_MODEL_H
#define SIM_SCENARIO_MODEL_H

#include "nav/nav.h"
#include "replay/base/memory.h"
#include "replay/base/text.h"

typedef enum { SCENARIO_MODEL_FULL, SCENARIO_MODEL_LEGACY } scenario_model_base;

typedef struct {
    char *block; /* a block's name, with no state */
    double multiplier;
} scenario_block_cost;

typedef struct {
    char *block; /* a block's name, with no state */
    char *as;    /* as a fill names it */
} scenario_block_belief;

/* It owns all that it points to. */
typedef struct {
    scenario_model_base base;
    char *name;        /* for display: "legacy", or a file's name less ".model.json" */
    char *description; /* may be NULL */
    nav_model rules;   /* the switches and limits; its lists are empty, and stand below */
    LIST(double) jump_heights;
    LIST(scenario_block_cost) costs;
    LIST(scenario_block_belief) beliefs;
    LIST(nav_cell) offsets;

    bool is_external; /* it stands for an outside pathfinder, and the rest is as `full` has it */
    char *command;    /* "exec:..." or "plugin:..."; NULL until supplied, and never written */
} scenario_model;

/* What these return is the caller's, for scenario_model_destroy. */
scenario_model *scenario_model_create(scenario_model_base base);
scenario_model *scenario_model_copy(const scenario_model *model); /* of NULL, NULL */

/* `name` is as on a command line: "full", "legacy", a file, "exec:COMMAND" or "plugin:FILE". */
scenario_model *scenario_model_load(const char *name, problem *why);

/* Opens no file, so the model may extend only `full` or `legacy`. `name` is for messages. */
scenario_model *scenario_model_parse(const char *name, const void *bytes, size_t size,
                                     problem *why);

void scenario_model_destroy(scenario_model *model);

const char *scenario_model_name(const scenario_model *model);

static inline bool scenario_model_is_external(const scenario_model *model)
{
    return model && model->is_external;
}

/* Whether they plan alike. Names and descriptions do not count. */
bool scenario_model_equal(const scenario_model *a, const scenario_model *b);

/* Appends a model file that stands alone. */
void scenario_model_write(const scenario_model *model, text *out);

/* The model as libnav takes it, in one allocation that the caller frees with free. It borrows from
 * `model`. NULL if the model names a block that does not exist, which none that was read does. */
nav_model *scenario_model_to_nav(const scenario_model *model, problem *why);

#endif
