#include "sim/scenario/model_changes.h"

#include "sim/scenario/schema.h"

static const field *rule_numbered(size_t number)
{
    const field *row = model_record_type.fields;
    for (; row->key; row++)
        if (row->offset >= offsetof(scenario_model, rules) && number-- == 0)
            break;
    return row;
}

const char *scenario_model_key(size_t number)
{
    return rule_numbered(number)->key;
}

bool scenario_model_restore(scenario_model *model, size_t number)
{
    const field *row = rule_numbered(number);
    scenario_model *full = scenario_model_create(SCENARIO_MODEL_FULL);
    void *value = (char *)model + row->offset, *usual = (char *)full + row->offset;
    bool differs = !value_equal(row->type, value, usual);
    if (differs) {
        value_release(row->type, value);
        value_copy(row->type, value, usual);
    }
    scenario_model_destroy(full);
    return differs;
}
