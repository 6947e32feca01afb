/* Writes JSON a value at a time, minding commas, quoting and indentation. */
#ifndef SIM_JSON_WRITER_H
#define SIM_JSON_WRITER_H

#include "nav/nav.h"
#include "replay/base/text.h"

enum { JSON_DEPTH_LIMIT = 32 };

typedef enum {
    JSON_LINES, /* each member on a line of its own, unless what holds it is inline */
    JSON_INLINE
} json_layout;

/* Ready when zeroed. Closing the outermost value ends the line. Release with free(out.bytes). */
typedef struct {
    text out;
    int depth;
    struct json_level {
        char closer;
        bool is_inline, has_members;
    } levels[JSON_DEPTH_LIMIT];
} json_writer;

/* A writer that has opened an object. */
json_writer json_object(json_layout layout);

/* `key` names the value in an object, and is NULL anywhere else. */
void json_begin_object(json_writer *writer, const char *key, json_layout layout);
void json_begin_array(json_writer *writer, const char *key, json_layout layout);
void json_end(json_writer *writer);

void json_write_null(json_writer *writer, const char *key);
void json_write_bool(json_writer *writer, const char *key, bool value);
void json_write_integer(json_writer *writer, const char *key, int64_t value);
void json_write_number(json_writer *writer, const char *key, double value); /* null if not finite */
void json_write_string(json_writer *writer, const char *key, const char *value); /* null if NULL */
void json_write_vec3(json_writer *writer, const char *key, nav_vec3 value);      /* [x, y, z] */

/* `json` is a whole value that is already JSON, such as another writer's output. */
void json_write_raw(json_writer *writer, const char *key, const char *json);

/* A point to go back to, from the same depth or a deeper one, forgetting all written since. */
typedef struct {
    size_t size;
    int depth;
    struct json_level level;
} json_mark;

json_mark json_mark_here(const json_writer *writer);
void json_rewind(json_writer *writer, json_mark mark);

#endif
