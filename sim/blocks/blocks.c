/* Look-ups in the generated table. */
#include "sim/blocks/blocks.h"

#include "replay/base/memory.h"
#include "sim/blocks/nature.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
    const char *name;
    uint16_t first_state, state_count, default_state;
    uint16_t first_property, property_count;
    uint16_t first_state_form;
    double slipperiness, shift;
} kind_row;

/* All that a body can tell of one state. */
typedef struct {
    uint16_t shape, trait_set;
    uint8_t level, facing, sturdy_sides;
} form_row;

typedef struct {
    uint32_t traits, prismarine_differs;
} traits_row;

typedef struct {
    const char *name;
    uint16_t first_value, value_count;
} property_row;

typedef struct {
    uint16_t first_box, box_count;
} shape_row;

typedef struct {
    const char *former, *present;
} former_name_row;

#include "sim/blocks/table.inc"

uint32_t block_kind_count(void)
{
    return COUNT_OF(kinds);
}

uint32_t block_state_count(void)
{
    const kind_row *last = &kinds[COUNT_OF(kinds) - 1];
    return (uint32_t)last->first_state + last->state_count;
}

uint32_t block_shape_count(void)
{
    return COUNT_OF(shapes);
}

block_kind_info block_kind_describe(block_kind kind)
{
    const kind_row *row = &kinds[kind];
    return (block_kind_info){row->name, row->first_state, row->state_count, row->default_state};
}

block_kind block_kind_of(block_state state)
{
    block_kind low = 0, high = COUNT_OF(kinds);
    while (high - low > 1) {
        block_kind middle = (low + high) / 2;
        if (kinds[middle].first_state <= state)
            low = middle;
        else
            high = middle;
    }
    return low;
}

const char *block_name(block_state state)
{
    return kinds[block_kind_of(state)].name;
}

static int compare_name_with_kind(const void *name, const void *kind)
{
    return strcmp(name, kinds[*(const uint16_t *)kind].name);
}

bool block_kind_find(const char *name, block_kind *kind)
{
    for (size_t i = 0; i < COUNT_OF(former_names); i++)
        if (strcmp(name, former_names[i].former) == 0)
            name = former_names[i].present;
    const uint16_t *found = bsearch(name, kinds_by_name, COUNT_OF(kinds_by_name),
                                    sizeof *kinds_by_name, compare_name_with_kind);
    if (found)
        *kind = *found;
    return found != NULL;
}

static const form_row *form_of(block_state state)
{
    const kind_row *row = &kinds[block_kind_of(state)];
    return &forms[state_forms[row->first_state_form + state - row->first_state]];
}

uint32_t block_shape(block_state state)
{
    return form_of(state)->shape;
}

const block_nature *block_nature_of(block_state state)
{
    return &natures[block_kind_of(state)];
}

const block_fit *block_fit_of(block_state state)
{
    block_kind kind = block_kind_of(state);
    return &fits[state_fits[first_state_fits[kind] + state - kinds[kind].first_state]];
}

uint32_t item_count(void)
{
    return COUNT_OF(items);
}

const item_nature *item_nature_of(item_kind kind)
{
    return &items[kind < COUNT_OF(items) ? kind : 0];
}

bool block_from_legacy(uint32_t id, uint32_t data, block_state *state)
{
    if (id >= COUNT_OF(legacy_states) || data >= COUNT_OF(legacy_states[0]))
        return false;
    *state = legacy_states[id][data];
    return *state != 0 || id == 0;
}

/* Within its kind, a state is a number with one digit for each property. */
typedef struct {
    const property_row *property; /* NULL if the kind lacks it */
    uint32_t place, value;
} digit;

static digit digit_of(block_state state, const char *name)
{
    const kind_row *row = &kinds[block_kind_of(state)];
    uint32_t place = 1;
    for (uint32_t i = row->property_count; i-- > 0;) {
        const property_row *property = &properties[row->first_property + i];
        if (strcmp(property->name, name) == 0)
            return (digit){property, place,
                           (state - row->first_state) / place % property->value_count};
        place *= property->value_count;
    }
    return (digit){0};
}

const char *block_property_name(block_state state, uint32_t index)
{
    const kind_row *row = &kinds[block_kind_of(state)];
    return index < row->property_count ? properties[row->first_property + index].name : NULL;
}

const char *block_property_choice(block_state state, const char *property, uint32_t index)
{
    const property_row *row = digit_of(state, property).property;
    return row && index < row->value_count ? values[row->first_value + index] : NULL;
}

const char *block_property(block_state state, const char *property)
{
    digit found = digit_of(state, property);
    return found.property ? values[found.property->first_value + found.value] : NULL;
}

bool block_set_property(block_state *state, const char *property, const char *value)
{
    digit found = digit_of(*state, property);
    for (uint32_t i = 0; found.property && i < found.property->value_count; i++) {
        if (strcmp(values[found.property->first_value + i], value) == 0) {
            *state = *state - found.value * found.place + i * found.place;
            return true;
        }
    }
    return false;
}

bool block_has(block_state state, const char *property, const char *value)
{
    const char *actual = block_property(state, property);
    return actual && strcmp(actual, value) == 0;
}

/* Writes "a=1,b=2" at `end`, and returns the new end. */
static char *write_properties(char *end, block_state state, bool with_defaults)
{
    const kind_row *row = &kinds[block_kind_of(state)];
    const char *separator = "";
    for (uint32_t i = 0; i < row->property_count; i++) {
        const char *name = properties[row->first_property + i].name;
        const char *value = block_property(state, name);
        if (with_defaults || !block_has(row->default_state, name, value)) {
            end = stpcpy(stpcpy(stpcpy(stpcpy(end, separator), name), "="), value);
            separator = ",";
        }
    }
    return end;
}

block_label block_format(block_state state)
{
    const kind_row *row = &kinds[block_kind_of(state)];
    block_label label = {0};
    char *end = stpcpy(label.text, row->name);
    if (state != row->default_state)
        stpcpy(write_properties(stpcpy(end, "["), state, false), "]");
    return label;
}

nav_block_def block_definition(block_state state, block_label *storage)
{
    const kind_row *row = &kinds[block_kind_of(state)];
    if (strcmp(row->name, "cave_air") == 0 || strcmp(row->name, "void_air") == 0)
        row = &kinds[0];
    *write_properties(storage->text, state, true) = '\0';
    const form_row *form = form_of(state);
    return (nav_block_def){.name = row->name,
                           .state = storage->text,
                           .boxes = &boxes[shapes[form->shape].first_box],
                           .box_count = shapes[form->shape].box_count,
                           .traits = trait_sets[form->trait_set].traits,
                           .slipperiness = row->slipperiness,
                           .level = form->level,
                           .facing = (nav_side)form->facing,
                           .sturdy_sides = form->sturdy_sides,
                           .shift = row->shift,
                           .prismarine_differs = trait_sets[form->trait_set].prismarine_differs};
}

nav_error block_add(nav_world *world, block_state state, nav_block_id *id)
{
    block_label storage;
    nav_block_def def = block_definition(state, &storage);
    return nav_world_add_block(world, &def, id);
}
