/* What a failure needs of a model of Wayproof's own. Being data, that can be put right a key at a
 * time, which names its fault exactly. */
#include "sim/findings/needs/inquiry.h"
#include "sim/scenario/external.h"
#include "sim/scenario/model_changes.h"

#include <stdlib.h>
#include <string.h>

/* Puts right the thing of that name or number. False if it was right already. */
typedef bool mending(scenario_model *model, const char *name, size_t number);

static bool restore_key(scenario_model *model, const char *name, size_t number)
{
    return strcmp(name, "treat_as") != 0 && scenario_model_restore(model, number);
}

static bool forget_belief(scenario_model *model, const char *name, size_t number)
{
    (void)number;
    for (size_t i = 0; i < model->beliefs.count; i++) {
        scenario_block_belief *belief = &model->beliefs.items[i];
        if (strcmp(belief->block, name) != 0)
            continue;
        free(belief->block);
        free(belief->as);
        *belief = model->beliefs.items[--model->beliefs.count];
        return true;
    }
    return false;
}

static bool passes_once_mended(const inquiry *self, mending *mend, const char *name, size_t number)
{
    scenario_model *models[] = {scenario_model_copy(self->plainest.check.model),
                                scenario_model_copy(self->plainest.check.against)};
    bool passes = false;
    for (size_t i = 0; i < COUNT_OF(models); i++)
        passes |= models[i] && !models[i]->is_external && mend(models[i], name, number);
    if (passes) {
        scenario candidate = scenario_copy(&self->plainest);
        scenario_replace_models(&candidate, models[0], models[1]);
        verdict found;
        problem why;
        passes = experiment_judge(self->by, &candidate, &found, &why) && !found.kind;
        scenario_free(&candidate);
    }
    for (size_t i = 0; i < COUNT_OF(models); i++)
        scenario_model_destroy(models[i]);
    return passes;
}

static bool has_block(const scenario_fills *fills, const char *name)
{
    for (size_t i = 0; i < fills->count; i++)
        if (strstr(fills->items[i].block, name))
            return true;
    return false;
}

/* Each block that it takes for another is a fault of its own. */
static void inquire_beliefs(inquiry *self, const scenario_model *model)
{
    for (size_t i = 0; model && i < model->beliefs.count; i++) {
        scenario_block_belief belief = model->beliefs.items[i];
        if (!has_block(&self->plainest.world.fills, belief.block) ||
            !passes_once_mended(self, forget_belief, belief.block, i))
            continue;
        char *words = text_format("the model to take %s for %s", belief.block, belief.as);
        fault_add(&self->fault, NEED_MODEL, belief.block, words);
        free(words);
    }
}

void inquire_model(inquiry *self)
{
    finding_kind kind = self->found.kind;
    if (kind == FINDING_COST || (kind > FINDING_UNFOLLOWED && kind != FINDING_STRANDED))
        return; /* no model is an excuse for those */
    const char *name;
    for (size_t key = 0; (name = scenario_model_key(key)); key++) {
        if (!passes_once_mended(self, restore_key, name, key))
            continue;
        char *words = text_format("the model's \"%s\"", name);
        fault_add(&self->fault, NEED_MODEL, name, words);
        free(words);
    }
    const scenario_check *check = &self->plainest.check;
    inquire_beliefs(self, check->model);
    if (!scenario_model_equal(check->model, check->against))
        inquire_beliefs(self, check->against);
}
