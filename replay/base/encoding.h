/* Text files as editors and spreadsheets save them, turned into one plain form. */
#ifndef REPLAY_BASE_ENCODING_H
#define REPLAY_BASE_ENCODING_H

#include "replay/base/text.h"

/* Appends the bytes to `out` as UTF-8, with no byte order mark, no NUL, and "\n" ending the lines.
 * It reads UTF-8, and UTF-16 or UTF-32 with or without a mark. Other bytes pass unchanged, for the
 * reader to judge. On success `out->bytes` is not NULL. The caller frees `out` either way. */
bool text_decode(const void *bytes, size_t size, text *out, problem *why);

/* file_read, then text_decode. */
bool text_file_read(const char *path, size_t size_limit, text *out, problem *why);

/* Appends a string in which any byte that is not UTF-8 is taken for Latin-1. */
void text_add_as_utf8(text *out, const char *string);

/* Cuts the line at `*cursor` off a decoded text, in place, and moves on. NULL at the end. */
char *text_next_line(char **cursor);

/* Cuts the spaces, tabs and no-break spaces off both ends, in place. */
char *trim_spaces(char *string);

#endif
