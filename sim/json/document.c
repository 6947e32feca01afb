#include "sim/json/document.h"

#include "replay/base/encoding.h"
#include "replay/base/map.h"
#include "sim/json/scan.h"

#include <stdlib.h>
#include <string.h>

static bool keys_are_unique(const char *name, const cJSON *object, problem *why)
{
    index_by_name *lines = NULL;
    bool unique = true;
    for (const cJSON *member = object->child; unique && member; member = member->next) {
        unique = shgeti(lines, member->string) < 0 ||
                 FAIL(why, "%s:%d: duplicate key \"%s\", first given on line %zu", name,
                      json_line(member), member->string, shget(lines, member->string));
        shput(lines, member->string, (size_t)json_line(member));
    }
    shfree(lines);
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

/* Moves past a value and the spaces after it. The caller deletes the value. */
static cJSON *take_value(const char **cursor)
{
    cJSON *value = must(cJSON_ParseWithOpts(*cursor, cursor, false));
    *cursor += strspn(*cursor, " ");
    return value;
}

void json_member_text(const char *object, const char *key, text *out)
{
    char *plain = copy_text(object);
    json_lines lines = {0};
    json_scan("", plain, &lines, &(problem){0});
    for (char *space = plain; (space = strpbrk(space, "\t\r\n"));)
        *space = ' ';
    const char *cursor = strchr(plain, '{');
    for (bool is_found = false; !is_found;) {
        cursor++;
        cJSON *name = take_value(&cursor);
        const char *start = cursor += 1 + strspn(cursor + 1, " ");
        cJSON_Delete(take_value(&cursor));
        is_found = strcmp(name->valuestring, key) == 0;
        if (is_found)
            text_append(out, start, (size_t)(cursor - start));
        cJSON_Delete(name);
    }
    free(lines.items);
    free(plain);
}

const char *json_string(const cJSON *object, const char *key)
{
    return cJSON_GetStringValue(json_member(object, key));
}

const cJSON *json_first(const cJSON *object, const char *key)
{
    const cJSON *list = json_member(object, key);
    return list ? list->child : NULL;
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
