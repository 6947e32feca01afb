/* Making small world files, and looking at what they load as. */
#ifndef TESTS_SUPPORT_WORLD_FILES_H
#define TESTS_SUPPORT_WORLD_FILES_H

#include "sim/import/nbt_writer.h"
#include "sim/import/world_file.h"

void put_string(text *out, const char *name, const char *string);
void put_list(text *out, const char *name, nbt_type item_type, size_t count);
void put_longs(text *out, const char *name, const uint64_t *longs, size_t count);

/* A list of {Name, Properties}, from "stone oak_slab,type=top". */
void put_palette(text *out, const char *name, const char *blocks);

/* These fail the test unless the file loads, or is refused with `cause` in the message. */
loaded_world load_world_file(const char *name, const text *file, const cell_range *crop);
void assert_world_refused(const char *name, const text *file, const char *cause);

/* Loads the file cut short and with bytes changed. Each must load, or be refused by name. */
void assert_damage_is_survived(const char *name, const text *file, size_t from, size_t to);

/* `block` is as block_parse reads it. */
void assert_block_at(const loaded_world *loaded, int32_t x, int32_t y, int32_t z,
                     const char *block);

#endif
