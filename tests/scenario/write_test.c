#include "replay/base/file.h"
#include "sim/scenario/schema.h"
#include "tests/support/check.h"
#include "tests/support/program.h"
#include "tests/support/save.h"
#include "tests/support/scenarios.h"

#include <ftw.h>
#include <stdlib.h>
#include <unistd.h>

/* A copy, which has outlived its original, reads back from its text as the same value. */
static void assert_round_trip(const char *path)
{
    scenario original = scenario_from_file(path);
    scenario copy = scenario_copy(&original);
    scenario_free(&original);
    original = scenario_from_file(path);

    text written = {0};
    scenario_write(&copy, path, &written);
    scenario again;
    problem why;
    if (!scenario_parse(path, written.bytes, written.size, &again, &why))
        fail_msg("%s\n%s", why.text, written.bytes);
    assert_true(!again.world.file == !original.world.file);
    scenario *both[] = {&original, &again};
    for (size_t i = 0; i < COUNT_OF(both); i++) {
        value_release(&file_type, &both[i]->world.file);
        scenario_model **models[] = {&both[i]->check.model, &both[i]->check.against};
        for (size_t j = 0; j < COUNT_OF(models); j++)
            if (!*models[j])
                *models[j] = scenario_model_create(SCENARIO_MODEL_FULL);
    }
    if (!value_equal(&scenario_type, &original, &again))
        fail_msg("%s changed on its way through\n%s", path, written.bytes);
    free(written.bytes);
    scenario_free(&original);
    scenario_free(&copy);
    scenario_free(&again);
}

static int files_seen;

static int visit(const char *path, const struct stat *status UNUSED, int kind,
                 struct FTW *where UNUSED)
{
    if (kind == FTW_F && path_has_extension(path, ".json") &&
        !path_has_extension(path, ".model.json")) {
        assert_round_trip(path);
        files_seen++;
    }
    return 0;
}

TEST(the_bundled_suite_survives_a_round_trip)
{
    assert_int_equal(nftw("scenarios", visit, 8, 0), 0);
    assert_true(files_seen > 0);
}

/* Each is written as the writer lays it out, so nothing may be lost, added or moved. */
static const char *const canonical[] = {
    "{\n"
    "  'version': 1,\n"
    "  'name': 'blocks',\n"
    "  'description': 'Caf\xC3\xA9 \\\\ \\u001b',\n"
    "  'seed': '18446744073709551615',\n"
    "  'max_time': 0.30000000000000004,\n"
    "  'budget': 50,\n"
    "  'places': {'home': [0.5, 1, -0.5]},\n"
    "  'world': {\n"
    "    'file': 'yard.schem',\n"
    "    'physics': 'java',\n"
    "    'bounds': {'min': [-1, -2, -3], 'max': [4, 5, 6]},\n"
    "    'fill': [\n"
    "      {'from': [9, 0, 9], 'to': [0, 0, 0], 'block': 'stone'},\n"
    "      {'at': [4, 1, 4], 'block': 'oak_stairs[facing=east]'}\n"
    "    ]\n"
    "  },\n"
    "  'agents': [\n"
    "    {\n"
    "      'id': 'bot',\n"
    "      'at': 'home',\n"
    "      'radius': 0.4,\n"
    "      'height': 1,\n"
    "      'speed': 3,\n"
    "      'jump_boost': 2,\n"
    "      'effects': {'speed': 1, 'water_breathing': 255},\n"
    "      'health': 0.5,\n"
    "      'invulnerable': true,\n"
    "      'can_dig': true,\n"
    "      'inventory': {'iron_pickaxe': 1, 'dirt': 65535},\n"
    "      'latency': 0.12,\n"
    "      'velocity': [0, 0, 0],\n"
    "      'model': {'extends': 'full', 'name': 'mine', 'swim': false, 'crouch': false, "
    "'open_doors': false},\n"
    "      'select_model': 'legacy',\n"
    "      'algorithm': 'bfs',\n"
    "      'avoid_agents': false,\n"
    "      'auto_repath': false,\n"
    "      'repath_delay': 0,\n"
    "      'blocked_timeout': 0,\n"
    "      'stuck_timeout': 3,\n"
    "      'goals': [\n"
    "        {'to': [0, 0, 0], 'distance': 1, 'partial': true},\n"
    "        {'to_nearest': ['home'], 'max_time_ms': 5, 'validate_path': false, "
    "'validate_max_nodes': 9},\n"
    "        {'to_entity': 'cow', 'attack_range': 2, 'require_los': false, 'timeout': 1, "
    "'repath_interval': 2},\n"
    "        {'follow': 'raw', 'for': 3, 'distance': 4},\n"
    "        {'wait': 0}\n"
    "      ]\n"
    "    },\n"
    "    {'id': 'raw', 'at': 'home', 'inputs': [{'ticks': 2, 'heading': [0, -1], 'forward': true, "
    "'sneak': true}]},\n"
    "    {'id': 'b', 'at': 'home', 'inputs': [{'ticks': 1, 'use': [0, 0, 0]}, {'ticks': 9, 'dig': "
    "[1, 2, 3]}]},\n"
    "    {'id': 'c', 'at': 'home', 'inputs': [{'ticks': 1, 'place': {'at': [0, 0, 0], 'block': "
    "'ladder[facing=east]'}}]},\n"
    "    {'id': 'a', 'at': 'home', 'inputs': [{'ticks': 1, 'yaw': 0, 'pitch': -9, 'back': true, "
    "'left': true}]}\n"
    "  ],\n"
    "  'obstacles': [\n"
    "    {'id': 'door', 'at': 'home', 'size': [1, 2, 3], 'path': ['home'], 'speed': 2, "
    "'loop': true, 'enabled': false}\n"
    "  ],\n"
    "  'entities': [\n"
    "    {'id': 'cow', 'at': 'home', 'behavior': 'patrol', 'path': [[1, 1, 1]], 'speed': 2}\n"
    "  ],\n"
    "  'events': [\n"
    "    {'time': 0, 'enable': 'door'},\n"
    "    {'time': 1, 'disable': 'door'},\n"
    "    {'time': 2, 'remove': 'cow'},\n"
    "    {'time': 3, 'fill': [{'at': [0, 0, 0], 'block': 'air'}]},\n"
    "    {'time': 4, 'teleport': 'bot', 'to': 'home'}\n"
    "  ],\n"
    "  'expect': [\n"
    "    {'agent': '*', 'status': ['arrived', 'stuck'], 'within': 0, 'not_before': 0, 'target': "
    "0},\n"
    "    {'agent': 'bot', 'max_distance': 1, 'max_repaths': 2, 'max_recoveries': 0, "
    "'max_fall': 4, 'max_damage': 0},\n"
    "    {'agent': 'raw', 'near': {'at': 'home', 'distance': 2}, 'positions': [[0.5, 1, -0.5]], "
    "'tolerance': 0},\n"
    "    {'route': {'from': 'home', 'to': [0, 0, 0], 'reachable': true, 'max_length': 3, "
    "'max_actions': 0}},\n"
    "    {'agent': 'b', 'refused': []},\n"
    "    {'agent': 'c', 'refused': ['out_of_reach', 'no_face']},\n"
    "    {'blocks': [{'at': [0, 0, 0], 'block': 'air'}]},\n"
    "    {'connected': ['home', [0, 0, 0]]}\n"
    "  ],\n"
    "  'check': {'kind': 'stranded', 'model': 'legacy', 'against': 'full', 'from': 'home', "
    "'to': 'home', 'jump_boost': 1}\n"
    "}\n",

    "{\n"
    "  'version': 1,\n"
    "  'name': 'grid',\n"
    "  'tick_rate': 7.5,\n"
    "  'world': {\n"
    "    'costs': {'~': 2.5},\n"
    "    'diagonals': 'always',\n"
    "    'rows': [\n"
    "      '.~',\n"
    "      '@.'\n"
    "    ],\n"
    "    'fill': [\n"
    "      {'at': [1, 1], 'block': '~'}\n"
    "    ]\n"
    "  },\n"
    "  'agents': [\n"
    "    {'id': 'bot', 'at': [0, 0], 'goals': [{'to': [1.25, 0, 1.5]}]}\n"
    "  ],\n"
    "  'expect': [\n"
    "    {'agent': 'bot', 'status': 'fell', 'avoids': {'min': [0, -1, 0], 'max': [1, 1, 1]}},\n"
    "    {'agent': 'bot', 'visits': [{'min': [0, 0, 0], 'max': [1, 1, 1]}, "
    "{'min': [1, 0, 1], 'max': [2, 0, 2]}]}\n"
    "  ]\n"
    "}\n",
};

TEST(every_key_is_written_as_it_was_read)
{
    for (size_t i = 0; i < COUNT_OF(canonical); i++) {
        const char *path = scratch_json("a.json", canonical[i]);
        scenario read = scenario_from_file(path);
        problem why;
        assert_true(scenario_save(&read, scratch_path("b.json"), &why));
        assert_string_equal(contents_of(scratch_path("b.json")), contents_of(path));
        scenario_free(&read);
        assert_round_trip(path);
    }
}

static void assert_names_file(const scenario *self, const char *path, const char *expected)
{
    text written = {0};
    scenario_write(self, path, &written);
    assert_contains(written.bytes, expected);
    free(written.bytes);
}

TEST(a_world_file_is_named_from_where_the_text_goes)
{
    scratch_file("far/down/here.txt", "");
    assert_int_equal(symlink(scratch_path("far/down"), scratch_path("link")), 0);
    scenario read = scenario_from_file(scratch_json("maps/a.json", "{'world': {'file': 'x.map'}}"));
    assert_names_file(&read, scratch_path("b.json"), "\"maps/x.map\"");
    assert_names_file(&read, scratch_path("maps/b.json"), "\"x.map\"");
    assert_names_file(&read, scratch_path("map/new/b.json"), "\"../../maps/x.map\"");
    assert_names_file(&read, scratch_path("link/b.json"), "\"../../maps/x.map\"");
    assert_names_file(&read, NULL, "\"x.map\"");
    scenario_free(&read);
}

TEST(a_scenario_built_in_memory_reads_back)
{
    scenario made = scenario_defaults(NAV_WORLD_BLOCKS);
    scenario_add_fill(&made.world.fills, (nav_cell){0}, (nav_cell){3, 0, 3}, "ice");
    scenario_add_goal(scenario_add_agent(&made, "bot", (nav_vec3){1, 1, 1}), SCENARIO_GOAL_WAIT);
    scenario_add_obstacle(&made, "crate", (nav_vec3){2, 1, 2});
    scenario_add_entity(&made, "cow", (nav_vec3){3, 1, 3});
    scenario_add_event(&made, SCENARIO_EVENT_REMOVE, 2)->id = copy_text("cow");
    scenario_add_expectation(&made, SCENARIO_EXPECT_ROUTE);
    made.name = copy_text("made");
    problem why;
    assert_true(scenario_save(&made, scratch_path("made.json"), &why));
    scenario read = scenario_from_file(scratch_path("made.json"));
    assert_true(value_equal(&scenario_type, &made, &read));
    read.entities.items[0].at.y = 2;
    assert_false(value_equal(&scenario_type, &made, &read));
    scenario_free(&made);
    scenario_free(&read);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_bundled_suite_survives_a_round_trip),
        cmocka_unit_test(every_key_is_written_as_it_was_read),
        cmocka_unit_test(a_world_file_is_named_from_where_the_text_goes),
        cmocka_unit_test(a_scenario_built_in_memory_reads_back),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
