/* What an agent carries, and the actions that its inputs take. */
#include "sim/blocks/blocks.h"
#include "sim/scenario/schema.h"

#include <string.h>

/* ---- Actions --------------------------------------------------------------------------------- */

static bool read_target(reader *in, const cJSON *node, const value_type *type UNUSED, void *value)
{
    scenario_action *action = value;
    action->given = true;
    return cell_type.read(in, node, &cell_type, &action->at);
}

static void write_target(writer *out, const char *key, const value_type *type UNUSED,
                         const void *value)
{
    cell_type.write(out, key, &cell_type, &((const scenario_action *)value)->at);
}

static const field target_fields[] = {KEY("at", scenario_action, at, &cell_type), END};

const value_type target_type = {HOLDS(scenario_action, target_fields), .read = read_target,
                                .write = write_target, .optional = true, FORMS(&cell_type)};

static bool read_placed_block(reader *in, const cJSON *node, const value_type *type, void *value)
{
    block_state state;
    if (!read_string(in, node, type, value))
        return false;
    if (!block_parse(node->valuestring, &state, in->why))
        return reader_blame(in, node);
    block_label spelling;
    return strcmp(block_definition(state, &spelling).name, "air") != 0 ||
           REFUSE(in, node, "air cannot be placed; \"dig\" takes a block away");
}

static const field placement_fields[] = {
    NEED("at", scenario_action, at, &cell_type),
    KEY("block", scenario_action, block, TYPE(AS_STRING, .read = read_placed_block)),
    END,
};

const value_type placement_type = {AS_RECORD(scenario_action, placement_fields), .optional = true};
