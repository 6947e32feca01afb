/* The game's Named Binary Tag format, read in place. nbt_open checks all of a document once, so
 * that nothing after it can run off the end. */
#ifndef SIM_IMPORT_NBT_H
#define SIM_IMPORT_NBT_H

#include "sim/import/compression.h"

typedef enum {
    NBT_NONE,
    NBT_BYTE,
    NBT_SHORT,
    NBT_INT,
    NBT_LONG,
    NBT_FLOAT,
    NBT_DOUBLE,
    NBT_BYTE_ARRAY,
    NBT_STRING,
    NBT_LIST,
    NBT_COMPOUND,
    NBT_INT_ARRAY,
    NBT_LONG_ARRAY,
    NBT_TYPE_COUNT
} nbt_type;

/* A value within a document. What is missing has the type NBT_NONE, and is safe to pass on. */
typedef struct {
    nbt_type type;
    const uint8_t *payload, *document_end;
} nbt;

typedef struct {
    nbt root;
    uint8_t *inflated;
} nbt_document;

/* `data` may be compressed, and must outlive the document. Close it only after a success. */
bool nbt_open(byte_span data, size_t size_limit, nbt_document *document, problem *why);
void nbt_close(nbt_document *document);

/* Walks a compound or a list:
 *     for (nbt_cursor entry = nbt_entries(parent); nbt_next(&entry);) */
typedef struct {
    nbt value;
    byte_span name; /* in a compound */

    nbt parent;
    const uint8_t *first;
    size_t visited;
} nbt_cursor;

nbt_cursor nbt_entries(nbt parent);
bool nbt_next(nbt_cursor *cursor);

nbt nbt_find(nbt compound, const char *name);

/* nbt_find, where a value that is missing or of another type is a problem. */
bool nbt_require(nbt compound, const char *name, nbt_type type, nbt *value, problem *why);

/* The items in a list or an array, or the bytes in a string. */
size_t nbt_count(nbt value);

/* The contents of a string or an array; empty for any other type. */
byte_span nbt_bytes(nbt value);
bool nbt_is_string(nbt value, const char *string);

/* False unless it is a byte, a short or an int. */
bool nbt_integer(nbt value, int32_t *integer);

uint64_t read_big_endian(const uint8_t *bytes, size_t size);

#endif
