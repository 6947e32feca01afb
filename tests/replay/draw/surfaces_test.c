#include "replay/draw/layers.h"
#include "tests/support/check.h"
#include "tests/support/stories.h"

#define WALKER "'agents': [{'id': 'bot', 'at': [1,0,1], 'goals': [{'to': [1,0,3]}]}]"
#define FLOOR "{'min': [0,-1,0], 'max': [8,0,4]}"

static color color_at(story *shown, const char *layers, nav_vec3 point)
{
    problem why;
    assert_true(layers_parse(layers, &shown->view.layers, &why));
    canvas image = {0};
    scene_draw(shown->scene, &shown->view, &image);
    screen_point at = story_pixel(shown, point);
    color seen = image.pixels[(int)at.y * image.width + (int)at.x];
    canvas_free(&image);
    return seen;
}

static bool is_green(color seen)
{
    return (seen >> 8 & 0xff) > (seen >> 16) + 40 && (seen >> 8 & 0xff) > (seen & 0xff) + 15;
}

static story from_above(const char *json)
{
    return story_open(
        json, (view_request){.width = 640, .height = 400, .top_down = true, .whole_world = true});
}

TEST(the_walkable_area_is_green_up_to_the_edge_of_its_volume)
{
    story shown = from_above("{'world': {'colliders': [" FLOOR
                             "], 'volumes': [{'min': [0,-1,0], 'max': [4.05,1,4]}]}, " WALKER "}");
    assert_false(is_green(color_at(&shown, "trail", (nav_vec3){3.9, 0, 2})));
    assert_true(is_green(color_at(&shown, "walkable", (nav_vec3){3.9, 0, 2})));
    assert_false(is_green(color_at(&shown, "walkable", (nav_vec3){4.15, 0, 2})));
    story_close(&shown);
}

TEST(only_the_smaller_island_has_a_rim)
{
    story shown = from_above("{'world': {'colliders': [" FLOOR
                             ", {'min': [9,-1,0], 'max': [12,0,4]}]}, " WALKER "}");
    assert_true(is_green(color_at(&shown, "walkable,islands", (nav_vec3){7.5, 0, 2})));
    assert_false(is_green(color_at(&shown, "walkable,islands", (nav_vec3){9.5, 0, 2})));
    assert_true(is_green(color_at(&shown, "walkable,islands", (nav_vec3){10.5, 0, 2})));
    story_close(&shown);
}

TEST(the_cutaway_lifts_a_roof_of_either_kind)
{
    static const char *const houses[] = {
        "{'world': {'colliders': [" FLOOR
        ", {'min': [-1,2,-1], 'max': [9,3,5]}], 'volumes': [" FLOOR "]}, " WALKER "}",
        "{'world': {'colliders': [" FLOOR
        "], 'meshes': [{'triangles': [[[-1,2,-1],[20,2,-1],[-1,2,9]]]}], 'volumes': [" FLOOR
        "]}, " WALKER "}",
    };
    for (size_t i = 0; i < COUNT_OF(houses); i++) {
        story shown = from_above(houses[i]);
        assert_true(is_green(color_at(&shown, "walkable", (nav_vec3){4, 0, 2})));
        shown.view.cutaway = false;
        assert_false(is_green(color_at(&shown, "walkable", (nav_vec3){4, 0, 2})));
        story_close(&shown);
    }
}

TEST(a_floor_that_is_wound_as_a_ceiling_is_still_drawn)
{
    story shown = from_above("{'world': {'colliders': [" FLOOR "], 'meshes': [{'triangles': "
                             "[[[9,0,0],[13,0,0],[9,0,4]]]}]}, " WALKER "}");
    assert_true(is_green(color_at(&shown, "walkable", (nav_vec3){10, 0, 1})));
    story_close(&shown);
}

static int warmth_at(story *shown, nav_vec3 point)
{
    color seen = color_at(shown, "memory", point);
    return (int)(seen >> 16) - (int)(seen & 0xff);
}

TEST(the_way_that_a_threat_came_fades_with_its_memory)
{
    story shown = from_above(
        "{'world': {'colliders': [{'min': [0,-1,0], 'max': [16,0,8]}]}, 'threats': [{'id': 't', "
        "'at': [1,0,6], 'radius': 1, 'path': [[15,0,6]], 'speed': 2, 'memory': 4}], "
        "'agents': [{'id': 'bot', 'at': [1,0,1], 'goals': [{'wait': 7}]}]}");
    shown.view.tick = 120;
    int bare = warmth_at(&shown, (nav_vec3){8, 0, 3});
    assert_int_equal(warmth_at(&shown, (nav_vec3){2, 0, 6}), bare);
    assert_true(warmth_at(&shown, (nav_vec3){7, 0, 6}) > bare);
    assert_true(warmth_at(&shown, (nav_vec3){11, 0, 6}) > warmth_at(&shown, (nav_vec3){7, 0, 6}));
    story_close(&shown);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_walkable_area_is_green_up_to_the_edge_of_its_volume),
        cmocka_unit_test(only_the_smaller_island_has_a_rim),
        cmocka_unit_test(the_cutaway_lifts_a_roof_of_either_kind),
        cmocka_unit_test(a_floor_that_is_wound_as_a_ceiling_is_still_drawn),
        cmocka_unit_test(the_way_that_a_threat_came_fades_with_its_memory),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
