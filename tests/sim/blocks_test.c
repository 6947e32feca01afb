#include "replay/base/memory.h"
#include "sim/blocks/blocks.h"
#include "tests/support/check.h"

#include <stdlib.h>

static block_state parsed(const char *written)
{
    block_state state;
    problem why;
    if (!block_parse(written, &state, &why))
        fail_msg("%s", why.text);
    return state;
}

static nav_block_def defined(const char *written)
{
    static block_label storage;
    return block_definition(parsed(written), &storage);
}

/* The top of the block over a point of its cell, in sixteenths. */
static int height_at(const char *written, double x, double z)
{
    nav_block_def def = defined(written);
    double top = 0;
    for (const nav_box *box = def.boxes; box < def.boxes + def.box_count; box++)
        if (box->min.x < x && x < box->max.x && box->min.z < z && z < box->max.z)
            top = fmax(top, box->max.y);
    return (int)(top * 16);
}

TEST(unnamed_properties_take_their_defaults)
{
    nav_block_def stairs = defined(" Minecraft:OAK_Stairs[ Facing = East ]");
    assert_string_equal(stairs.name, "oak_stairs");
    assert_string_equal(stairs.state, "facing=east,half=bottom,shape=straight,waterlogged=false");
    assert_int_equal(parsed("stone[]"), parsed("stone"));
    assert_string_equal(defined("cave_air").name, "air");
    assert_string_equal(defined("void_air").name, "air");
}

TEST(former_names_and_states_are_brought_up_to_date)
{
    assert_int_equal(parsed("grass"), parsed("short_grass"));
    assert_int_equal(parsed("grass_path"), parsed("dirt_path"));
    assert_int_equal(parsed("chain[axis=x]"), parsed("iron_chain[axis=x]"));
    static const char *const saved[][2] = {
        {"cobblestone_wall[north=true,east=false]", "cobblestone_wall[north=low]"},
        {"cauldron[level=2]", "water_cauldron[level=2]"},
        {"cauldron[level=0]", "cauldron"},
        {"creaking_heart[active=true,axis=x]", "creaking_heart[axis=x]"},
    };
    for (size_t i = 0; i < COUNT_OF(saved); i++) {
        block_state state;
        problem why;
        assert_true(block_parse_saved(saved[i][0], &state, &why));
        assert_int_equal(state, parsed(saved[i][1]));
    }
}

TEST(mistakes_are_named_with_the_nearest_word)
{
    static const char *const mistakes[][2] = {
        {"oak_stiars", "did you mean \"oak_stairs\""},
        {"oak_stairs[facng=east]", "did you mean \"facing\""},
        {"oak_stairs[facing=eats]", "did you mean \"east\""},
        {"snow[layers=9]", "it has 1, 2, 3, 4, 5, 6, 7, 8"},
        {"stone[facing=east]", "it has none"},
        {"oak_stairs[facing=east", "should end at"},
        {"oak_stairs[east]", "needs a value"},
        {"oak_slab[type=top,type=bottom]", "twice"},
        {"", "unknown block"},
    };
    for (size_t i = 0; i < COUNT_OF(mistakes); i++) {
        block_state state;
        problem why;
        assert_false(block_parse(mistakes[i][0], &state, &why));
        assert_contains(why.text, mistakes[i][1]);
    }
}

TEST(heights_are_the_games)
{
    static const struct {
        const char *block;
        double x, z;
        int sixteenths;
    } heights[] = {
        {"oak_stairs[facing=east]", 0.9, 0.5, 16},
        {"oak_stairs[facing=east]", 0.1, 0.5, 8},
        {"oak_stairs[facing=north]", 0.5, 0.1, 16},
        {"oak_fence", 0.5, 0.5, 24},
        {"oak_fence", 0.5, 0.1, 0},
        {"oak_fence[north=true]", 0.5, 0.1, 24},
        {"cobblestone_wall", 0.5, 0.5, 24},
        {"red_carpet", 0.5, 0.5, 1},
        {"snow", 0.5, 0.5, 0},
        {"snow[layers=5]", 0.5, 0.5, 8},
        {"soul_sand", 0.5, 0.5, 14},
        {"mud", 0.5, 0.5, 14},
        {"dirt_path", 0.5, 0.5, 15},
        {"oak_trapdoor", 0.5, 0.5, 3},
        {"ladder[facing=east]", 0.18, 0.5, 16},
        {"ladder[facing=east]", 0.19, 0.5, 0},
        {"azalea", 0.1, 0.1, 16},
        {"poppy", 0.5, 0.5, 0},
    };
    for (size_t i = 0; i < COUNT_OF(heights); i++)
        assert_int_equal(height_at(heights[i].block, heights[i].x, heights[i].z),
                         heights[i].sixteenths);
}

TEST(traits_follow_the_state)
{
    static const struct {
        const char *block;
        uint32_t traits;
    } blocks[] = {
        {"oak_slab", 0},
        {"oak_slab[waterlogged=true]", NAV_BLOCK_WATER},
        {"kelp", NAV_BLOCK_WATER},
        {"campfire", NAV_BLOCK_HARMS_INSIDE},
        {"campfire[lit=false]", 0},
        {"cactus", NAV_BLOCK_HARMS_INSIDE | NAV_BLOCK_HARMS_ON_TOP},
        {"magma_block", NAV_BLOCK_HARMS_ON_TOP},
        {"twisting_vines_plant", NAV_BLOCK_CLIMBABLE},
        {"honey_block", NAV_BLOCK_SLOWING | NAV_BLOCK_STICKY},
        {"rose_bush", NAV_BLOCK_PLANT},
        {"potted_fern", 0},
    };
    for (size_t i = 0; i < COUNT_OF(blocks); i++)
        assert_int_equal(defined(blocks[i].block).traits, blocks[i].traits);
    assert_near(defined("blue_ice").slipperiness, 0.989, 0);
}

TEST(every_state_reads_back_and_fits_a_world)
{
    nav_world *world = nav_world_create_blocks(NULL);
    bool *shape_tried = allocate(block_shape_count(), sizeof(bool));
    for (block_state state = 0; state < block_state_count(); state++) {
        assert_int_equal(parsed(block_format(state).text), state);
        block_label storage;
        nav_block_def def = block_definition(state, &storage);
        assert_true(strlen(block_name(state)) + strlen(def.state) + 2 < sizeof storage.text);
        nav_block_id id;
        if (!shape_tried[block_shape(state)])
            assert_int_equal(block_add(world, state, &id), NAV_OK);
        shape_tried[block_shape(state)] = true;
    }
    assert_int_equal(nav_world_palette_size(world), block_shape_count());
    free(shape_tried);
    nav_world_destroy(world);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(unnamed_properties_take_their_defaults),
        cmocka_unit_test(former_names_and_states_are_brought_up_to_date),
        cmocka_unit_test(mistakes_are_named_with_the_nearest_word),
        cmocka_unit_test(heights_are_the_games),
        cmocka_unit_test(traits_follow_the_state),
        cmocka_unit_test(every_state_reads_back_and_fits_a_world),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
