/* A declaration of bodies, read from JSON and written back. */
#include "sim/blocks/items.h"
#include "sim/outside/bodies.h"
#include "sim/outside/protocol.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { FAMILY_LIMIT = 256, RANGE_LIMIT = 4096 };

/* ---- Reading --------------------------------------------------------------------------------- */

static bool is_any(const cJSON *value)
{
    return cJSON_IsString(value) && strcmp(value->valuestring, "any") == 0;
}

static void allow_any(body_family *family, uint32_t key)
{
    *LIST_ADD(&family->ranges) = (body_range){key, 0, INFINITY};
}

/* The first of a list, or a lone value; and the one after it. */
static const cJSON *first_of(const cJSON *values)
{
    return cJSON_IsArray(values) ? values->child : values;
}

static const cJSON *next_of(const cJSON *values, const cJSON *value)
{
    return cJSON_IsArray(values) ? value->next : NULL;
}

static bool read_range(const cJSON *value, body_range *range, problem *why)
{
    for (const cJSON *end = value->child; end; end = end->next) {
        bool is_min = strcmp(end->string, "min") == 0;
        if (!is_min && strcmp(end->string, "max") != 0)
            return FAIL(why, "a range has \"min\" and \"max\", and no \"%.40s\"", end->string);
        if (cJSON_IsNumber(end))
            *(is_min ? &range->min : &range->max) = end->valuedouble;
        else if (!cJSON_IsNull(end))
            return FAIL(why, "\"%s\" must be a number, not %s", end->string, json_type_name(end));
    }
    return range->min <= range->max ||
           FAIL(why, "the range from %g to %g is empty", range->min, range->max);
}

static bool is_possible(body_range range, body_facts facts, problem *why)
{
    if (range.min < 0 || range.min > facts.most || (facts.form == VALUE_SIZE && range.max < 0.001))
        return FAIL(why, "no body has %g; it goes from %g to %g", range.min,
                    facts.form == VALUE_SIZE ? 0.001 : 0, facts.most);
    return facts.form != VALUE_WHOLE ||
           (range.min == floor(range.min) && range.max == floor(range.max)) ||
           FAIL(why, "it takes whole numbers");
}

/* Where a number is wanted, true is any, and false leaves the usual one. */
static bool read_value(const cJSON *value, uint32_t key, body_family *family, problem *why)
{
    body_facts facts = body_key_facts(key);
    body_range range = {key, 0, INFINITY};
    if (facts.form == VALUE_FLAG && !is_any(value)) {
        if (!cJSON_IsBool(value))
            return FAIL(why, "it must be true, false, [false, true] or \"any\", not %s",
                        json_type_name(value));
        range.min = range.max = cJSON_IsTrue(value);
    } else if (cJSON_IsFalse(value)) {
        return true;
    } else if (cJSON_IsNumber(value)) {
        range.min = range.max = value->valuedouble;
    } else if (cJSON_IsObject(value)) {
        if (!read_range(value, &range, why))
            return false;
    } else if (!is_any(value) && !cJSON_IsTrue(value)) {
        return FAIL(why,
                    "it must be a number, {\"min\": A, \"max\": B}, a list of those or \"any\", "
                    "not %s",
                    json_type_name(value));
    }
    *LIST_ADD(&family->ranges) = range;
    return is_possible(range, facts, why);
}

static bool read_values(const cJSON *values, uint32_t key, body_family *family, problem *why)
{
    if (cJSON_IsNull(values))
        return true;
    if (!first_of(values))
        return FAIL(why, "the list is empty, so no body would do");
    for (const cJSON *value = first_of(values); value; value = next_of(values, value))
        if (!read_value(value, key, family, why))
            return false;
    return true;
}

static bool find_key(const char *name, uint32_t first, uint32_t end, uint32_t *key, problem *why)
{
    for (*key = first; *key < end; ++*key)
        if (strcmp(name, body_key_facts(*key).name) == 0)
            return true;
    text known = {0};
    for (uint32_t each = first; each < end; each++)
        text_printf(&known, each > first ? ", %s" : "%s", body_key_facts(each).name);
    problem_set(why, "\"%.40s\" is not one of %s%s", name, known.bytes,
                first == 0 ? ", effects, inventory, world" : "");
    free(known.bytes);
    return false;
}

static bool find_member(const char *name, bool is_item, uint32_t *key, problem *why)
{
    if (!is_item)
        return find_key(name, BODY_FIRST_EFFECT, BODY_ANY_ITEM, key, why);
    item_kind item = 0;
    bool found = item_parse(name, &item, why);
    *key = BODY_FIRST_ITEM + (uint32_t)item;
    return found;
}

/* One entry of `effects` or `inventory`: all, none, a name, or names with their values. */
static bool read_members(const cJSON *value, bool are_items, body_family *family, problem *why)
{
    uint32_t key;
    if (is_any(value) || cJSON_IsTrue(value)) {
        for (key = are_items ? BODY_ANY_ITEM : BODY_FIRST_EFFECT;
             key < (are_items ? BODY_FIRST_ITEM : BODY_ANY_ITEM); key++)
            allow_any(family, key);
    } else if (cJSON_IsString(value)) {
        if (!find_member(value->valuestring, are_items, &key, why))
            return false;
        allow_any(family, key);
    } else if (cJSON_IsObject(value)) {
        for (const cJSON *member = value->child; member; member = member->next)
            if (!find_member(member->string, are_items, &key, why) ||
                !read_values(member, key, family, why))
                return FAIL_WITHIN(why, "in \"%.40s\"", member->string);
    } else if (!cJSON_IsFalse(value) && !cJSON_IsNull(value)) {
        return FAIL(why, "it must be an object by name, a list of names or \"any\", not %s",
                    json_type_name(value));
    }
    return true;
}

static bool read_worlds(const cJSON *values, body_family *family, problem *why)
{
    uint32_t worlds = 0;
    for (const cJSON *value = first_of(values); value; value = next_of(values, value)) {
        int kind = index_among(cJSON_GetStringValue(value), world_names);
        if (kind < 0 && !cJSON_IsNull(value))
            return FAIL(why, "it must be \"blocks\", \"grid\", \"surfaces\" or a list of those");
        worlds |= kind < 0 ? 0 : 1U << kind;
    }
    family->worlds = worlds ? worlds : ALL_WORLDS;
    return true;
}

static bool read_key(const cJSON *member, body_family *family, problem *why)
{
    const char *name = member->string;
    bool are_items = strcmp(name, "inventory") == 0, valid = true;
    uint32_t key;
    if (are_items || strcmp(name, "effects") == 0) {
        for (const cJSON *each = first_of(member); valid && each; each = next_of(member, each))
            valid = read_members(each, are_items, family, why);
    } else if (strcmp(name, "world") == 0) {
        valid = read_worlds(member, family, why);
    } else if (find_key(name, 0, BODY_FIRST_EFFECT, &key, why)) {
        valid = read_values(member, key, family, why);
    } else {
        return false;
    }
    return valid || FAIL_WITHIN(why, "in \"%s\"", name);
}

static bool read_family(const cJSON *value, body_family *family, problem *why)
{
    family->worlds = ALL_WORLDS;
    if (is_any(value) || cJSON_IsTrue(value)) {
        for (uint32_t key = 0; key < BODY_FIRST_ITEM; key++)
            if (!body_key_must_be_named(key))
                allow_any(family, key);
        return true;
    }
    if (!cJSON_IsObject(value))
        return FAIL(why, "a body must be an object, as in {\"radius\": 0.3}, or \"any\", not %s",
                    json_type_name(value));
    for (const cJSON *member = value->child; member; member = member->next)
        if (!read_key(member, family, why))
            return false;
    return family->ranges.count <= RANGE_LIMIT ||
           FAIL(why, "a body has more than %d values", RANGE_LIMIT);
}

bool bodies_read(const cJSON *declared, body_families *into, problem *why)
{
    bodies_free(into);
    if (!declared)
        return true;
    if (!first_of(declared))
        return FAIL(why, "\"bodies\" is empty; {} is the usual body");
    if (cJSON_IsArray(declared) && cJSON_GetArraySize(declared) > FAMILY_LIMIT)
        return FAIL(why, "\"bodies\" lists more than %d", FAMILY_LIMIT);
    for (const cJSON *each = first_of(declared); each; each = next_of(declared, each))
        if (!read_family(each, LIST_ADD(into), why))
            return FAIL_WITHIN(why, "in \"bodies\"");
    return true;
}

void bodies_free(body_families *self)
{
    for (size_t i = 0; i < self->count; i++)
        free(self->items[i].ranges.items);
    free(self->items);
    *self = (body_families){0};
}

/* ---- Writing --------------------------------------------------------------------------------- */

static size_t count_ranges(const body_family *family, uint32_t key, size_t among_first)
{
    size_t count = 0;
    for (size_t i = 0; i < among_first; i++)
        count += family->ranges.items[i].key == key;
    return count;
}

static void write_range(body_range range, const char *name, json_writer *json)
{
    if (range.min == 0 && isinf(range.max)) {
        json_write_string(json, name, "any");
    } else if (body_key_facts(range.key).form == VALUE_FLAG) {
        json_write_bool(json, name, range.min > 0);
    } else if (range.min == range.max) {
        json_write_number(json, name, range.min);
    } else {
        json_begin_object(json, name, JSON_INLINE);
        json_write_number(json, "min", range.min);
        if (isfinite(range.max))
            json_write_number(json, "max", range.max);
        json_end(json);
    }
}

void family_write_key(const body_family *family, uint32_t key, json_writer *json)
{
    const char *name = body_key_facts(key).name;
    bool is_list = count_ranges(family, key, family->ranges.count) > 1;
    if (is_list)
        json_begin_array(json, name, JSON_INLINE);
    for (size_t i = 0; i < family->ranges.count; i++)
        if (family->ranges.items[i].key == key)
            write_range(family->ranges.items[i], is_list ? NULL : name, json);
    if (is_list)
        json_end(json);
}

/* Those from `first` up to `end`, in an object of their own if it has a name. */
static void write_keys(const body_family *family, uint32_t first, uint32_t end, const char *group,
                       json_writer *json)
{
    bool is_open = false;
    for (size_t i = 0; i < family->ranges.count; i++) {
        uint32_t key = family->ranges.items[i].key;
        if (key < first || key >= end || count_ranges(family, key, i) > 0)
            continue;
        if (group && !is_open)
            json_begin_object(json, group, JSON_INLINE);
        is_open = group != NULL;
        family_write_key(family, key, json);
    }
    if (is_open)
        json_end(json);
}

void bodies_write(const body_families *self, const char *key, json_writer *json)
{
    if (self->count == 0) {
        json_write_null(json, key);
        return;
    }
    json_begin_array(json, key, JSON_INLINE);
    for (size_t i = 0; i < self->count; i++) {
        const body_family *family = &self->items[i];
        json_begin_object(json, NULL, JSON_INLINE);
        if (family->worlds != ALL_WORLDS)
            write_names(json, "world", world_names, family->worlds);
        write_keys(family, 0, BODY_FIRST_EFFECT, NULL, json);
        write_keys(family, BODY_FIRST_EFFECT, BODY_ANY_ITEM, "effects", json);
        if (family_names(family, BODY_ANY_ITEM))
            json_write_string(json, "inventory", "any");
        else
            write_keys(family, BODY_FIRST_ITEM, UINT32_MAX, "inventory", json);
        json_end(json);
    }
    json_end(json);
}
