/* What an agent carries, and the actions that its inputs take. */
#include "sim/blocks/items.h"
#include "sim/scenario/schema.h"

#include <string.h>

/* ---- Inventories ----------------------------------------------------------------------------- */

typedef struct {
    char *name;
    uint32_t count;
} named_item;

/* Names are kept in one spelling, so that the map finds an item that is given twice. */
static bool read_item_name(reader *in, const cJSON *node, const value_type *type UNUSED,
                           void *value)
{
    item_kind kind;
    if (!item_parse(node->valuestring, &kind, in->why))
        return reader_blame(in, node);
    *(char **)value = copy_text(item_name(kind));
    return true;
}

static bool read_inventory(reader *in, const cJSON *node, const value_type *type, void *value)
{
    const value_type *counts_type = type->forms[0];
    LIST(named_item) counts = {0};
    bool valid = read_map(in, node, counts_type, &counts);
    nav_item *next = memset(value, 0, type->size);
    for (size_t i = 0; valid && i < counts.count; i++)
        if (counts.items[i].count > 0 && item_parse(counts.items[i].name, &next->kind, in->why))
            next++->count = (uint16_t)counts.items[i].count;
    value_release(counts_type, &counts);
    return valid;
}

static void write_inventory(writer *out, const char *key, const value_type *type UNUSED,
                            const void *value)
{
    const nav_item *items = value;
    json_begin_object(&out->json, key, JSON_INLINE);
    for (size_t i = 0; i < NAV_ITEM_LIMIT && items[i].count > 0; i++)
        json_write_integer(&out->json, item_name(items[i].kind), items[i].count);
    json_end(&out->json);
}

const value_type inventory_type = {.size = NAV_ITEM_LIMIT * sizeof(nav_item),
                                   .read = read_inventory,
                                   .write = write_inventory,
                                   FORMS(MAP_OF(named_item, TYPE(AS_STRING, .read = read_item_name),
                                                count, WHOLE(0, UINT16_MAX), NAV_ITEM_LIMIT))};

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
