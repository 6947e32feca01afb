#include "sim/import/nbt.h"

#include <stdlib.h>
#include <string.h>

enum { DEPTH_LIMIT = 512 }; /* the game's own */

/* A payload is `head` bytes. If `item` is not 0, those end in a count of items of that size. */
static const struct {
    uint8_t head, item;
} layouts[NBT_TYPE_COUNT] = {
    [NBT_BYTE] = {1, 0},       [NBT_SHORT] = {2, 0},      [NBT_INT] = {4, 0},
    [NBT_LONG] = {8, 0},       [NBT_FLOAT] = {4, 0},      [NBT_DOUBLE] = {8, 0},
    [NBT_BYTE_ARRAY] = {4, 1}, [NBT_STRING] = {2, 1},     [NBT_LIST] = {5, 0},
    [NBT_INT_ARRAY] = {4, 4},  [NBT_LONG_ARRAY] = {4, 8},
};

typedef struct {
    const uint8_t *at, *end;
    const char *fault;
} scanner;

uint64_t read_big_endian(const uint8_t *bytes, size_t size)
{
    uint64_t value = 0;
    for (size_t i = 0; i < size; i++)
        value = value << 8 | bytes[i];
    return value;
}

static bool stop(scanner *scan, const char *fault)
{
    scan->fault = fault;
    return false;
}

static bool skip_bytes(scanner *scan, uint64_t size)
{
    if (size > (uint64_t)(scan->end - scan->at))
        return stop(scan, "it is cut short");
    scan->at += size;
    return true;
}

static bool skip_value(scanner *scan, uint8_t type, int depth);

static bool skip_compound(scanner *scan, int depth)
{
    while (skip_bytes(scan, 1)) {
        uint8_t type = scan->at[-1];
        if (type == NBT_NONE)
            return true;
        if (!skip_value(scan, NBT_STRING, depth) || !skip_value(scan, type, depth + 1))
            return false;
    }
    return false;
}

static bool skip_value(scanner *scan, uint8_t type, int depth)
{
    if (type == NBT_NONE || type >= NBT_TYPE_COUNT)
        return stop(scan, "a tag is of no known type");
    if (depth > DEPTH_LIMIT)
        return stop(scan, "its tags are nested too deeply");
    if (type == NBT_COMPOUND)
        return skip_compound(scan, depth);
    const uint8_t *head = scan->at;
    if (!skip_bytes(scan, layouts[type].head))
        return false;
    if (type != NBT_LIST)
        return skip_bytes(scan, read_big_endian(head, layouts[type].head) * layouts[type].item);
    for (uint64_t left = read_big_endian(head + 1, 4); left > 0; left--)
        if (!skip_value(scan, head[0], depth + 1))
            return false;
    return true;
}

static bool find_root(byte_span data, nbt *root, problem *why)
{
    if (data.size == 0 || data.bytes[0] != NBT_COMPOUND)
        return FAIL(why, "unsupported: it is not NBT data, as the Java edition writes it");
    scanner scan = {.at = data.bytes + 1, .end = data.bytes + data.size};
    if (skip_value(&scan, NBT_STRING, 0)) {
        *root = (nbt){NBT_COMPOUND, scan.at, scan.end};
        if (skip_value(&scan, NBT_COMPOUND, 0))
            return true;
    }
    return FAIL(why, "damaged NBT data: %s", scan.fault);
}

bool nbt_open(byte_span data, size_t size_limit, nbt_document *document, problem *why)
{
    *document = (nbt_document){0};
    if (is_compressed(data)) {
        size_t size;
        document->inflated = inflate_bytes(data, size_limit, &size, why);
        if (!document->inflated)
            return false;
        data = (byte_span){document->inflated, size};
    }
    if (find_root(data, &document->root, why))
        return true;
    nbt_close(document);
    return false;
}

void nbt_close(nbt_document *document)
{
    free(document->inflated);
    *document = (nbt_document){0};
}

static const uint8_t *end_of(nbt value)
{
    scanner scan = {.at = value.payload, .end = value.document_end};
    skip_value(&scan, (uint8_t)value.type, 0);
    return scan.at;
}

nbt_cursor nbt_entries(nbt parent)
{
    const uint8_t *first = parent.payload;
    return (nbt_cursor){.parent = parent,
                        .first = parent.type == NBT_LIST ? first + layouts[NBT_LIST].head : first};
}

bool nbt_next(nbt_cursor *cursor)
{
    nbt parent = cursor->parent;
    const uint8_t *at = cursor->visited ? end_of(cursor->value) : cursor->first;
    if (parent.type == NBT_LIST && cursor->visited < nbt_count(parent)) {
        cursor->value = (nbt){parent.payload[0], at, parent.document_end};
    } else if (parent.type == NBT_COMPOUND && *at != NBT_NONE) {
        cursor->name = nbt_bytes((nbt){NBT_STRING, at + 1, parent.document_end});
        cursor->value = (nbt){*at, cursor->name.bytes + cursor->name.size, parent.document_end};
    } else {
        return false;
    }
    cursor->visited++;
    return true;
}

static bool span_is(byte_span span, const char *string)
{
    return span.size == strlen(string) && memcmp(span.bytes, string, span.size) == 0;
}

nbt nbt_find(nbt compound, const char *name)
{
    for (nbt_cursor entry = nbt_entries(compound);
         compound.type == NBT_COMPOUND && nbt_next(&entry);)
        if (span_is(entry.name, name))
            return entry.value;
    return (nbt){0};
}

bool nbt_require(nbt compound, const char *name, nbt_type type, nbt *value, problem *why)
{
    *value = nbt_find(compound, name);
    return value->type == type || FAIL(why, "damaged: the tag \"%s\" is %s", name,
                                       value->type ? "of the wrong type" : "missing");
}

size_t nbt_count(nbt value)
{
    if (value.type == NBT_LIST)
        return read_big_endian(value.payload + 1, 4);
    return layouts[value.type].item ? read_big_endian(value.payload, layouts[value.type].head) : 0;
}

byte_span nbt_bytes(nbt value)
{
    if (!layouts[value.type].item)
        return (byte_span){(const uint8_t *)"", 0};
    return (byte_span){value.payload + layouts[value.type].head,
                       nbt_count(value) * layouts[value.type].item};
}

bool nbt_is_string(nbt value, const char *string)
{
    return value.type == NBT_STRING && span_is(nbt_bytes(value), string);
}

bool nbt_integer(nbt value, int32_t *integer)
{
    if (value.type < NBT_BYTE || value.type > NBT_INT)
        return false;
    size_t size = layouts[value.type].head;
    int64_t bits = (int64_t)read_big_endian(value.payload, size);
    *integer = (int32_t)(value.payload[0] & 0x80 ? bits - ((int64_t)1 << 8 * size) : bits);
    return true;
}
