#include "replay/base/file.h"
#include "replay/base/memory.h"
#include "sim/blocks/blocks.h"
#include "tests/support/check.h"
#include "tests/support/program.h"
#include "tests/support/world_files.h"

#include <stdlib.h>

/* Each test builds its file here. */
static text file;

static void begin_file(void)
{
    file.size = 0;
    nbt_put_tag(&file, NBT_COMPOUND, "");
}

static void put_size(nav_cell size)
{
    nbt_put_integer(&file, NBT_SHORT, "Width", size.x);
    nbt_put_integer(&file, NBT_SHORT, "Height", size.y);
    nbt_put_integer(&file, NBT_SHORT, "Length", size.z);
}

/* ---- Sponge ---------------------------------------------------------------------------------- */

static void make_sponge(int version, nav_cell size, const char *block_300)
{
    begin_file();
    if (version >= 3)
        nbt_put_tag(&file, NBT_COMPOUND, "Schematic");
    nbt_put_integer(&file, NBT_INT, "Version", version);
    put_size(size);
    if (version >= 3)
        nbt_put_tag(&file, NBT_COMPOUND, "Blocks");
    nbt_put_tag(&file, NBT_COMPOUND, "Palette");
    nbt_put_integer(&file, NBT_INT, block_300, 300);
    nbt_put_integer(&file, NBT_INT, "minecraft:stone", 0);
    nbt_put_integer(&file, NBT_INT, "minecraft:cave_air", 1);
    nbt_put_end(&file);
    nbt_put_bytes(&file, version >= 3 ? "Data" : "BlockData", "\1\0\1\1\1\1\xAC\2\1", 9);
    for (int open = version >= 3 ? 3 : 1; open > 0; open--)
        nbt_put_end(&file);
}

static const nav_cell cube = {2, 2, 2};

TEST(sponge_versions_give_the_same_world_under_either_extension)
{
    for (int version = 1; version <= 3; version++) {
        make_sponge(version, cube, "minecraft:oak_slab[type=top]");
        loaded_world loaded =
            load_world_file(version == 1 ? "a.SCHEMATIC" : "a.schem", &file, NULL);
        assert_int_equal(loaded.block_count, 2);
        assert_block_at(&loaded, 1, 0, 0, "stone");
        assert_block_at(&loaded, 0, 1, 1, "oak_slab[type=top]");
        assert_memory_equal(&loaded.bounds, &((cell_range){{0, 0, 0}, {1, 1, 1}}),
                            sizeof(cell_range));
        assert_int_equal(loaded.warnings.size, 0);
        loaded_world_free(&loaded);
    }
    assert_damage_is_survived("a.schem", &file, 0, file.size);
}

TEST(a_crop_keeps_coordinates)
{
    make_sponge(2, cube, "dirt");
    loaded_world loaded = load_world_file("a.schem", &file, &(cell_range){{-9, 1, -9}, {9, 9, 9}});
    assert_int_equal(loaded.block_count, 1);
    assert_block_at(&loaded, 0, 1, 1, "dirt");
    loaded_world_free(&loaded);
    loaded = load_world_file("a.schem", &file, &(cell_range){{5, 5, 5}, {9, 9, 9}});
    assert_contains(text_string(&loaded.warnings), "no block lies within the crop");
    loaded_world_free(&loaded);
}

TEST(wrong_sizes_and_versions_are_refused)
{
    make_sponge(2, (nav_cell){2, 3, 2}, "dirt");
    assert_world_refused("a.schem", &file, "damaged: it has 8 of the 12 blocks");
    make_sponge(2, (nav_cell){2, 1, 2}, "dirt");
    assert_world_refused("a.schem", &file, "more than the 4 blocks");
    make_sponge(2, (nav_cell){65535, 256, 65535}, "dirt");
    assert_world_refused("a.schem", &file, "65535 by 256 by 65535, is over the limit");
    make_sponge(4, cube, "dirt");
    assert_world_refused("a.schem", &file, "unsupported: Sponge schematic version 4");
    assert_world_refused("a.mcstructure", &file, "unsupported");
}

TEST(a_saved_schematic_reads_back)
{
    loaded_world original = {.world = nav_world_create_blocks(NULL)}, loaded;
    for (int32_t i = 0; i < 400; i++) {
        nav_cell cell = {i % 20 - 7, i % 3 + 60, i / 20 - 30};
        nav_block_id id;
        assert_int_equal(block_add(original.world, (block_state)i * 70 + 1, &id), NAV_OK);
        assert_int_equal(nav_world_fill(original.world, cell, cell, id), NAV_OK);
    }
    problem why;
    const char *path = scratch_path("saved.schem");
    text saved = {0};
    assert_true(world_encode_schematic(original.world, &saved, &why));
    assert_true(file_write(path, saved.bytes, saved.size, &why));
    free(saved.bytes);
    assert_true(world_load(path, (world_options){0}, &loaded, &why));
    assert_int_equal(loaded.block_count, 400);
    for (int32_t i = 0; i < 400; i++)
        assert_block_at(&loaded, i % 20, i % 3, i / 20, block_format((block_state)i * 70 + 1).text);
    loaded_world_free(&original);
    loaded_world_free(&loaded);
}

/* ---- Containers ------------------------------------------------------------------------------ */

TEST(damaged_compression_is_named)
{
    make_sponge(2, cube, "dirt");
    text packed = {0};
    gzip_bytes(&packed, file.bytes, file.size);
    packed.size -= 12;
    assert_world_refused("a.schem", &packed, "damaged compressed data: it is cut short");
    packed.size += 12;
    packed.bytes[packed.size - 6] ^= 1;
    assert_world_refused("a.schem", &packed, "damaged compressed data");
    free(packed.bytes);
}

TEST(bombs_and_deep_nesting_are_refused)
{
    enum { MEBIBYTE = 1 << 20 };
    text member = {0};
    void *zeros = allocate(MEBIBYTE, 1);
    gzip_bytes(&member, zeros, MEBIBYTE);
    file.size = 0;
    for (int i = 0; i < 4096; i++)
        text_append(&file, member.bytes, member.size);
    assert_world_refused("a.schem", &file, "unpacks to more than the limit of 256 MiB");
    free(zeros);
    free(member.bytes);

    begin_file();
    for (int i = 0; i < 100000; i++)
        nbt_put_tag(&file, NBT_COMPOUND, "a");
    assert_world_refused("a.nbt", &file, "nested too deeply");
    begin_file();
    put_list(&file, "blocks", NBT_COMPOUND, UINT32_MAX);
    assert_world_refused("a.nbt", &file, "cut short");
}

/* ---- Litematica and structures --------------------------------------------------------------- */

static void put_xyz(const char *name, nav_cell cell)
{
    nbt_put_tag(&file, NBT_COMPOUND, name);
    nbt_put_integer(&file, NBT_INT, "x", cell.x);
    nbt_put_integer(&file, NBT_INT, "y", cell.y);
    nbt_put_integer(&file, NBT_INT, "z", cell.z);
    nbt_put_end(&file);
}

static void put_region(const char *name, nav_cell position, nav_cell size, const uint64_t *longs,
                       size_t count)
{
    nbt_put_tag(&file, NBT_COMPOUND, name);
    put_xyz("Position", position);
    put_xyz("Size", size);
    put_palette(&file, "BlockStatePalette", "air stone dirt sand gravel oak_slab,type=top");
    put_longs(&file, "BlockStates", longs, count);
    nbt_put_end(&file);
}

TEST(litematic_regions_share_one_lowest_corner)
{
    begin_file();
    nbt_put_tag(&file, NBT_COMPOUND, "Regions");
    /* At three bits each, index 21 has one bit in the first long and two in the second. */
    put_region("row", (nav_cell){10, 5, 0}, (nav_cell){-22, 1, -1}, (uint64_t[]){1 | 1ULL << 63, 2},
               2);
    put_region("post", (nav_cell){-11, 3, 0}, (nav_cell){1, 3, 1}, (uint64_t[]){2 | 3 << 3}, 1);
    nbt_put_end(&file);
    nbt_put_end(&file);
    loaded_world loaded = load_world_file("a.litematic", &file, NULL);
    assert_int_equal(loaded.block_count, 4);
    assert_block_at(&loaded, 0, 0, 0, "dirt");
    assert_block_at(&loaded, 0, 1, 0, "sand");
    assert_block_at(&loaded, 0, 2, 0, "stone");
    assert_block_at(&loaded, 21, 2, 0, "oak_slab[type=top]");
    loaded_world_free(&loaded);
    assert_damage_is_survived("a.litematic", &file, 0, file.size);
}

static void put_triple(const char *name, nav_cell cell)
{
    put_list(&file, name, NBT_INT, 3);
    nbt_put_integer(&file, NBT_INT, NULL, cell.x);
    nbt_put_integer(&file, NBT_INT, NULL, cell.y);
    nbt_put_integer(&file, NBT_INT, NULL, cell.z);
}

static void make_structure(int32_t width, const char *palette, bool among_several)
{
    begin_file();
    put_triple("size", (nav_cell){width, 2, 3});
    if (among_several)
        put_list(&file, "palettes", NBT_LIST, 1);
    put_palette(&file, among_several ? NULL : "palette", palette);
    put_list(&file, "blocks", NBT_COMPOUND, 2);
    for (int32_t i = 0; i < 2; i++) {
        put_triple("pos", (nav_cell){i, 1, 2});
        nbt_put_integer(&file, NBT_INT, "state", i);
        nbt_put_end(&file);
    }
    nbt_put_end(&file);
}

TEST(structures_place_listed_blocks)
{
    make_structure(1, "stone dirt", false);
    assert_world_refused("a.nbt", &file, "the block at 1,1,2 is outside its size");
    make_structure(2, "stone", false);
    assert_world_refused("a.nbt", &file, "block 1 of a palette of 1");
    for (int several = 0; several <= 1; several++) {
        make_structure(2, "minecraft:grass ladder,facing=west", several);
        loaded_world loaded = load_world_file("a.nbt", &file, NULL);
        assert_int_equal(loaded.block_count, 2);
        assert_block_at(&loaded, 0, 1, 2, "short_grass");
        assert_block_at(&loaded, 1, 1, 2, "ladder[facing=west]");
        loaded_world_free(&loaded);
    }
    assert_damage_is_survived("a.nbt", &file, 0, file.size);
}

TEST(an_unknown_block_is_solid_with_one_printable_warning)
{
    make_structure(2, "mod:\x1bpipe,on=true mod:\x1bpipe,on=false", false);
    loaded_world loaded = load_world_file("a.nbt", &file, NULL);
    assert_string_equal(loaded.warnings.bytes,
                        "a.nbt: warning: unknown block \"mod:\\x1bpipe\" is taken as solid\n");
    nav_hit hit = nav_world_overlap(loaded.world, (nav_box){{1.9, 1.9, 2.9}, {2, 2, 3}});
    assert_int_equal(hit.kind, NAV_HIT_BLOCK);
    loaded_world_free(&loaded);
}

/* ---- Numbered blocks ------------------------------------------------------------------------- */

TEST(legacy_blocks_are_completed_from_their_neighbours)
{
    static const struct {
        nav_cell at;
        uint8_t id, data;
        const char *block;
    } cells[] = {
        {{0, 0, 0}, 1, 0, "stone"},
        {{1, 0, 0}, 85, 0, "oak_fence[west=true,east=true]"},
        {{1, 0, 1}, 18, 0, "oak_leaves[distance=1]"},
        {{2, 0, 0}, 85, 0, "oak_fence[west=true,east=true]"},
        {{2, 0, 1}, 113, 0, "nether_brick_fence"},
        {{3, 0, 0}, 107, 0, "oak_fence_gate[facing=south]"},
        {{4, 0, 0}, 139, 0, "cobblestone_wall[west=low,east=low,up=false]"},
        {{5, 0, 0}, 139, 0, "cobblestone_wall[west=low,up=true]"},
        {{0, 0, 1}, 102, 0, "glass_pane[north=true,south=true]"},
        {{0, 0, 2}, 101, 0, "iron_bars[north=true]"},
        {{0, 0, 3}, 44, 4, "brick_slab"},
        {{2, 0, 4}, 53, 0, "oak_stairs[facing=east,shape=outer_left]"},
        {{3, 0, 4}, 53, 3, "oak_stairs[facing=north]"},
        {{5, 0, 3}, 53, 3, "oak_stairs[facing=north,shape=inner_right]"},
        {{5, 0, 4}, 53, 0, "oak_stairs[facing=east]"},
        {{0, 0, 5}, 64, 5, "oak_door[facing=south,open=true,hinge=right]"},
        {{0, 1, 5}, 64, 9, "oak_door[facing=south,open=true,hinge=right,half=upper]"},
        {{1, 0, 5}, 64, 2, "oak_door[facing=west,hinge=left]"},
        {{1, 1, 5}, 64, 8, "oak_door[facing=west,hinge=left,half=upper]"},
        {{5, 0, 5}, 175, 5, "peony"},
        {{5, 1, 5}, 175, 10, "peony[half=upper]"},
        {{3, 1, 2}, 54, 2, "chest[facing=north,type=left]"},
        {{4, 1, 2}, 54, 2, "chest[facing=north,type=right]"},
    };
    uint8_t ids[2][6][6] = {0}, data[2][6][6] = {0}, high_bits[36] = {[18] = 0x10};
    for (size_t i = 0; i < COUNT_OF(cells); i++) {
        nav_cell at = cells[i].at;
        ids[at.y][at.z][at.x] = cells[i].id;
        data[at.y][at.z][at.x] = cells[i].data;
    }
    begin_file();
    put_size((nav_cell){6, 2, 6});
    nbt_put_bytes(&file, "Blocks", ids, sizeof ids);
    nbt_put_bytes(&file, "Data", data, sizeof data);
    nbt_put_bytes(&file, "AddBlocks", high_bits, sizeof high_bits);
    nbt_put_end(&file);

    loaded_world loaded = load_world_file("a.schematic", &file, NULL);
    for (size_t i = 0; i < COUNT_OF(cells); i++)
        assert_block_at(&loaded, cells[i].at.x, cells[i].at.y, cells[i].at.z, cells[i].block);
    assert_contains(text_string(&loaded.warnings), "\"legacy:256\"");
    assert_int_not_equal(nav_world_block_at(loaded.world, (nav_cell){1, 1, 0}), NAV_AIR);
    loaded_world_free(&loaded);
    assert_damage_is_survived("a.schematic", &file, 0, file.size);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(sponge_versions_give_the_same_world_under_either_extension),
        cmocka_unit_test(a_crop_keeps_coordinates),
        cmocka_unit_test(wrong_sizes_and_versions_are_refused),
        cmocka_unit_test(a_saved_schematic_reads_back),
        cmocka_unit_test(damaged_compression_is_named),
        cmocka_unit_test(bombs_and_deep_nesting_are_refused),
        cmocka_unit_test(litematic_regions_share_one_lowest_corner),
        cmocka_unit_test(structures_place_listed_blocks),
        cmocka_unit_test(an_unknown_block_is_solid_with_one_printable_warning),
        cmocka_unit_test(legacy_blocks_are_completed_from_their_neighbours),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
