/* Appends NBT to a run of bytes. A NULL name writes the bare payload, as an item of a list. */
#ifndef SIM_IMPORT_NBT_WRITER_H
#define SIM_IMPORT_NBT_WRITER_H

#include "replay/base/text.h"
#include "sim/import/nbt.h"

/* A tag's type and name, for the caller to follow with its payload. */
void nbt_put_tag(text *out, nbt_type type, const char *name);

/* Closes a compound. */
void nbt_put_end(text *out);

/* `type` is NBT_BYTE, NBT_SHORT or NBT_INT. */
void nbt_put_integer(text *out, nbt_type type, const char *name, int32_t value);
void nbt_put_bytes(text *out, const char *name, const void *bytes, size_t size);

#endif
