#include "sim/json/writer.h"

#include <assert.h>
#include <inttypes.h>

static void start_line(json_writer *writer)
{
    text_printf(&writer->out, "\n%*s", 2 * writer->depth, "");
}

static void begin_value(json_writer *writer, const char *key)
{
    if (writer->depth == 0)
        return;
    struct json_level *level = &writer->levels[writer->depth - 1];
    assert((key != NULL) == (level->closer == '}'));
    if (level->has_members)
        text_add(&writer->out, level->is_inline ? ", " : ",");
    if (!level->is_inline)
        start_line(writer);
    level->has_members = true;
    if (key) {
        text_add_json_string(&writer->out, key);
        text_add(&writer->out, ": ");
    }
}

static void begin_level(json_writer *writer, const char *key, const char brackets[2],
                        json_layout layout)
{
    assert(writer->depth < JSON_DEPTH_LIMIT);
    bool is_inline =
        layout == JSON_INLINE || (writer->depth > 0 && writer->levels[writer->depth - 1].is_inline);
    begin_value(writer, key);
    text_append(&writer->out, brackets, 1);
    writer->levels[writer->depth++] =
        (struct json_level){.closer = brackets[1], .is_inline = is_inline};
}

void json_begin_object(json_writer *writer, const char *key, json_layout layout)
{
    begin_level(writer, key, "{}", layout);
}

json_writer json_object(json_layout layout)
{
    json_writer writer = {0};
    json_begin_object(&writer, NULL, layout);
    return writer;
}

void json_begin_array(json_writer *writer, const char *key, json_layout layout)
{
    begin_level(writer, key, "[]", layout);
}

void json_end(json_writer *writer)
{
    assert(writer->depth > 0);
    struct json_level level = writer->levels[--writer->depth];
    if (level.has_members && !level.is_inline)
        start_line(writer);
    text_append(&writer->out, &level.closer, 1);
    if (writer->depth == 0)
        text_add(&writer->out, "\n");
}

void json_write_null(json_writer *writer, const char *key)
{
    json_write_raw(writer, key, "null");
}

void json_write_bool(json_writer *writer, const char *key, bool value)
{
    json_write_raw(writer, key, value ? "true" : "false");
}

void json_write_integer(json_writer *writer, const char *key, int64_t value)
{
    begin_value(writer, key);
    text_printf(&writer->out, "%" PRId64, value);
}

void json_write_number(json_writer *writer, const char *key, double value)
{
    begin_value(writer, key);
    text_add_number(&writer->out, value);
}

void json_write_string(json_writer *writer, const char *key, const char *value)
{
    if (!value) {
        json_write_null(writer, key);
        return;
    }
    begin_value(writer, key);
    text_add_json_string(&writer->out, value);
}

void json_write_vec3(json_writer *writer, const char *key, nav_vec3 value)
{
    json_begin_array(writer, key, JSON_INLINE);
    json_write_number(writer, NULL, value.x);
    json_write_number(writer, NULL, value.y);
    json_write_number(writer, NULL, value.z);
    json_end(writer);
}

void json_write_raw(json_writer *writer, const char *key, const char *json)
{
    begin_value(writer, key);
    text_add(&writer->out, json);
}

json_mark json_mark_here(const json_writer *writer)
{
    json_mark mark = {.size = writer->out.size, .depth = writer->depth};
    if (mark.depth > 0)
        mark.level = writer->levels[mark.depth - 1];
    return mark;
}

void json_rewind(json_writer *writer, json_mark mark)
{
    writer->out.size = mark.size;
    text_add(&writer->out, "");
    writer->depth = mark.depth;
    if (mark.depth > 0)
        writer->levels[mark.depth - 1] = mark.level;
}
