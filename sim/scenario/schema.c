#include "sim/scenario/schema.h"

#include <stdlib.h>
#include <string.h>

any_list list_load(const void *list)
{
    any_list loaded;
    memcpy(&loaded, list, sizeof loaded);
    return loaded;
}

void *list_append(void *list, size_t item_size)
{
    any_list grown = list_load(list);
    grown.items = list_make_room(grown.items, grown.count++, &grown.capacity, item_size);
    memcpy(list, &grown, sizeof grown);
    return grown.items + (grown.count - 1) * item_size;
}

void record_start(const value_type *type, void *value, int kind)
{
    if (type->defaults)
        memcpy(value, type->defaults, type->size);
    else
        memset(value, 0, type->size);
    if (type->has_kinds)
        memcpy(value, &kind, sizeof kind);
    if (type->start)
        type->start(value, kind);
}

int record_kind(const value_type *type, const void *value)
{
    int kind = 0;
    if (type->has_kinds)
        memcpy(&kind, value, sizeof kind);
    return kind;
}

bool field_applies(const field *row, int kind)
{
    return !row->kinds || (row->kinds & KIND(kind));
}

static void copy_list(const value_type *item, void *copy, any_list original)
{
    memset(copy, 0, sizeof original);
    for (size_t i = 0; i < original.count; i++)
        value_copy(item, list_append(copy, item->size), original.items + i * item->size);
}

/* Gives `copy` its own of all that it shares with `original`. Two keys may name one member, so
 * what is no longer shared is left alone. */
static void unshare(const value_type *type, void *copy, const void *original)
{
    if (type->stored == STORED_RECORD) {
        for (const field *row = type->fields; row->key; row++)
            unshare(row->type, (char *)copy + row->offset, (const char *)original + row->offset);
        return;
    }
    if (type->stored == STORED_PLAIN || memcmp(copy, original, type->size) != 0)
        return;
    if (type->stored == STORED_LIST)
        copy_list(type->item, copy, list_load(original));
    else if (type->stored == STORED_STRING && *(char **)copy)
        *(char **)copy = copy_text(*(char **)copy);
    else if (type->stored == STORED_MODEL)
        *(scenario_model **)copy = scenario_model_copy(*(scenario_model **)copy);
}

void value_copy(const value_type *type, void *copy, const void *original)
{
    memcpy(copy, original, type->size);
    unshare(type, copy, original);
}

void value_release(const value_type *type, void *value)
{
    switch (type->stored) {
    case STORED_PLAIN:
        return;
    case STORED_STRING:
        free(*(char **)value);
        break;
    case STORED_MODEL:
        scenario_model_destroy(*(scenario_model **)value);
        break;
    case STORED_LIST: {
        any_list list = list_load(value);
        for (size_t i = 0; i < list.count; i++)
            value_release(type->item, list.items + i * type->item->size);
        free(list.items);
        break;
    }
    case STORED_RECORD:
        for (const field *row = type->fields; row->key; row++)
            value_release(row->type, (char *)value + row->offset);
        return;
    }
    memset(value, 0, type->size);
}

static bool strings_equal(const char *a, const char *b)
{
    return a && b ? strcmp(a, b) == 0 : a == b;
}

static bool models_equal(const scenario_model *a, const scenario_model *b)
{
    return a && b ? value_equal(&model_record_type, a, b) : a == b;
}

static bool lists_equal(const value_type *item, any_list a, any_list b)
{
    bool equal = a.count == b.count;
    for (size_t i = 0; equal && i < a.count; i++)
        equal = value_equal(item, a.items + i * item->size, b.items + i * item->size);
    return equal;
}

static bool records_equal(const value_type *type, const char *a, const char *b)
{
    bool equal = record_kind(type, a) == record_kind(type, b);
    for (const field *row = type->fields; equal && row->key; row++)
        equal = value_equal(row->type, a + row->offset, b + row->offset);
    return equal;
}

bool value_equal(const value_type *type, const void *a, const void *b)
{
    if (type->optional && !(*(const bool *)a && *(const bool *)b))
        return *(const bool *)a == *(const bool *)b;
    switch (type->stored) {
    case STORED_STRING:
        return strings_equal(*(char *const *)a, *(char *const *)b);
    case STORED_MODEL:
        return models_equal(*(scenario_model *const *)a, *(scenario_model *const *)b);
    case STORED_LIST:
        return lists_equal(type->item, list_load(a), list_load(b));
    case STORED_RECORD:
        return records_equal(type, a, b);
    case STORED_PLAIN:
        break;
    }
    if (type->optional)
        return ((const scenario_option *)a)->value == ((const scenario_option *)b)->value;
    return memcmp(a, b, type->size) == 0;
}
