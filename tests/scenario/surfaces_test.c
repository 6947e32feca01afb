#include "sim/scenario/override.h"
#include "sim/scenario/world.h"
#include "tests/support/check.h"
#include "tests/support/program.h"
#include "tests/support/save.h"
#include "tests/support/scenarios.h"

#include <stdlib.h>

#define FLOOR "'colliders': [{'min': [0,-1,0], 'max': [4,0,4]}]"

static const char EVERY_KEY[] =
    "{'places': {'spawn': [1,2,3]}, 'world': {"
    " 'profile': {'spacing': 0.3, 'radius': 0.4, 'height': 1.5, 'step_height': 0.2, 'max_slope': "
    "30, 'collision_mask': 4294967295},"
    " 'volumes': [{'min': [0,0,0], 'max': [4,1,2], 'rotation': [0,90,0]}],"
    " 'colliders': [{'min': [0,0.1,0], 'max': [1,0.3,1], 'slope_rise': -0.2, 'slope_axis': 'z', "
    "'layer': 6, 'trigger': true}],"
    " 'meshes': [{'file': 'room.gltf', 'position': [0,5,0], 'exclude': 'Sky', 'obstacles': "
    "['Door*'], 'unwalkable': 'Floor'},"
    "            {'file': 'room.gltf', 'exclude': ['Sky', 'Floor'], 'obstacles': 'Door'},"
    "            {'triangles': [[[0,0,0],[1,0,0],[0,0,1]]], 'scale': [2,1,3], 'rotation': "
    "[0,180,0], 'layer': 2, 'walkable': false}]},"
    " 'agents': [{'id': 'bot', 'at': 'spawn', 'collision_mask': 2}],"
    " 'events': [{'time': 1, 'disable': 'Door-2'}]}";

static const char *room(void)
{
    return scratch_file("room.gltf", contents_of("fuzz/corpus/gltf/room.gltf"));
}

static uint64_t fingerprint_of(const scenario *source)
{
    problem why;
    nav_world *world = scenario_world_build(&source->world, &why);
    if (!world)
        fail_msg("%s", why.text);
    uint64_t fingerprint = nav_world_fingerprint(world);
    nav_world_destroy(world);
    return fingerprint;
}

TEST(every_key_reaches_the_world)
{
    room();
    scenario read = scenario_from_json(EVERY_KEY);
    problem why;
    nav_world *world = scenario_world_build(&read.world, &why);
    const nav_surfaces_def *built = nav_world_surfaces(world);
    assert_int_equal(built->profile.collision_mask, UINT32_MAX);
    assert_position(built->volumes[0].min, 1, 0, -1);
    assert_true(built->colliders[0].trigger && built->colliders[0].slope_axis == NAV_SLOPE_Z);
    assert_int_equal(built->triangle_count, 3);
    assert_true(built->triangles[0].obstacle && built->triangles[2].obstacle);
    assert_position(built->triangles[0].corners[0], 10, 6, 0);
    assert_position(built->triangles[2].corners[2], 0, 0, -3);
    assert_int_equal(built->triangles[2].layer, 2);

    assert_position(read.agents.items[0].at, 1, 2, 3); /* its own place wins over the mesh's */
    assert_position(read.obstacles.items[0].at, 9.5, 6, 0.5);
    assert_string_equal(read.obstacles.items[1].id, "Door-2");
    nav_body_def body = scenario_body_to_nav(&read, read.agents.items[0].body);
    assert_true(body.radius == 0.4 && body.height == 1.5 && body.speed == 2 &&
                body.collision_mask == 2);

    scenario captured = scenario_defaults(NAV_WORLD_BLOCKS);
    scenario_world_capture(world, (nav_cell){-99, -99, -99}, (nav_cell){99, 99, 99},
                           &captured.world);
    assert_int_equal(fingerprint_of(&captured), nav_world_fingerprint(world));
    scenario_free(&captured);
    nav_world_destroy(world);
    scenario_free(&read);
}

TEST(what_is_written_reads_back_the_same)
{
    room();
    scenario first = scenario_from_json(EVERY_KEY);
    problem why;
    assert_true(scenario_save(&first, scratch_path("first.json"), &why));
    scenario second = scenario_from_file(scratch_path("first.json"));
    assert_true(scenario_save(&second, scratch_path("second.json"), &why));
    assert_string_equal(contents_of(scratch_path("first.json")),
                        contents_of(scratch_path("second.json")));
    assert_int_equal(fingerprint_of(&first), fingerprint_of(&second));
    assert_int_equal(second.obstacles.count, 2);
    scenario_free(&first);
    scenario_free(&second);
}

TEST(a_bare_mesh_has_its_places_and_takes_a_profile_from_the_command_line)
{
    scenario bare;
    problem why;
    nav_vec3 at;
    assert_true(scenario_open(room(), NULL, &bare, &why));
    assert_true(scenario_parse_position(&bare, "spawn", &at, &why));
    assert_position(at, 11, 1, 1);
    const char *const settings[] = {"radius=0.5", "profile.radius=0.6"};
    assert_false(scenario_override(
        &bare,
        &(scenario_overrides){.settings = (const char *[]){"profile.radus=1"}, .setting_count = 1},
        &why));
    assert_contains(why.text, "did you mean \"radius\"?");
    scenario_agent agent;
    assert_false(scenario_planning_agent(
        &bare, &(scenario_overrides){.settings = settings, .setting_count = 1}, &agent, &why));
    assert_true(scenario_planning_agent(
        &bare, &(scenario_overrides){.settings = settings, .setting_count = 2}, &agent, &why));
    scenario_agent_free(&agent);
    scenario_free(&bare);
}

TEST(mistakes_are_named)
{
    static const char *const cases[][2] = {
        {"{'world': {" FLOOR "}, 'agents': [{'id': 'a', 'at': [1,0,1], 'height': 2}]}",
         "agents[0]: its height is 2, larger than the 0.5"},
        {"{'world': {'colliders': [{'min': [0,0,0], 'max': [1,1,1], 'slope_rise': 2}]}}",
         "the box is only 1 high"},
        {"{'world': {'colliders': [{'min': [2,0,0], 'max': [1,1,1]}]}}", "no greater than"},
        {"{'world': {'meshes': [{}]}}", "either \"file\" or \"triangles\""},
        {"{'world': {'meshes': [{'file': 'a.obj', 'scale': 0}]}}", "would flatten"},
        {"{'world': {'meshes': [{'triangles': [[[0,0,0]]]}]}}", "three corners"},
        {"{'world': {'meshes': [{'file': 'gone.glb'}]}}", "gone.glb: No such file"},
        {"{'world': {'profile': {}}}", "is for surfaces"},
        {"{'world': {" FLOOR ", 'fill': [{'at': [0,0,0], 'block': 'stone'}]}}", "use an obstacle"},
        {"{'world': {}, 'agents': [{'id': 'a', 'at': [1,0,1], 'collision_mask': 2}]}",
         "is for a world of surfaces"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        scenario read;
        problem why;
        assert_false(scenario_read(scratch_json("a.json", cases[i][0]), &read, &why));
        assert_contains(why.text, "a.json");
        assert_contains(why.text, cases[i][1]);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_key_reaches_the_world),
        cmocka_unit_test(what_is_written_reads_back_the_same),
        cmocka_unit_test(a_bare_mesh_has_its_places_and_takes_a_profile_from_the_command_line),
        cmocka_unit_test(mistakes_are_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
