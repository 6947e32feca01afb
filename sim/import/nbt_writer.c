#include "sim/import/nbt_writer.h"

#include <string.h>

void nbt_put_tag(text *out, nbt_type type, const char *name)
{
    if (!name)
        return;
    text_add_big_endian(out, type, 1);
    text_add_big_endian(out, strlen(name), 2);
    text_add(out, name);
}

void nbt_put_end(text *out)
{
    text_add_big_endian(out, NBT_NONE, 1);
}

void nbt_put_integer(text *out, nbt_type type, const char *name, int32_t value)
{
    nbt_put_tag(out, type, name);
    text_add_big_endian(out, (uint32_t)value, type == NBT_BYTE ? 1 : type == NBT_SHORT ? 2 : 4);
}

void nbt_put_bytes(text *out, const char *name, const void *bytes, size_t size)
{
    nbt_put_tag(out, NBT_BYTE_ARRAY, name);
    text_add_big_endian(out, size, 4);
    text_append(out, bytes, size);
}
