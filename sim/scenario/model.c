#include "sim/scenario/model.h"

#include "sim/blocks/blocks.h"
#include "sim/scenario/schema.h"

#include <stdlib.h>
#include <string.h>

scenario_model *scenario_model_create(scenario_model_base base)
{
    scenario_model *model = allocate(1, sizeof *model);
    record_start(&model_record_type, model, (int)base);
    return model;
}

scenario_model *scenario_model_copy(const scenario_model *model)
{
    if (!model)
        return NULL;
    scenario_model *copy = allocate(1, sizeof *copy);
    value_copy(&model_record_type, copy, model);
    copy->command = model->command ? copy_text(model->command) : NULL;
    return copy;
}

void scenario_model_destroy(scenario_model *model)
{
    if (!model)
        return;
    value_release(&model_record_type, model);
    free(model->command);
    free(model);
}

scenario_model *scenario_model_load(const char *name, problem *why)
{
    return read_model_argument("model", name, why);
}

scenario_model *scenario_model_parse(const char *name, const void *bytes, size_t size, problem *why)
{
    source parsed;
    if (!source_parse(&parsed, name, bytes, size, why))
        return NULL;
    scenario_model *model = read_model_source(&parsed, why);
    source_free(&parsed);
    return model;
}

const char *scenario_model_name(const scenario_model *model)
{
    return model ? model->name : model_base_names[SCENARIO_MODEL_FULL];
}

bool scenario_model_equal(const scenario_model *a, const scenario_model *b)
{
    if (scenario_model_is_external(a) || scenario_model_is_external(b))
        return scenario_model_is_external(a) && scenario_model_is_external(b) &&
               strcmp(a->command ? a->command : "", b->command ? b->command : "") == 0;
    scenario_model *full = scenario_model_create(SCENARIO_MODEL_FULL);
    scenario_model left = *(a ? a : full);
    const scenario_model *right = b ? b : full;
    left.name = right->name;
    left.description = right->description;
    bool equal = value_equal(&model_record_type, &left, right);
    scenario_model_destroy(full);
    return equal;
}

void scenario_model_write(const scenario_model *model, text *out)
{
    scenario_model *full = scenario_model_create(SCENARIO_MODEL_FULL);
    writer output = {0};
    write_record(&output, NULL, &model_record_type, model ? model : full);
    text_add(out, output.json.out.bytes);
    free(output.json.out.bytes);
    scenario_model_destroy(full);
}

nav_model *scenario_model_to_nav(const scenario_model *model, problem *why)
{
    if (!model) {
        nav_model full = nav_model_full();
        return copy_bytes(&full, sizeof full);
    }
    size_t cost_count = model->costs.count;
    size_t belief_count = model->beliefs.count;
    nav_model *made =
        allocate(1, sizeof *made + cost_count * sizeof(nav_block_cost) +
                        belief_count * (sizeof(nav_block_belief) + sizeof(block_label)));
    nav_block_cost *costs = (nav_block_cost *)(made + 1);
    nav_block_belief *beliefs = (nav_block_belief *)(costs + cost_count);
    block_label *labels = (block_label *)(beliefs + belief_count);

    for (size_t i = 0; i < cost_count; i++)
        costs[i] = (nav_block_cost){model->costs.items[i].block, model->costs.items[i].multiplier};
    for (size_t i = 0; i < belief_count; i++) {
        block_state state;
        if (!block_parse(model->beliefs.items[i].as, &state, why)) {
            problem_prefix(why, "model %s", model->name);
            free(made);
            return NULL;
        }
        beliefs[i].name = model->beliefs.items[i].block;
        beliefs[i].as = block_definition(state, &labels[i]);
    }
    *made = model->rules;
    made->jump_heights = model->jump_heights.items;
    made->jump_height_count = (uint32_t)model->jump_heights.count;
    made->costs = costs;
    made->cost_count = (uint32_t)cost_count;
    made->beliefs = beliefs;
    made->belief_count = (uint32_t)belief_count;
    made->offsets = model->offsets.items;
    made->offset_count = (uint32_t)model->offsets.count;
    return made;
}
