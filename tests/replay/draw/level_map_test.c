#include "replay/base/memory.h"
#include "replay/base/vector.h"
#include "replay/draw/map/panel.h"
#include "replay/draw/map/relief.h"
#include "replay/draw/theme.h"
#include "tests/support/check.h"

#include <stdlib.h>

enum { SIDE = 40, SPOT_LIMIT = 200 };

static nav_world *world;
static nav_block_id stone;
static LIST(nav_vec3) ground;
static map_spot spots[SPOT_LIMIT];
static size_t spot_count;

static int begin(void **unused)
{
    (void)unused;
    world = nav_world_create_blocks(NULL);
    nav_box cube = {{0, 0, 0}, {1, 1, 1}};
    nav_world_add_block(world, &(nav_block_def){"stone", .boxes = &cube, .box_count = 1}, &stone);
    spot_count = 0;
    return 0;
}

static int end(void **unused)
{
    (void)unused;
    nav_world_destroy(world);
    free(ground.items);
    memset(&ground, 0, sizeof ground);
    return 0;
}

/* A square that was reached, with its surface at `y`. */
static void add_floor(int x, int y, int z, int side)
{
    nav_world_fill(world, (nav_cell){x, y - 1, z}, (nav_cell){x + side - 1, y - 1, z + side - 1},
                   stone);
    for (int row = z; row < z + side; row++)
        for (int column = x; column < x + side; column++)
            *LIST_ADD(&ground) = (nav_vec3){column + 0.5, y, row + 0.5};
}

static void add_spot(const char *kind, nav_vec3 at)
{
    map_spot *spot = &spots[spot_count++];
    *spot = (map_spot){kind, at, {&spot->at, 1}, false};
}

static level_map the_map(void)
{
    return (level_map){world, .ground = {ground.items, ground.count}, .spacing = 1, .spots = spots,
                       .spot_count = spot_count};
}

static size_t count_storeys(void)
{
    level_map map = the_map();
    storey_list storeys = storeys_choose(&map);
    storeys_free(&storeys);
    return storeys.count;
}

/* What is drawn at a place, on the storey that it belongs to. */
static void assert_drawn(nav_vec3 place, uint8_t tag, double height)
{
    level_map map = the_map();
    storey_list storeys = storeys_choose(&map);
    kind_list kinds = kinds_of(&map);
    slice storey = slice_make(&map, &kinds, &storeys, storey_of(&storeys, place));
    relief seen =
        relief_make(world, &storey, (camera_pose){{place.x, 0, place.z}, 0, 90, 4}, 41, 41);
    assert_int_equal(seen.tags[41 * 41 / 2], tag);
    if (!isnan(height))
        assert_near(-seen.image.depths[41 * 41 / 2], height, 1e-3);
    relief_free(&seen);
    slice_free(&storey);
    storeys_free(&storeys);
}

TEST(hills_and_ladders_are_one_storey)
{
    for (int i = 0; i < 8; i++)
        add_floor(4 * i, 5 * i, 0, 4);
    for (int y = 1; y < 5; y++)
        for (int z = 0; z < 4; z++)
            *LIST_ADD(&ground) = (nav_vec3){3.5, y, z + 0.5};
    assert_int_equal(count_storeys(), 1);
}

TEST(each_floor_of_a_house_has_a_panel_and_its_roof_is_lifted)
{
    for (int y = 0; y < 12; y += 4)
        add_floor(0, y, 0, SIDE);
    nav_world_fill(world, (nav_cell){0, 11, 0}, (nav_cell){SIDE, 11, SIDE}, stone);
    nav_world_fill(world, (nav_cell){SIDE, 0, 0}, (nav_cell){SIDE, 11, SIDE}, stone);
    add_spot("trap", (nav_vec3){5.5, 4, 5.5});
    assert_int_equal(count_storeys(), 3);
    assert_drawn((nav_vec3){5.5, 0, 5.5}, TAG_REACHED, 0);
    assert_drawn((nav_vec3){5.5, 4, 5.5}, TAG_SPOT, 4);
    assert_drawn((nav_vec3){5.5, 8, 5.5}, TAG_REACHED, 8);
    assert_drawn((nav_vec3){SIDE + 0.5, 4, 5.5}, TAG_SOLID, NAN);
}

TEST(a_small_bridge_has_a_close_up_only_if_a_spot_is_under_it)
{
    add_floor(0, 0, 0, 100);
    add_floor(50, 4, 50, 3);
    assert_int_equal(count_storeys(), 1);
    add_spot("snag", (nav_vec3){51.5, 0, 51.5});
    level_map map = the_map();
    storey_list storeys = storeys_choose(&map);
    assert_int_equal(storeys.count, 2);
    assert_true(storey_is_cropped(&storeys, 0));
    assert_int_equal(storey_of(&storeys, spots[0].at), 0);
    storeys_free(&storeys);
}

TEST(every_spot_of_a_tall_tower_can_be_seen)
{
    for (int floor = 0; floor < 16; floor++) {
        add_floor(0, 4 * floor, 0, SIDE);
        add_spot("snag", (nav_vec3){4.5 + 10 * (floor % 4), 4 * floor, 4.5 + 10 * (floor >> 2)});
    }
    assert_int_equal(count_storeys(), STOREY_LIMIT);
    for (size_t i = 0; i < spot_count; i++)
        assert_drawn(spots[i].at, TAG_SPOT, spots[i].at.y);
}

TEST(a_huge_world_is_cropped_to_what_was_reached)
{
    add_floor(1000000, 0, 0, SIDE);
    nav_world_fill(world, (nav_cell){-9000, 0, -9000}, (nav_cell){-9000, 0, -9000}, stone);
    level_map map = the_map();
    storey_list storeys = storeys_choose(&map);
    nav_box frame = storeys.items[0].frame;
    assert_true(box_holds(frame, ground.items[0]));
    assert_true(frame.max.x - frame.min.x < 2 * SIDE);
    storeys_free(&storeys);
}

TEST(on_surfaces_ground_reaches_the_walls_and_stops_there)
{
    nav_world_destroy(world);
    nav_collider slabs[] = {{{{0, -1, 0}, {10, 0, 10}}, .layer = 1},
                            {{{0, 3, 0}, {10, 4, 10}}, .layer = 1}};
    nav_triangle wall = {{{5, 0, -20}, {5, 0, 20}, {5, 3, 5}}, .layer = 1};
    nav_surfaces_def def = nav_surfaces_defaults();
    def.colliders = slabs;
    def.collider_count = COUNT_OF(slabs);
    def.triangles = &wall;
    def.triangle_count = 1;
    world = nav_world_create_surfaces(&def);
    for (int z = 0; z < 10; z++)
        for (int x = 0; x < 5; x++)
            *LIST_ADD(&ground) = (nav_vec3){x + 0.1, 0, z + 0.5};
    assert_drawn((nav_vec3){4.7, 0, 5}, TAG_REACHED, 0);
    assert_drawn((nav_vec3){5, 0, 5}, TAG_SOLID, NAN);
    assert_drawn((nav_vec3){5.35, 0, 5}, TAG_UNREACHED, 0);
}

TEST(no_two_kinds_look_alike_and_the_usual_ones_never_change)
{
    char names[KIND_LIMIT + 5][2] = {{0}};
    add_spot("stuck", (nav_vec3){0});
    add_spot("snag", (nav_vec3){0});
    add_spot("trap", (nav_vec3){0});
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        names[i][0] = (char)('A' + i);
        add_spot(names[i], (nav_vec3){0});
    }
    level_map map = the_map();
    kind_list kinds = kinds_of(&map);
    assert_int_equal(kinds.count, KIND_LIMIT);
    assert_int_equal(kinds.items[KIND_LIMIT - 1].count, spot_count - KIND_LIMIT + 1);
    assert_int_equal(kinds.items[2].sign.hue, HUE_PURPLE);
    for (size_t i = 0; i < kinds.count; i++)
        for (size_t other = 0; other < i; other++)
            assert_true(kinds.items[i].sign.hue != kinds.items[other].sign.hue ||
                        kinds.items[i].sign.shape != kinds.items[other].sign.shape);
}

static size_t count_numbered(void)
{
    level_map map = the_map();
    map_sheet sheet = {&map, storeys_choose(&map), .kinds = kinds_of(&map)};
    font_set_scale(&sheet.fonts, 1);
    canvas_resize(&sheet.image, 400, 400);
    canvas_clear(&sheet.image, 0, 0);
    panel_draw(&sheet, 0, sheet.image.clip);
    canvas_free(&sheet.image);
    font_set_free(&sheet.fonts);
    storeys_free(&sheet.storeys);
    return sheet.numbered;
}

TEST(spots_at_one_place_are_numbered_while_there_is_room)
{
    add_floor(0, 0, 0, SIDE);
    while (spot_count < 8)
        add_spot("snag", (nav_vec3){0.5, 0, 20.5});
    assert_int_equal(count_numbered(), 8);
    while (spot_count < SPOT_LIMIT)
        add_spot("snag", (nav_vec3){0.5, 0, 20.5});
    assert_in_range(count_numbered(), 9, 40);
}

static text encode(void)
{
    level_map map = the_map();
    map.title = "100%s \xff\n<b>";
    text png = {0};
    level_map_encode_png(&map, &png);
    assert_memory_equal(png.bytes, "\x89PNG", 4);
    return png;
}

TEST(an_empty_world_and_stray_spots_give_the_same_picture_each_time)
{
    text bare = encode();
    add_spot("fell", (nav_vec3){3, -1e6, 3});
    add_spot("leak", (nav_vec3){NAN, INFINITY, 1e300});
    text first = encode(), second = encode();
    assert_int_not_equal(first.size, bare.size);
    assert_int_equal(first.size, second.size);
    assert_memory_equal(first.bytes, second.bytes, first.size);
    free(bare.bytes);
    free(first.bytes);
    free(second.bytes);
}

#define MAP_TEST(name) cmocka_unit_test_setup_teardown(name, begin, end)

int main(void)
{
    const struct CMUnitTest tests[] = {
        MAP_TEST(hills_and_ladders_are_one_storey),
        MAP_TEST(each_floor_of_a_house_has_a_panel_and_its_roof_is_lifted),
        MAP_TEST(a_small_bridge_has_a_close_up_only_if_a_spot_is_under_it),
        MAP_TEST(every_spot_of_a_tall_tower_can_be_seen),
        MAP_TEST(a_huge_world_is_cropped_to_what_was_reached),
        MAP_TEST(on_surfaces_ground_reaches_the_walls_and_stops_there),
        MAP_TEST(no_two_kinds_look_alike_and_the_usual_ones_never_change),
        MAP_TEST(spots_at_one_place_are_numbered_while_there_is_room),
        MAP_TEST(an_empty_world_and_stray_spots_give_the_same_picture_each_time),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
