#include "sim/import/nbt_writer.h"

#include <string.h>

void write_big_endian(text *out, uint64_t value, size_t size)
{
    while (size-- > 0) {
        uint8_t byte = (uint8_t)(value >> 8 * size);
        text_append(out, &byte, 1);
    }
}

void nbt_put_tag(text *out, nbt_type type, const char *name)
{
    if (!name)
        return;
    write_big_endian(out, type, 1);
    write_big_endian(out, strlen(name), 2);
    text_add(out, name);
}

void nbt_put_end(text *out)
{
    write_big_endian(out, NBT_NONE, 1);
}

void nbt_put_integer(text *out, nbt_type type, const char *name, int32_t value)
{
    nbt_put_tag(out, type, name);
    write_big_endian(out, (uint32_t)value, type == NBT_BYTE ? 1 : type == NBT_SHORT ? 2 : 4);
}

void nbt_put_bytes(text *out, const char *name, const void *bytes, size_t size)
{
    nbt_put_tag(out, NBT_BYTE_ARRAY, name);
    write_big_endian(out, size, 4);
    text_append(out, bytes, size);
}
