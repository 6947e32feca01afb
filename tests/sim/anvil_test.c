#include "replay/base/file.h"
#include "replay/base/memory.h"
#include "tests/support/check.h"
#include "tests/support/program.h"
#include "tests/support/world_files.h"

#include <stdlib.h>

enum { SECTOR = 4096, GZIP = 1, UNPACKED = 3, LZ4 = 4 };

static text region;

static void pad_region(size_t size)
{
    while (region.size < size || region.size % SECTOR)
        text_add_big_endian(&region, 0, 1);
}

static void put_section(text *chunk, int level, const char *palette, const uint64_t *longs,
                        size_t count)
{
    nbt_put_integer(chunk, NBT_BYTE, "Y", level);
    nbt_put_tag(chunk, NBT_COMPOUND, "block_states");
    put_palette(chunk, "palette", palette);
    if (count)
        put_longs(chunk, "data", longs, count);
    nbt_put_end(chunk);
    nbt_put_end(chunk);
}

/* A section of stone under one that has dirt at 12,0,0. Its 17 blocks take five bits each, so a
 * long holds twelve. A NULL `status` makes a chunk of the time before 1.18. */
static void add_chunk(int32_t x, int32_t z, const char *status, int method)
{
    static const uint64_t longs[342] = {0, 16};
    text chunk = {0}, packed = {0};
    nbt_put_tag(&chunk, NBT_COMPOUND, "");
    put_string(&chunk, status ? "Status" : "Level", status ? status : "");
    nbt_put_integer(&chunk, NBT_INT, "xPos", x);
    nbt_put_integer(&chunk, NBT_INT, "zPos", z);
    put_list(&chunk, "sections", NBT_COMPOUND, 2);
    put_section(&chunk, -1, "stone", NULL, 0);
    put_section(&chunk, 0, "air air air air air air air air air air air air air air air air dirt",
                longs, 342);
    nbt_put_end(&chunk);
    gzip_bytes(&packed, chunk.bytes, chunk.size);
    const text *stored = method == GZIP ? &packed : &chunk;

    pad_region((size_t)2 * SECTOR);
    size_t slot = (uint32_t)z % 32 * 32 + (uint32_t)x % 32;
    region.bytes[slot * 4 + 2] = (char)(region.size / SECTOR);
    region.bytes[slot * 4 + 3] = 1;
    text_add_big_endian(&region, stored->size + 1, 4);
    text_add_big_endian(&region, (uint64_t)method, 1);
    text_append(&region, stored->bytes, stored->size);
    free(chunk.bytes);
    free(packed.bytes);
}

static void start_region(int32_t x, int32_t z, const char *status, int method)
{
    region.size = 0;
    add_chunk(x, z, status, method);
}

static const char *name_at(const loaded_world *loaded, nav_cell cell)
{
    return nav_world_block_def(loaded->world, nav_world_block_at(loaded->world, cell)).name;
}

TEST(a_region_keeps_the_games_coordinates_and_walls_what_is_not_generated)
{
    start_region(-1, 33, "minecraft:full", GZIP);
    add_chunk(-2, 33, "full", UNPACKED);
    add_chunk(-3, 33, "minecraft:features", GZIP);
    loaded_world loaded = load_world_file("renamed.mca", &region, NULL);
    assert_int_equal(loaded.block_count, 2 * 4097);
    assert_int_equal(loaded.ungenerated_chunks, 1022);
    assert_memory_equal(&loaded.bounds, &((cell_range){{-32, -16, 528}, {-1, 0, 543}}),
                        sizeof(cell_range));
    assert_block_at(&loaded, -4, 0, 528, "dirt");
    assert_string_equal(name_at(&loaded, (nav_cell){-33, 319, 528}), WORLD_UNGENERATED_BLOCK);
    assert_string_equal(name_at(&loaded, (nav_cell){-512, -64, 1023}), WORLD_UNGENERATED_BLOCK);
    assert_block_at(&loaded, 0, 0, 528, "air");
    loaded_world_free(&loaded);
}

static void save_region(const char *name)
{
    problem why;
    assert_true(file_write(scratch_file(name, ""), region.bytes, region.size, &why));
}

TEST(a_save_folder_is_read_only_within_the_crop)
{
    start_region(0, 0, "full", GZIP);
    save_region("save/region/r.0.0.mca");
    start_region(-1, 0, "full", GZIP);
    save_region("save/region/r.-1.0.mca");
    scratch_file("save/region/r.0.-1.mca", "");
    scratch_file("save/region/r.5.5.mca", "not a region");

    loaded_world loaded;
    problem why;
    static const char *const folders[] = {"save", "save/region"};
    for (size_t i = 0; i < 2; i++) {
        cell_range crop = {{-4, -1, -2}, {3, 5, 1}};
        assert_true(
            world_load(scratch_path(folders[i]), (world_options){.crop = &crop}, &loaded, &why));
        assert_int_equal(loaded.block_count, 8 * 2 + 1);
        assert_string_equal(name_at(&loaded, (nav_cell){0, 5, -2}), WORLD_UNGENERATED_BLOCK);
        assert_block_at(&loaded, 0, 6, -2, "air");
        loaded_world_free(&loaded);
    }
    assert_false(world_load(scratch_path("save"), (world_options){0}, &loaded, &why));
    assert_contains(why.text, "r.5.5.mca: damaged");
    scratch_file("other/notes.txt", "");
    assert_false(world_load(scratch_path("other"), (world_options){0}, &loaded, &why));
    assert_contains(why.text, "no .mca files");
}

TEST(unsupported_is_told_from_damaged)
{
    start_region(0, 0, NULL, GZIP);
    assert_world_refused("r.0.0.mca", &region, "unsupported: it was saved before 1.18");
    start_region(0, 0, "full", LZ4);
    assert_world_refused("r.0.0.mca", &region, "unsupported: LZ4");
    start_region(0, 0, "noise", GZIP);
    assert_world_refused("r.0.0.mca", &region, "no fully generated chunk");
    add_chunk(3, 4, "full", GZIP);
    region.size--;
    assert_world_refused("r.0.0.mca", &region, "chunk 3,4: damaged: it is cut short");
    start_region(0, 0, "full", UNPACKED);
    assert_damage_is_survived("r.0.0.mca", &region, (size_t)2 * SECTOR, (size_t)2 * SECTOR + 700);
}

TEST(one_large_chunk_listed_over_and_over_is_refused)
{
    enum { PADDING = 15 << 20, FIRST_CHUNK = 2 * SECTOR };
    start_region(0, 0, "noise", UNPACKED);
    region.size--; /* reopens the chunk's compound */
    void *zeros = allocate(PADDING, 1);
    nbt_put_bytes(&region, "padding", zeros, PADDING);
    nbt_put_end(&region);
    free(zeros);
    size_t size = region.size;
    for (size_t i = 0; i < 4; i++)
        region.bytes[FIRST_CHUNK + i] = (char)((size - FIRST_CHUNK - 4) >> (24 - 8 * i));
    for (size_t slot = 1; slot < 1024; slot++)
        memcpy(region.bytes + slot * 4, region.bytes, 4);
    assert_world_refused("r.0.0.mca", &region, "more than the limit of 512 MiB");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_region_keeps_the_games_coordinates_and_walls_what_is_not_generated),
        cmocka_unit_test(a_save_folder_is_read_only_within_the_crop),
        cmocka_unit_test(unsupported_is_told_from_damaged),
        cmocka_unit_test(one_large_chunk_listed_over_and_over_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
