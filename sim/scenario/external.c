#include "sim/scenario/external.h"

#include <math.h>
#include <string.h>

/* An engine works in floats and keeps a skin round its bodies, so none lands right on a point. */
#define ENGINE_TOLERANCE 0.05

static bool has_outside_body;

void external_note_body(void)
{
    has_outside_body = true;
}

double external_body_tolerance(double radius)
{
    return has_outside_body ? fmax(fmin(ENGINE_TOLERANCE, radius / 2), radius / 8) : 0;
}

bool external_is_named(const char *name)
{
    static const char *const schemes[] = {"exec:", "socket:", "plugin:", "navmesh:"};
    for (size_t i = 0; i < COUNT_OF(schemes); i++)
        if (strncmp(name, schemes[i], strlen(schemes[i])) == 0)
            return true;
    return false;
}

static void list_if_external(model_list *models, scenario_model *model)
{
    if (scenario_model_is_external(model))
        *LIST_ADD(models) = model; // NOLINT(bugprone-sizeof-expression)
}

model_list scenario_external_models(const scenario *source)
{
    model_list models = {0};
    if (source->check.given) {
        list_if_external(&models, source->check.model);
        list_if_external(&models, source->check.against);
    }
    for (size_t i = 0; i < source->agents.count; i++) {
        list_if_external(&models, source->agents.items[i].model);
        list_if_external(&models, source->agents.items[i].select_model);
    }
    return models;
}

static void supply(scenario_model **slot, const scenario_model *with)
{
    if (!with || with == *slot || !scenario_model_is_external(*slot) || (*slot)->command)
        return;
    scenario_model_destroy(*slot);
    *slot = scenario_model_copy(with);
}

void scenario_supply_external(scenario *self, const scenario_model *model,
                              const scenario_model *against)
{
    bool only_against = self->check.given && !scenario_model_is_external(self->check.model);
    supply(&self->check.model, model);
    supply(&self->check.against, against || !scenario_model_is_external(model) ? against : model);
    for (size_t i = 0; i < self->agents.count; i++) {
        scenario_agent *agent = &self->agents.items[i];
        supply(&agent->model, only_against || agent->select_model ? against : model);
        supply(&agent->model, model);
        supply(&agent->select_model, model);
    }
}

static void replace(scenario_model **slot, const scenario_model *with)
{
    scenario_model *copy = scenario_model_copy(with);
    scenario_model_destroy(*slot);
    *slot = copy;
}

void scenario_replace_models(scenario *self, const scenario_model *model,
                             const scenario_model *against)
{
    for (size_t i = 0; i < self->agents.count; i++) {
        scenario_agent *agent = &self->agents.items[i];
        replace(&agent->model, agent->select_model ? against : model);
        if (agent->select_model)
            replace(&agent->select_model, model);
    }
    replace(&self->check.model, model);
    replace(&self->check.against, against);
}
