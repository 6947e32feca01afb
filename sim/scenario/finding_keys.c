/* The keys that a finding is saved with: what its fault needs, the worlds before it, its spot. */
#include "sim/scenario/schema.h"

#include <stdlib.h>
#include <string.h>

enum { NEED_LIMIT = 64 };

static const field need_fields[] = {
    NEED("kind", scenario_need, kind, &name_type),
    NEED("name", scenario_need, name, &text_type),
    KEY("sort", scenario_need, sort, &name_type),
    KEY("like", scenario_need, like, LIST_OF(&name_type, 0, NEED_LIMIT)),
    END,
};

const value_type needs_type = {AS_LIST(TYPE(AS_RECORD(scenario_need, need_fields))),
                               .max = NEED_LIMIT, .spread = true};

/* It is kept as text, which is known to parse. Being parsed from memory, it can open no file. */
static bool read_earlier(reader *in, const cJSON *node, const value_type *type UNUSED, void *value)
{
    if (!cJSON_IsObject(node))
        return reader_expected(in, node, "a scenario");
    const cJSON *check = json_member(node, "check");
    if (!check || json_member(check, "earlier"))
        return REFUSE(in, node,
                      "an earlier world needs a \"check\", with no \"earlier\" of its own");
    char **kept = value, *printed = must(cJSON_PrintUnformatted(node));
    free(*kept);
    *kept = copy_text(printed);
    cJSON_free(printed);

    scenario read;
    bool valid = scenario_parse("as one line", *kept, strlen(*kept), &read, in->why);
    bool stands_alone = valid && !read.world.file;
    for (size_t i = 0; i < read.world.meshes.count; i++)
        stands_alone &= !read.world.meshes.items[i].file;
    scenario_free(&read);
    if (!valid)
        return reader_blame(in, node);
    return stands_alone || REFUSE(in, node, "an earlier world must name no file");
}

static void write_earlier(writer *out, const char *key, const value_type *type UNUSED,
                          const void *value)
{
    char *line = copy_text(*(char *const *)value);
    cJSON_Minify(line);
    json_write_raw(&out->json, key, line);
    free(line);
}

static const field any_member_fields[] = {{.type = &text_type}, {.type = TYPE(0)}, END};
static const value_type any_object_type = {.read = read_map,
                                           .item = TYPE(.fields = any_member_fields)};

const value_type earlier_type = {
    AS_LIST(TYPE(.stored = STORED_STRING, .size = sizeof(char *), .read = read_earlier,
                 .write = write_earlier, FORMS(&any_object_type))),
    .max = SCENARIO_EARLIER_LIMIT, .spread = true};

/* Its place is a vector, since it stays as it is when the scenario's world is moved. */
static const field spot_fields[] = {
    NEED("kinds", scenario_spot, kinds, LIST_OF(&name_type, 1, NEED_LIMIT)),
    NEED("at", scenario_spot, at, &vector_type),
    NEED("places", scenario_spot, places, WHOLE(1, UINT32_MAX)),
    END,
};

const value_type spot_type = {AS_RECORD(scenario_spot, spot_fields), .optional = true};
