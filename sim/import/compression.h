/* gzip and zlib streams. */
#ifndef SIM_IMPORT_COMPRESSION_H
#define SIM_IMPORT_COMPRESSION_H

#include "replay/base/text.h"

typedef struct {
    const uint8_t *bytes;
    size_t size;
} byte_span;

bool is_compressed(byte_span data);

/* Returns what `packed` holds, for the caller to free, or NULL. A stream that holds more than
 * `size_limit` is refused without taking that much memory. */
uint8_t *inflate_bytes(byte_span packed, size_t size_limit, size_t *size, problem *why);

void gzip_bytes(text *out, const void *bytes, size_t size);

#endif
