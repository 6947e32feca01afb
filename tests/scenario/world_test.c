#include "sim/scenario/override.h"
#include "sim/scenario/world.h"
#include "tests/support/check.h"
#include "tests/support/program.h"
#include "tests/support/scenarios.h"

static nav_world *build(const scenario *self)
{
    problem why;
    nav_world *world = scenario_world_build(&self->world, &why);
    if (!world)
        fail_msg("%s", why.text);
    return world;
}

static nav_block_def block_at(const nav_world *world, nav_cell cell)
{
    return nav_world_block_def(world, nav_world_block_at(world, cell));
}

static scenario open_around(const char *path, const char *around)
{
    scenario opened;
    problem why;
    if (!scenario_open(path, around, &opened, &why))
        fail_msg("%s", why.text);
    return opened;
}

TEST(fills_apply_in_order_and_around_crops_them)
{
    const char *path = scratch_json(
        "a.json", "{'places': {'well': [2.5, 1, 2.5]}, 'world': {'fill': ["
                  "{'from': [9, 0, 9], 'to': [0, 0, 0], 'block': 'Minecraft:Stone'},"
                  "{'at': [2, 0, 2], 'block': 'water'}, {'at': [9, 1, 9], 'block': 'ice'}]}}");
    scenario cropped = open_around(path, "well,1");
    nav_world *world = build(&cropped);
    assert_string_equal(block_at(world, (nav_cell){2, 0, 2}).name, "water");
    assert_string_equal(block_at(world, (nav_cell){3, 0, 1}).name, "stone");
    assert_position(nav_world_bounds(world).min, 1, 0, 1);
    assert_position(nav_world_bounds(world).max, 4, 1, 4);
    nav_world_destroy(world);
    scenario_free(&cropped);

    problem why;
    assert_false(scenario_open(path, "1,2,3", &cropped, &why));
    assert_string_equal(why.text, "--around 1,2,3: \"1,2\" is not a position; write x,y,z");
    assert_false(scenario_open(path, "1,2,3,-1", &cropped, &why));
    assert_contains(why.text, "a radius");
}

TEST(a_bare_map_is_cropped_and_captured)
{
    scenario opened = open_around(
        scratch_file("Yard.MAP", "type octile\nheight 2\nwidth 4\nmap\n.S..\nT...\n"), "0,0,1");
    *LIST_ADD(&opened.world.costs) = (scenario_terrain_cost){copy_text("S"), 4};
    opened.world.diagonals = NAV_DIAGONALS_NONE;
    scenario_add_fill(&opened.world.fills, (nav_cell){3, 0, 1}, (nav_cell){3, 0, 1}, "G");
    nav_world *world = build(&opened);
    assert_memory_equal(nav_world_grid(world)->cells, ".S@@T.@G", 8);

    scenario_world_capture(world, (nav_cell){0}, (nav_cell){0}, &opened.world);
    nav_world_destroy(world);
    assert_null(opened.world.file);
    world = build(&opened);
    assert_memory_equal(nav_world_grid(world)->cells, ".S@@T.@G", 8);
    assert_near(nav_world_grid(world)->costs['S'], 4, 0);
    assert_int_equal(nav_world_grid(world)->diagonals, NAV_DIAGONALS_NONE);
    nav_world_destroy(world);
    scenario_free(&opened);
}

static nav_cell random_cell(nav_random *random)
{
    int32_t x = (int32_t)nav_random_below(random, 12) - 6;
    int32_t y = (int32_t)nav_random_below(random, 12) - 6;
    return (nav_cell){x, y, (int32_t)nav_random_below(random, 12) - 6};
}

static void assert_same_within(const nav_world *original, const nav_world *rebuilt, int32_t reach)
{
    for (int32_t i = 0; i < 12 * 12 * 12; i++) {
        nav_cell cell = {i % 12 - 6, i / 12 % 12 - 6, i / 144 - 6};
        bool inside = cell.x >= -reach && cell.x <= reach && cell.y >= -reach && cell.y <= reach &&
                      cell.z >= -reach && cell.z <= reach;
        nav_block_def expected =
            inside ? block_at(original, cell) : nav_world_block_def(original, NAV_AIR);
        assert_string_equal(block_at(rebuilt, cell).name, expected.name);
        assert_string_equal(block_at(rebuilt, cell).state, expected.state);
    }
}

TEST(captured_fills_rebuild_the_region_and_no_more)
{
    static const char *const blocks[] = {"air", "stone", "oak_slab", "oak_slab[type=top]"};
    nav_random random = {1};
    for (int round = 0; round < 30; round++) {
        scenario made = scenario_defaults(NAV_WORLD_BLOCKS);
        for (size_t i = 0; i < 8; i++) {
            nav_cell from = random_cell(&random);
            scenario_add_fill(&made.world.fills, from, random_cell(&random), blocks[i % 4]);
        }
        nav_world *original = build(&made);
        scenario_world_capture(original, (nav_cell){-4, -4, -4}, (nav_cell){4, 4, 4}, &made.world);
        nav_world *rebuilt = build(&made);
        assert_same_within(original, rebuilt, 4);
        nav_world_destroy(original);
        nav_world_destroy(rebuilt);
        scenario_free(&made);
    }
}

TEST(a_box_is_captured_as_one_fill_however_far_apart_they_lie)
{
    scenario read = scenario_from_json(
        "{'world': {'fill': [{'at': [9000000, 70, -9000000], 'block': 'ladder[facing=west]'},"
        " {'from': [0, -20, -20], 'to': [20, 3, 20], 'block': 'dirt'},"
        " {'from': [-20, -20, -20], 'to': [-1, 3, 20], 'block': 'dirt'}]}}");
    nav_world *world = build(&read);
    scenario_fills fills = {0};
    scenario_fills_capture(world, (nav_cell){INT32_MIN, INT32_MIN, INT32_MIN},
                           (nav_cell){INT32_MAX, INT32_MAX, INT32_MAX}, &fills);
    assert_int_equal(fills.count, 2);
    assert_string_equal(fills.items[1].block, "ladder[facing=west]");
    scenario_fills_free(&fills);
    nav_world_destroy(world);
    scenario_free(&read);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(fills_apply_in_order_and_around_crops_them),
        cmocka_unit_test(a_bare_map_is_cropped_and_captured),
        cmocka_unit_test(captured_fills_rebuild_the_region_and_no_more),
        cmocka_unit_test(a_box_is_captured_as_one_fill_however_far_apart_they_lie),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
