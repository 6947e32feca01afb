#include "sim/json/document.h"

#include "replay/base/encoding.h"
#include "sim/json/scan.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
    const char *key;
    int line;
} key_use;

static int compare_uses(const void *left, const void *right)
{
    const key_use *a = left;
    const key_use *b = right;
    int order = strcmp(a->key, b->key);
    return order ? order : a->line - b->line;
}

static bool keys_are_unique(const char *name, const cJSON *object, problem *why)
{
    LIST(key_use) uses = {0};
    for (const cJSON *member = object->child; member; member = member->next)
        *LIST_ADD(&uses) = (key_use){member->string, json_line(member)};
    if (uses.count > 1)
        qsort(uses.items, uses.count, sizeof *uses.items, compare_uses);
    bool unique = true;
    for (size_t i = 1; unique && i < uses.count; i++)
        if (strcmp(uses.items[i - 1].key, uses.items[i].key) == 0)
            unique = FAIL(why, "%s:%d: duplicate key \"%s\", first given on line %d", name,
                          uses.items[i].line, uses.items[i].key, uses.items[i - 1].line);
    free(uses.items);
    return unique;
}

static bool annotate(const char *name, cJSON *value, const int **next_line, problem *why)
{
    value->valueint = *(*next_line)++;
    for (cJSON *member = value->child; member; member = member->next)
        if (!annotate(name, member, next_line, why))
            return false;
    return !cJSON_IsObject(value) || keys_are_unique(name, value, why);
}

/* Frees `source`, which is NULL if there is a problem already. */
static cJSON *parse_owned(const char *name, char *source, problem *why)
{
    json_lines lines = {0};
    cJSON *root = NULL;
    if (source && json_scan(name, source, &lines, why)) {
        root = must(cJSON_ParseWithOpts(source, NULL, true));
        const int *next_line = lines.items;
        if (!annotate(name, root, &next_line, why)) {
            cJSON_Delete(root);
            root = NULL;
        }
    }
    free(lines.items);
    free(source);
    return root;
}

cJSON *json_parse(const char *name, const char *utf8, size_t size, problem *why)
{
    if (strnlen(utf8, size) == size)
        return parse_owned(name, must(strndup(utf8, size)), why);
    problem_set(why, "%s: it holds a NUL character", name);
    return NULL;
}

cJSON *json_decode(const char *name, const void *bytes, size_t size, problem *why)
{
    return parse_owned(name, text_decode(name, bytes, size, why), why);
}

cJSON *json_load(const char *path, problem *why)
{
    return parse_owned(path, text_file_read(path, JSON_FILE_SIZE_LIMIT, why), why);
}

int json_line(const cJSON *value)
{
    return value->valueint;
}

const cJSON *json_member(const cJSON *object, const char *key)
{
    return cJSON_IsObject(object) ? cJSON_GetObjectItemCaseSensitive(object, key) : NULL;
}

const char *json_string(const cJSON *object, const char *key)
{
    return cJSON_GetStringValue(json_member(object, key));
}

const char *json_type_name(const cJSON *value)
{
    if (cJSON_IsObject(value))
        return "an object";
    if (cJSON_IsArray(value))
        return "a list";
    if (cJSON_IsString(value))
        return "a string";
    if (cJSON_IsNumber(value))
        return "a number";
    if (cJSON_IsBool(value))
        return cJSON_IsTrue(value) ? "true" : "false";
    return "null";
}
