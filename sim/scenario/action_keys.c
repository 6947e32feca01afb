/* What an agent carries, the actions that its inputs take, and the refusals that are expected. */
#include "sim/blocks/items.h"
#include "sim/blocks/rules.h"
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

/* ---- The refusals that are expected ---------------------------------------------------------- */

static const char *reason_name(int value)
{
    return value + 1 < REFUSAL_COUNT ? refusal_name((refusal)(value + 1)) : NULL;
}

static const value_type reason_type = {.name_of = reason_name};

static bool add_reason(reader *in, const cJSON *node, scenario_refusals *expected)
{
    int choice = 0;
    if (!read_choice(in, node, &reason_type, &choice))
        return false;
    expected->reasons |= KIND(choice + 1);
    return true;
}

static bool read_refusals(reader *in, const cJSON *node, const value_type *type UNUSED, void *value)
{
    *(scenario_refusals *)value = (scenario_refusals){.given = true};
    if (!cJSON_IsArray(node))
        return add_reason(in, node, value);
    for (const cJSON *item = node->child; item; item = item->next)
        if (!add_reason(in, item, value))
            return false;
    return true;
}

static void write_refusals(writer *out, const char *key, const value_type *type UNUSED,
                           const void *value)
{
    json_begin_array(&out->json, key, JSON_INLINE);
    for (refusal reason = 0; reason < REFUSAL_COUNT; reason++)
        if (((const scenario_refusals *)value)->reasons & KIND(reason))
            json_write_string(&out->json, NULL, refusal_name(reason));
    json_end(&out->json);
}

static const field refusal_fields[] = {
    KEY("reasons", scenario_refusals, reasons, WHOLE(0, UINT32_MAX)), END};

const value_type refusals_type = {HOLDS(scenario_refusals, refusal_fields), .read = read_refusals,
                                  .write = write_refusals, .optional = true,
                                  FORMS(&reason_type, LIST_OF(&reason_type, 0, 0))};
