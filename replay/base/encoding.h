/* Text files as editors and spreadsheets save them, turned into one plain form by ICU. */
#ifndef REPLAY_BASE_ENCODING_H
#define REPLAY_BASE_ENCODING_H

#include "replay/base/text.h"

enum { TEXT_SIZE_LIMIT = 1 << 30 }; /* bytes; ICU counts them in an int32_t */

/* Reads UTF-8, UTF-16 or UTF-32, with or without a byte order mark. Returns UTF-8 with no mark and
 * with "\n" ending the lines, for the caller to free. For any other encoding it returns NULL, and
 * the problem gives the command that converts the file `name`. */
char *text_decode(const char *name, const void *bytes, size_t size, problem *why);

/* file_read, then text_decode. */
char *text_file_read(const char *path, size_t size_limit, problem *why);

#endif
