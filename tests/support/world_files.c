#include "tests/support/world_files.h"

#include "replay/base/memory.h"
#include "sim/blocks/blocks.h"
#include "tests/support/check.h"

#include <stdlib.h>

void put_string(text *out, const char *name, const char *string)
{
    nbt_put_tag(out, NBT_STRING, name);
    text_add_big_endian(out, strlen(string), 2);
    text_add(out, string);
}

void put_list(text *out, const char *name, nbt_type item_type, size_t count)
{
    nbt_put_tag(out, NBT_LIST, name);
    text_add_big_endian(out, item_type, 1);
    text_add_big_endian(out, count, 4);
}

void put_longs(text *out, const char *name, const uint64_t *longs, size_t count)
{
    nbt_put_tag(out, NBT_LONG_ARRAY, name);
    text_add_big_endian(out, count, 4);
    for (size_t i = 0; i < count; i++)
        text_add_big_endian(out, longs[i], 8);
}

void put_palette(text *out, const char *name, const char *blocks)
{
    size_t count = 1;
    for (const char *at = blocks; *at; at++)
        count += *at == ' ';
    put_list(out, name, NBT_COMPOUND, count);
    char *copy = copy_text(blocks), *others, *words;
    for (char *block = strtok_r(copy, " ", &others); block; block = strtok_r(NULL, " ", &others)) {
        put_string(out, "Name", strtok_r(block, ",", &words));
        nbt_put_tag(out, NBT_COMPOUND, "Properties");
        for (char *key = strtok_r(NULL, "=", &words); key; key = strtok_r(NULL, "=", &words))
            put_string(out, key, strtok_r(NULL, ",", &words));
        nbt_put_end(out);
        nbt_put_end(out);
    }
    free(copy);
}

loaded_world load_world_file(const char *name, const text *file, const cell_range *crop)
{
    loaded_world loaded;
    problem why;
    if (!world_load_bytes(name, file->bytes, file->size, (world_options){.crop = crop}, &loaded,
                          &why))
        fail_msg("%s", why.text);
    return loaded;
}

void assert_world_refused(const char *name, const text *file, const char *cause)
{
    loaded_world loaded;
    problem why;
    assert_false(
        world_load_bytes(name, file->bytes, file->size, (world_options){0}, &loaded, &why));
    assert_contains(why.text, name);
    assert_contains(why.text, cause);
}

void assert_damage_is_survived(const char *name, const text *file, size_t from, size_t to)
{
    static const cell_range crop = {{0, 0, 0}, {15, 15, 15}};
    nav_random random = {1};
    int refusals = 0;
    for (int run = 0; run < 300; run++) {
        size_t place = from + nav_random_below(&random, (uint32_t)(to - from));
        size_t size = run % 4 ? file->size : place + 1;
        uint8_t *bytes = copy_bytes(file->bytes, size);
        bytes[place] ^= (uint8_t)(1 << nav_random_below(&random, 8));
        loaded_world loaded;
        problem why;
        if (world_load_bytes(name, bytes, size, (world_options){.crop = &crop}, &loaded, &why)) {
            loaded_world_free(&loaded);
        } else {
            assert_contains(why.text, name);
            refusals++;
        }
        free(bytes);
    }
    assert_true(refusals >= 75);
}

void assert_block_at(const loaded_world *loaded, int32_t x, int32_t y, int32_t z, const char *block)
{
    block_state state;
    problem why;
    if (!block_parse(block, &state, &why))
        fail_msg("%s", why.text);
    block_label storage;
    nav_block_def expected = block_definition(state, &storage);
    nav_block_id id = nav_world_block_at(loaded->world, (nav_cell){x, y, z});
    nav_block_def actual = nav_world_block_def(loaded->world, id);
    if (strcmp(actual.name, expected.name) != 0 || strcmp(actual.state, expected.state) != 0)
        fail_msg("%d,%d,%d is %s[%s], not %s", x, y, z, actual.name, actual.state, block);
}
