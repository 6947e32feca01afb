#include "sim/blocks/blocks.h"
#include "sim/run/barrier.h"
#include "tests/support/check.h"
#include "tests/support/levels.h"

static label between(const nav_world *world, nav_vec3 from, nav_vec3 to)
{
    nav_body_def body = nav_body_defaults(nav_world_kind_of(world));
    return barrier_label(world, barrier_between(world, &body, from, to));
}

/* Along z = 1, and for either shape of body. */
static void check_level(nav_surfaces_def def, double from_y, double to_x, double to_y,
                        const char *expected)
{
    for (def.profile.shape = 0; def.profile.shape < NAV_BODY_SHAPE_COUNT; def.profile.shape++) {
        nav_world *world = nav_world_create_surfaces(&def);
        label said = between(world, (nav_vec3){1, from_y, 1}, (nav_vec3){to_x, to_y, 1});
        assert_string_equal(said.text, expected);
        nav_world_destroy(world);
    }
}

#define FLOOR SLAB(0, -1, 0, 10, 0, 2)

TEST(it_follows_the_ground_over_steps_and_ramps)
{
    nav_surfaces_def def = LEVEL_DEF(FLOOR, SLAB(2, 0, 0, 8, 0.4, 2), RAMP(3, 0, 0, 5, 2, 2, 1.6),
                                     RAMP(5, 0, 0, 7, 2, 2, -1.6));
    check_level(def, 0, 9, 0, "nothing is in the way");
}

TEST(a_shape_is_a_ledge_only_on_the_way_up)
{
    nav_surfaces_def def = LEVEL_DEF(FLOOR, SLAB(4, 0, 0, 6, 0.5, 2));
    check_level(def, 0, 5, 0.5, "the collider at 5,0.25,1 makes a ledge 0.5 high");
    check_level(def, 0, 9, 0, "the collider at 5,0.25,1 is in the way");
}

TEST(a_trench_is_a_gap_to_cross_and_a_drop_to_enter)
{
    nav_surfaces_def def = LEVEL_DEF(FLOOR, SLAB(0, 0, 0, 3, 2, 2), SLAB(5.5, 0, 0, 10, 2, 2));
    check_level(def, 2, 9, 2, "there is a gap 2.5 wide");
    check_level(def, 2, 4, 0, "the ground drops by 2");
}

TEST(a_slope_may_be_too_steep_and_a_storey_in_the_way)
{
    check_level(LEVEL_DEF(FLOOR, RAMP(3, 0, 0, 5, 4, 2, 4), SLAB(5, 0, 0, 9, 4, 2)), 0, 8, 4,
                "the collider at 4,2,1 is too steep");
    nav_surfaces_def storeys = LEVEL_DEF(FLOOR, SLAB(0, 2, 0, 6, 3, 2));
    check_level(storeys, 0, 5, 3, "the collider at 3,2.5,1 is in the way");
    check_level(storeys, 3, 5, 0, "the collider at 3,2.5,1 is in the way");
    check_level(storeys, 0, 8, 3, "there is nothing to climb for the 3 up");
}

TEST(triangles_make_ledges_too)
{
    const nav_triangle triangles[] = {{{{4, 0, -9}, {4, 0, 9}, {4, 2, 1}}, 1, .name = "cliff"},
                                      {{{4, 2, -2}, {4, 2, 4}, {10, 2, 1}}, 1, .name = "terrace"}};
    nav_surfaces_def def = LEVEL_DEF(FLOOR);
    def.triangles = triangles;
    def.triangle_count = 2;
    check_level(def, 0, 6, 2, "cliff at 4,1,0 makes a ledge 2 high");
}

static void fill(nav_world *world, nav_cell from, nav_cell to, const char *name)
{
    nav_block_id id;
    problem why;
    assert_true(block_add_named(world, name, &id, &why));
    nav_world_fill(world, from, to, id);
}

TEST(blocks_are_stacked_into_ledges_and_may_harm)
{
    nav_world *world = nav_world_create_blocks(NULL);
    const nav_vec3 start = {0.5, 1, 0.5}, end = {9.5, 1, 0.5};
    fill(world, (nav_cell){0, 0, 0}, (nav_cell){9, 0, 0}, "stone");
    fill(world, (nav_cell){1, 1, 0}, (nav_cell){1, 1, 0}, "oak_slab");
    assert_string_equal(between(world, start, end).text, "nothing is in the way");
    fill(world, (nav_cell){6, 0, 0}, (nav_cell){7, 0, 0}, "air");
    assert_string_equal(between(world, start, end).text, "there is a gap 2 wide");
    fill(world, (nav_cell){4, 1, 0}, (nav_cell){4, 2, 0}, "stone");
    assert_string_equal(between(world, start, (nav_vec3){4.5, 3, 0.5}).text,
                        "the stone at 4,2,0 makes a ledge 2 high");
    fill(world, (nav_cell){3, 1, 0}, (nav_cell){3, 1, 0}, "lava");
    assert_string_equal(between(world, start, end).text, "the lava at 3,1,0 would harm it");
    nav_world_destroy(world);
}

TEST(a_grid_has_walls_and_obstacles)
{
    nav_grid_def def = nav_grid_defaults();
    def.cells = (const uint8_t *)"....@.";
    def.columns = 6;
    def.rows = 1;
    nav_world *world = nav_world_create_grid(&def);
    const nav_vec3 start = {0.5, 0, 0.5}, end = {5.5, 0, 0.5};
    assert_string_equal(between(world, start, end).text, "the wall at 4,0 is in the way");
    nav_solid door;
    nav_solid_add(world, NAV_SOLID_OBSTACLE, (nav_box){{2, 0, 0}, {3, 1, 1}}, 0, &door);
    assert_string_equal(between(world, start, end).text, "the obstacle at 2.5,0.5 is in the way");
    nav_world_destroy(world);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_follows_the_ground_over_steps_and_ramps),
        cmocka_unit_test(a_shape_is_a_ledge_only_on_the_way_up),
        cmocka_unit_test(a_trench_is_a_gap_to_cross_and_a_drop_to_enter),
        cmocka_unit_test(a_slope_may_be_too_steep_and_a_storey_in_the_way),
        cmocka_unit_test(triangles_make_ledges_too),
        cmocka_unit_test(blocks_are_stacked_into_ledges_and_may_harm),
        cmocka_unit_test(a_grid_has_walls_and_obstacles),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
