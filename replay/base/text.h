/* A growing run of bytes, and the ways in which values are written as text. */
#ifndef REPLAY_BASE_TEXT_H
#define REPLAY_BASE_TEXT_H

#include "replay/base/problem.h"

#include <stddef.h>
#include <stdint.h>

/* Empty when zeroed. Once written to, `bytes` has a NUL after `size`. Release with free(bytes). */
typedef struct {
    char *bytes;
    size_t size, capacity;
} text;

void text_append(text *out, const void *bytes, size_t size);
void text_add(text *out, const char *string);
void text_printf(text *out, const char *format, ...) PRINTF_LIKE(2);

/* A string of more than `limit` bytes is cut between two characters, and gains "...". */
void text_add_at_most(text *out, const char *string, size_t limit);

/* The low `size` bytes of the value, the highest first. */
void text_add_big_endian(text *out, uint64_t value, size_t size);

/* The shortest decimal that reads back to the same bits; "null" if it is not finite. */
void text_add_number(text *out, double value);

/* A JSON string with its quotes. Bytes that are not UTF-8 become U+FFFD. */
void text_add_json_string(text *out, const char *string);

/* For a terminal or a log. Control characters, bytes that are not UTF-8, and the first byte of
 * what a CI runner would take for a command are spelled out as \xNN. */
void text_add_printable(text *out, const char *string);

/* Quoted as a shell needs it typed, in printable characters alone. */
void text_add_shell_word(text *out, const char *word);

/* The "s" of "2 moves". */
static inline const char *plural(uint64_t count)
{
    return count == 1 ? "" : "s";
}

/* Never NULL. */
const char *text_string(const text *in);

/* A new string, for the caller to free. */
char *text_format(const char *format, ...) PRINTF_LIKE(1);

/* Decodes the character at `string`, and returns its length in bytes, or 0 if it is not UTF-8. */
size_t utf8_decode(const char *string, uint32_t *code_point);

/* Cuts the line at `*cursor` off a text, in place, and moves on. NULL at the end. */
char *text_next_line(char **cursor);

/* Cuts the spaces, tabs and no-break spaces off both ends, in place. */
char *trim_spaces(char *string);

#endif
