/* Lists, maps and records: the values that hold other values. */
#include "sim/scenario/schema.h"

#include <stdlib.h>
#include <string.h>

enum { LINE_WIDTH = 120 };

/* ---- Reading lists and maps ------------------------------------------------------------------ */

static bool check_count(reader *in, const cJSON *node, const value_type *type)
{
    int count = cJSON_GetArraySize(node);
    if (count < type->min)
        return REFUSE(in, node, "it has %d items, and needs at least %.0f", count, type->min);
    if (count > type->max)
        return REFUSE(in, node, "it has %d items, over the limit of %.0f", count, type->max);
    return true;
}

bool read_list(reader *in, const cJSON *node, const value_type *type, void *value)
{
    const value_type *item = type->item;
    value_release(type, value);
    if (type->takes_one && !cJSON_IsArray(node))
        return item->read(in, node, item, list_append(value, item->size));
    if (!cJSON_IsArray(node))
        return reader_expected(in, node, "a list");
    bool valid = check_count(in, node, type);
    size_t index = 0;
    for (const cJSON *member = node->child; valid && member; member = member->next) {
        size_t outer = reader_enter_item(in, index++);
        valid = item->read(in, member, item, list_append(value, item->size));
        reader_leave(in, outer);
    }
    return valid;
}

static const char *entry_name(const void *entry)
{
    return *(char *const *)entry;
}

static bool read_entry(reader *in, const cJSON *member, const value_type *item, void *entry)
{
    cJSON key = {.type = cJSON_String, .valuestring = member->string, .valueint = member->valueint};
    const value_type *name = item->fields[0].type;
    return name->read(in, &key, name, entry) && read_field(in, member, &item->fields[1], entry);
}

static char *entry_at(const value_type *item, const void *map, size_t index)
{
    return list_load(map).items + index * item->size;
}

/* An entry that is named again keeps its name and its place, and takes the new value. */
static void put_entry(const value_type *item, void *map, index_by_name **known, const char *entry)
{
    for (size_t i = shlenu(*known); i < list_load(map).count; i++)
        shput(*known, entry_name(entry_at(item, map, i)), i);
    if (shgeti(*known, entry_name(entry)) < 0) {
        value_copy(item, list_append(map, item->size), entry);
        return;
    }
    const field *row = &item->fields[1];
    char *value = entry_at(item, map, shget(*known, entry_name(entry))) + row->offset;
    value_release(row->type, value);
    value_copy(row->type, value, entry + row->offset);
}

bool read_map(reader *in, const cJSON *node, const value_type *type, void *value)
{
    if (!cJSON_IsObject(node))
        return reader_expected(in, node, "an object");
    any_list entries = {0};
    index_by_name *names = NULL, *known = NULL;
    bool valid = check_count(in, node, type);
    for (const cJSON *member = node->child; valid && member; member = member->next) {
        void *entry = list_append(&entries, type->item->size);
        valid = read_entry(in, member, type->item, entry) &&
                (shgeti(names, entry_name(entry)) < 0 ||
                 REFUSE(in, member, "\"%s\" is given twice", entry_name(entry)));
        if (valid) {
            shput(names, entry_name(entry), 0);
            put_entry(type->item, value, &known, entry);
        }
    }
    shfree(known);
    shfree(names);
    value_release(type, &entries);
    return valid;
}

/* ---- Reading records ------------------------------------------------------------------------- */

const field *field_find(const field *fields, const char *key)
{
    for (const field *row = fields; row->key; row++)
        if (strcmp(row->key, key) == 0)
            return row;
    return NULL;
}

static bool refuse_key(reader *in, const cJSON *member, const field *fields)
{
    known_words known = {0};
    for (const field *row = fields; row->key; row++)
        if (row->key[0] != '$' && field_find(fields, row->key) == row)
            *LIST_ADD(&known) = row->key;
    return reader_unknown(in, member, "key", member->string, known);
}

bool check_keys(reader *in, const cJSON *node, const field *fields)
{
    if (!cJSON_IsObject(node))
        return reader_expected(in, node, "an object");
    for (const cJSON *member = node->child; member; member = member->next)
        if (!field_find(fields, member->string))
            return refuse_key(in, member, fields);
    return true;
}

static bool suits_world(reader *in, const cJSON *member, const field *row)
{
    if (row->flags & FIELD_OFF_BLOCKS && in->scenario->world.kind == NAV_WORLD_BLOCKS)
        return REFUSE(in, member, "this key applies to grid and surface worlds only");
    if (!(row->flags & (FIELD_ON_BLOCKS | FIELD_ON_GRIDS)) || cJSON_IsFalse(member))
        return true;
    bool is_for_blocks = row->flags & FIELD_ON_BLOCKS;
    return in->scenario->world.kind == (is_for_blocks ? NAV_WORLD_BLOCKS : NAV_WORLD_GRID) ||
           REFUSE(in, member, "this key applies to %s worlds only",
                  is_for_blocks ? "block" : "grid");
}

bool read_field(reader *in, const cJSON *member, const field *row, void *record)
{
    if (!row->type->read)
        return true;
    size_t outer = reader_enter(in, member->string);
    bool valid = suits_world(in, member, row) &&
                 row->type->read(in, member, row->type, (char *)record + row->offset);
    reader_leave(in, outer);
    return valid;
}

bool read_fields(reader *in, const cJSON *node, const value_type *type, void *record)
{
    int kind = record_kind(type, record);
    for (const field *row = type->fields; row->key; row++) {
        if (!field_applies(row, kind))
            continue;
        const cJSON *member = json_member(node, row->key);
        if (!member && (row->flags & FIELD_REQUIRED))
            return REFUSE(in, node, "the key \"%s\" is missing", row->key);
        if (member && !read_field(in, member, row, record))
            return false;
    }
    return !type->finish || type->finish(in, node, record);
}

static const field *find_selector(reader *in, const cJSON *node, const field *fields)
{
    text choices = {0};
    const field *row = fields;
    for (; row->key; row++) {
        if (!(row->flags & FIELD_SELECTS))
            continue;
        if (json_member(node, row->key))
            break;
        text_printf(&choices, "%s%s", choices.size ? ", " : "", row->key);
    }
    if (!row->key)
        reader_complain(in, node, "it needs one of the keys %s", text_string(&choices));
    free(choices.bytes);
    return row->key ? row : NULL;
}

static bool select_kind(reader *in, const cJSON *node, const field *fields, int *kind)
{
    const field *selector = find_selector(in, node, fields);
    if (!selector)
        return false;
    while (!field_applies(selector, *kind))
        ++*kind;
    for (const cJSON *member = node->child; member; member = member->next) {
        const field *row = field_find(fields, member->string);
        while (row && !field_applies(row, *kind))
            row = field_find(row + 1, member->string);
        if (!row)
            return REFUSE(in, member, "the key \"%s\" does not go with \"%s\"", member->string,
                          selector->key);
    }
    return true;
}

bool read_record(reader *in, const cJSON *node, const value_type *type, void *value)
{
    int kind = 0;
    if (!check_keys(in, node, type->fields) ||
        (type->has_kinds && !select_kind(in, node, type->fields, &kind)))
        return false;
    value_release(type, value);
    record_start(type, value, kind);
    if (type->optional)
        *(bool *)value = true;
    return read_fields(in, node, type, value);
}

/* ---- Writing --------------------------------------------------------------------------------- */

typedef void members_writer(writer *out, const value_type *type, const void *value);

static bool line_is_too_long(const text *written)
{
    for (size_t width = 1; width <= written->size; width++) {
        if (written->bytes[written->size - width] == '\n')
            return false;
        if (width >= LINE_WIDTH)
            return true;
    }
    return false;
}

/* Tries one line first, and takes that back if it does not fit. */
static void write_container(writer *out, const char *key, const value_type *type, const void *value,
                            void (*begin)(json_writer *, const char *, json_layout),
                            members_writer *write_members)
{
    json_mark start = json_mark_here(&out->json);
    begin(&out->json, key, type->spread ? JSON_LINES : JSON_INLINE);
    write_members(out, type, value);
    if (!type->spread && !start.level.is_inline && line_is_too_long(&out->json.out)) {
        json_rewind(&out->json, start);
        begin(&out->json, key, JSON_LINES);
        write_members(out, type, value);
    }
    json_end(&out->json);
}

static void write_items(writer *out, const value_type *type, const void *value)
{
    any_list list = list_load(value);
    for (size_t i = 0; i < list.count; i++)
        type->item->write(out, NULL, type->item, list.items + i * type->item->size);
}

void write_list(writer *out, const char *key, const value_type *type, const void *value)
{
    any_list list = list_load(value);
    if (type->takes_one && list.count == 1)
        type->item->write(out, key, type->item, list.items);
    else
        write_container(out, key, type, value, json_begin_array, write_items);
}

static void write_entries(writer *out, const value_type *type, const void *value)
{
    any_list list = list_load(value);
    const field *row = &type->item->fields[1];
    for (size_t i = 0; i < list.count; i++) {
        const char *entry = list.items + i * type->item->size;
        row->type->write(out, entry_name(entry), row->type, entry + row->offset);
    }
}

void write_map(writer *out, const char *key, const value_type *type, const void *value)
{
    write_container(out, key, type, value, json_begin_object, write_entries);
}

static void write_fields(writer *out, const value_type *type, const void *value)
{
    int kind = record_kind(type, value);
    char *usual = allocate(1, type->size);
    record_start(type, usual, kind);
    for (const field *row = type->fields; row->key; row++) {
        const void *member = (const char *)value + row->offset;
        if (row->type->write && field_applies(row, kind) &&
            ((row->flags & (FIELD_REQUIRED | FIELD_SHOWN)) ||
             !value_equal(row->type, member, usual + row->offset)))
            row->type->write(out, row->key, row->type, member);
    }
    value_release(type, usual);
    free(usual);
}

void write_record(writer *out, const char *key, const value_type *type, const void *value)
{
    write_container(out, key, type, value, json_begin_object, write_fields);
}
