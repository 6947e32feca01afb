#include "tests/support/query.h"

#include "replay/base/memory.h"
#include "tests/support/check.h"

#include <cjson/cJSON.h>
#include <stdio.h>
#include <stdlib.h>

static LIST(void *) documents;

static const cJSON *value_at(const char *json, const char *path, int types)
{
    cJSON *root = cJSON_ParseWithOpts(json, NULL, true);
    *LIST_ADD(&documents) = root;
    const cJSON *value = root;
    for (const char *step = path; value && *step; step += *step == '.') {
        char key[64];
        size_t length = strcspn(step, ".");
        snprintf(key, sizeof key, "%.*s", (int)length, step);
        value = cJSON_IsArray(value) ? cJSON_GetArrayItem(value, (int)strtol(key, NULL, 10))
                                     : cJSON_GetObjectItemCaseSensitive(value, key);
        step += length;
    }
    if (!value || !(value->type & types))
        fail_msg("%s is missing, or of another type, in:\n%s", path, json);
    return value;
}

double number_at(const char *json, const char *path)
{
    return cJSON_GetNumberValue(value_at(json, path, cJSON_Number));
}

bool bool_at(const char *json, const char *path)
{
    return cJSON_IsTrue(value_at(json, path, cJSON_True | cJSON_False));
}

int count_at(const char *json, const char *path)
{
    return cJSON_GetArraySize(value_at(json, path, cJSON_Array));
}

const char *string_at(const char *json, const char *path)
{
    return cJSON_GetStringValue(value_at(json, path, cJSON_String));
}
