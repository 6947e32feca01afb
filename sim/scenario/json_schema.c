#include "sim/scenario/json_schema.h"

#include "sim/scenario/schema.h"

#include <stdlib.h>
#include <string.h>

/* Types that many keys have are described once. */
static const struct definition {
    const char *name;
    const value_type *type;
} definitions[] = {{"position", &position_type}, {"cell", &cell_type},   {"vector", &vector_type},
                   {"box", &box_type},           {"fills", &fills_type}, {"script", &script_type},
                   {"model", &model_type}};

static void describe_in_full(json_writer *json, const value_type *type);

static void describe(json_writer *json, const value_type *type)
{
    for (size_t i = 0; i < COUNT_OF(definitions); i++) {
        if (definitions[i].type == type) {
            char *reference = text_format("#/definitions/%s", definitions[i].name);
            json_write_string(json, "$ref", reference);
            free(reference);
            return;
        }
    }
    describe_in_full(json, type);
}

static void describe_as(json_writer *json, const char *key, const value_type *type)
{
    json_begin_object(json, key, JSON_LINES);
    describe(json, type);
    json_end(json);
}

static void describe_size(json_writer *json, const value_type *type, const char *name,
                          const char *least, const char *most)
{
    json_write_string(json, "type", name);
    if (type->min > 0)
        json_write_number(json, least, type->min);
    if (type->max > 0)
        json_write_number(json, most, type->max);
}

static void describe_list(json_writer *json, const value_type *type)
{
    if (type->takes_one) {
        json_begin_array(json, "anyOf", JSON_LINES);
        describe_as(json, NULL, type->item);
        json_begin_object(json, NULL, JSON_LINES);
    }
    describe_size(json, type, "array", "minItems", "maxItems");
    describe_as(json, "items", type->item);
    if (type->takes_one) {
        json_end(json);
        json_end(json);
    }
}

/* Only a single word or number is shown, and no 0 that stands for "none" and could not be given. */
static void describe_default(json_writer *json, const field *row, const char *usual)
{
    const value_type *type = row->type;
    const void *value = usual + row->offset;
    bool has_zero = type->min <= 0 && !type->above_min;
    bool is_mask = type->max == UINT32_MAX;
    bool shown =
        type->write == write_choice || type == &bool_type ||
        (type->write == write_number && (has_zero || *(const double *)value != 0)) ||
        (type->write == write_whole && !is_mask && (has_zero || *(const int32_t *)value != 0));
    if (!shown || (row->flags & FIELD_REQUIRED))
        return;
    writer out = {.json = *json};
    type->write(&out, "default", type, value);
    *json = out.json;
}

enum { ANY_KIND = -1 };

static bool is_of_kind(const field *row, int kind)
{
    return kind == ANY_KIND || field_applies(row, kind);
}

static void describe_object(json_writer *json, const value_type *type, int kind)
{
    char *usual = allocate(1, type->size);
    record_start(type, usual, kind == ANY_KIND ? 0 : kind);
    json_write_string(json, "type", "object");
    json_begin_object(json, "properties", JSON_LINES);
    for (const field *row = type->fields; row->key; row++) {
        if (!is_of_kind(row, kind))
            continue;
        json_begin_object(json, row->key, JSON_LINES);
        describe(json, row->type);
        if (type != &model_record_type) /* its defaults are those of the model that it extends */
            describe_default(json, row, usual);
        json_end(json);
    }
    json_end(json);
    json_write_bool(json, "additionalProperties", false);
    json_begin_array(json, "required", JSON_INLINE);
    for (const field *row = type->fields; row->key && type != &scenario_type; row++)
        if (is_of_kind(row, kind) && (row->flags & FIELD_REQUIRED))
            json_write_string(json, NULL, row->key);
    json_end(json);
    value_release(type, usual);
    free(usual);
}

static void describe_record(json_writer *json, const value_type *type)
{
    unsigned kinds = 0;
    for (const field *row = type->fields; row->key; row++)
        kinds |= row->flags & FIELD_SELECTS ? row->kinds : 0;
    if (!kinds) {
        describe_object(json, type, ANY_KIND);
        return;
    }
    json_begin_array(json, "anyOf", JSON_LINES);
    for (int kind = 0; kinds >> kind; kind++) {
        json_begin_object(json, NULL, JSON_LINES);
        describe_object(json, type, kind);
        json_end(json);
    }
    json_end(json);
}

static void describe_words(json_writer *json, const value_type *type)
{
    json_begin_array(json, "enum", JSON_INLINE);
    for (int i = 0; choice_name(type, i); i++)
        json_write_string(json, NULL, choice_name(type, i));
    json_end(json);
}

static void describe_in_full(json_writer *json, const value_type *type)
{
    if (type->forms && !type->forms[1]) {
        describe(json, type->forms[0]);
    } else if (type->forms) {
        json_begin_array(json, "anyOf", JSON_LINES);
        for (const value_type *const *form = type->forms; *form; form++)
            describe_as(json, NULL, *form);
        json_end(json);
    } else if (type->stored == STORED_RECORD) {
        describe_record(json, type);
    } else if (type->read == read_map) {
        describe_size(json, type, "object", "minProperties", "maxProperties");
        describe_as(json, "propertyNames", type->item->fields[0].type);
        describe_as(json, "additionalProperties", type->item->fields[1].type);
    } else if (type->stored == STORED_LIST) {
        describe_list(json, type);
    } else if (type->stored == STORED_STRING) {
        describe_size(json, type, "string", "minLength", "maxLength");
    } else if (type == &bool_type) {
        json_write_string(json, "type", "boolean");
    } else if (type->names || type->name_of) {
        describe_words(json, type);
    } else if (type->max > 0) {
        json_write_string(json, "type", type->whole ? "integer" : "number");
        json_write_number(json, type->above_min ? "exclusiveMinimum" : "minimum", type->min);
        json_write_number(json, "maximum", type->max);
    }
}

static text schema_of(const char *title, const value_type *root)
{
    json_writer json = {0};
    json_begin_object(&json, NULL, JSON_LINES);
    json_write_string(&json, "$schema", "http://json-schema.org/draft-07/schema#");
    json_write_string(&json, "title", title);
    json_write_bool(&json, "allowComments", true);
    json_write_bool(&json, "allowTrailingCommas", true);
    describe_in_full(&json, root);
    if (root == &scenario_type)
        json_write_raw(&json, "anyOf",
                       "[{\"required\": [\"world\"]}, {\"required\": [\"extends\"]}]");
    json_begin_object(&json, "definitions", JSON_LINES);
    for (size_t i = 0; i < COUNT_OF(definitions); i++) {
        if (root != &scenario_type && definitions[i].type != &model_type)
            continue;
        json_begin_object(&json, definitions[i].name, JSON_LINES);
        describe_in_full(&json, definitions[i].type);
        json_end(&json);
    }
    json_end(&json);
    json_end(&json);
    return json.out;
}

text json_schema_of_scenarios(void)
{
    return schema_of("Wayproof scenario", &scenario_type);
}

text json_schema_of_models(void)
{
    return schema_of("Wayproof movement model", &model_record_type);
}
