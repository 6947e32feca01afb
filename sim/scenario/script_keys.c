/* An agent's `script`: a file's name, or the text itself, which is how it is always written. */
#include "sim/scenario/schema.h"
#include "sim/scenario/script_files.h"

#include <stdlib.h>
#include <string.h>

/* So that a replay's scenario is within the limit of a JSON file. */
enum { ALL_SCRIPTS_LIMIT = 16 << 20 };

/* A string, or a list of its lines. */
static bool read_lines(reader *in, const cJSON *node, const value_type *type, void *value)
{
    if (!cJSON_IsArray(node))
        return read_string(in, node, type, value);
    text joined = {0};
    text_add(&joined, "");
    const cJSON *line = node->child;
    for (; line && cJSON_IsString(line); line = line->next)
        text_printf(&joined, "%s%s", line->valuestring, line->next ? "\n" : "");
    value_release(type, value);
    *(char **)value = joined.bytes;
    return !line || reader_expected(in, line, "a line of Lua, in quotes");
}

static void write_lines(writer *out, const char *key, const value_type *type UNUSED,
                        const void *value)
{
    char *lines = copy_text(*(char *const *)value);
    json_begin_array(&out->json, key, JSON_LINES);
    for (char *line = lines, *end; line; line = end ? end + 1 : NULL) {
        end = strchr(line, '\n');
        if (end)
            *end = '\0';
        json_write_string(&out->json, NULL, line);
    }
    json_end(&out->json);
    free(lines);
}

static const value_type lines_type = {.stored = STORED_STRING,
                                      .size = sizeof(char *),
                                      .read = read_lines,
                                      .write = write_lines,
                                      FORMS(&text_type, LIST_OF(&text_type, 0, 0))};

static const field script_fields[] = {
    KEY("name", scenario_script, name, &name_type),
    NEED("text", scenario_script, text, &lines_type),
    KEY("modules", scenario_script, modules,
        MAP_OF(scenario_module, &name_type, text, &lines_type, SCRIPT_MODULE_LIMIT)),
    END,
};

static bool read_script_file(reader *in, const cJSON *node, scenario_script *script)
{
    if (!read_string(in, node, &name_type, &script->name))
        return false;
    char *path = reader_path(in, script->name);
    bool valid = reader_may_open(in, node, path) &&
                 (script_files_read(path, script, in->why) || reader_blame(in, node));
    free(path);
    return valid;
}

bool count_script(reader *in, const cJSON *node, const scenario_script *script)
{
    in->script_bytes += script_size(script);
    return in->script_bytes <= ALL_SCRIPTS_LIMIT ||
           REFUSE(in, node, "the agents' scripts come to more than the limit of %d bytes",
                  ALL_SCRIPTS_LIMIT);
}

static bool read_script(reader *in, const cJSON *node, const value_type *type, void *value)
{
    if (!cJSON_IsString(node) && !cJSON_IsObject(node))
        return reader_expected(in, node, "a Lua file's name, or an object with its \"text\"");
    value_release(type, value);
    return (cJSON_IsString(node) ? read_script_file(in, node, value)
                                 : read_record(in, node, type, value)) &&
           count_script(in, node, value);
}

const value_type script_type = {HOLDS(scenario_script, script_fields), .read = read_script,
                                .write = write_record,
                                FORMS(&name_type, TYPE(HOLDS(scenario_script, script_fields)))};
