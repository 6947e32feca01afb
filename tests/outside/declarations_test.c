/* What an adapter says of itself: the bodies that it serves, and the names of its moves. */
#include "sim/oracle/trial.h"
#include "sim/outside/binding.h"
#include "tests/support/check.h"
#include "tests/support/program.h"
#include "tests/support/query.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Each of these is good until its next call. In JSON, ' stands for ". */

static const char *json(const char *written)
{
    return contents_of(scratch_json("words", written));
}

static const char *plugin(const char *way, const char *bodies)
{
    static char name[512];
    const char *folder = getenv("WAYPROOF_BUILD");
    snprintf(name, sizeof name, "plugin:%s/tests/outside/plain.so", folder ? folder : "build");
    setenv("TEST_PLUGIN", way, 1);
    if (bodies)
        setenv("TEST_BODIES", json(bodies), 1);
    else
        unsetenv("TEST_BODIES");
    return name;
}

/* It has no route anywhere, and writes the bodies that it is told of to the file "told". */
static const char *listener(const char *world, const char *bodies)
{
    static char command[2048];
    snprintf(command, sizeof command,
             "exec:sed -un -e '/\"type\": \"body\"/w %s' -e 's/^{\"id\": 1,.*/{\"id\": 1, "
             "\"version\": 1, \"name\": \"sed\", \"worlds\": [\"%s\"], \"offers\": [\"routes\"], "
             "\"bodies\": %s}/p; t; s/^\\({\"id\": [0-9]*\\),.*/\\1, \"found\": false}/p'",
             scratch_path("told"), world, json(bodies));
    return command;
}

static const char *bodies_told(const char *world, const char *bodies)
{
    WAYPROOF("fuzz", "--check", "physics", "--model", listener(world, bodies), "--runs", "80",
             "--blind", "--overlooked", "0", "--out", scratch_path("none"));
    const char *told = contents_of(scratch_path("told"));
    assert_true(*told);
    return told;
}

static int count_of(const char *told, const char *words)
{
    const char *sought = json(words);
    int count = 0;
    for (const char *at = told; (at = strstr(at, sought)); at++)
        count++;
    return count;
}

/* Every body has one of the two, and each is had by some. */
static void assert_either(const char *told, const char *first, const char *second)
{
    assert_true(count_of(told, first) > 0 && count_of(told, second) > 0);
    assert_int_equal(count_of(told, first) + count_of(told, second), count_of(told, "\n"));
}

static void assert_all(const char *told, const char *words)
{
    assert_int_equal(count_of(told, words), count_of(told, "\n"));
}

TEST(one_that_declares_none_is_fuzzed_with_the_usual_body)
{
    const char *told = bodies_told("grid", "null");
    assert_all(told, "'radius': 0.3, 'radius_z': 0.3,");
    assert_all(told, "'flying': false");
    told = bodies_told("blocks", "null");
    assert_all(told, "'jump_boost': 0,");
    assert_all(told, "'health': 20,");
    assert_either(told, "'can_dig': true", "'can_dig': false");
}

TEST(the_fuzzer_tries_those_that_are_declared_and_no_others)
{
    const char *told = bodies_told("grid", "[{'radius': 0.45}, {'radius': 0.8, 'flying': true}]");
    assert_either(told, "'radius': 0.45, 'radius_z': 0.45,", "'radius': 0.8, 'radius_z': 0.8,");
    assert_int_equal(count_of(told, "'flying': true"), count_of(told, "'radius': 0.8"));

    told = bodies_told("blocks",
                       "{'jump_boost': {'min': 6, 'max': 7}, 'inventory': {'dirt': [0, 5]}}");
    assert_either(told, "'jump_boost': 6,", "'jump_boost': 7,");
    assert_either(told, "'inventory': {},", "'inventory': {'dirt': 5},");
    assert_all(told, "'can_dig': false");
    assert_all(told, "'latency': 0}");

    told = bodies_told("blocks", "{'effects': {'haste': [0, 2]}, 'health': 7}");
    assert_either(told, "'haste': 0,", "'haste': 2,");
    assert_all(told, "'health': 7,");

    told = bodies_told("surfaces", "{'radius': [0.25, 0.4], 'height': 0.3}");
    assert_either(told, "'radius': 0.25,", "'radius': 0.4,");
    assert_all(told, "'height': 0.3,");
}

static program_result run_with(const char *bodies, const char *setting)
{
    const char *field = scratch_json(
        "field.json", "{'world': {'rows': ['.....', '.....', '.....']}, 'agents': [{'id': 'bot', "
                      "'at': [1, 1], 'goals': [{'to': [3, 1]}]}]}");
    return WAYPROOF("run", field, "--model", plugin("moves", bodies), "--set", setting);
}

static void assert_refused(program_result result, const char *words)
{
    assert_exits(result, 2);
    assert_contains(strstr(result.out, "serves") ? result.out : result.err, json(words));
}

TEST(a_body_that_it_does_not_serve_is_an_error)
{
    const char *bodies = "[{'radius': {'max': 0.5}}, {'radius': [0.7, 0.9], 'flying': 'any'}]";
    assert_exits(run_with(bodies, "radius=0.5"), 0);
    assert_exits(run_with(bodies, "radius=0.9"), 0);
    assert_exits(run_with(bodies, "speed=7"), 0);
    assert_refused(run_with(bodies, "radius=0.8"), "trial serves no body with radius 0.8");
    assert_refused(run_with("{'radius': [0.7, 0.9]}", "radius=0.8"), "has 'radius': [0.7, 0.9]");
    assert_refused(run_with(bodies, "flying=true"), "with flying true");
    assert_refused(run_with("{}", "radius_z=0.4"), "leaves that key out");
    assert_exits(run_with("{'world': 'blocks'}", "radius=0.8"), 0);
    assert_exits(run_with("'any'", "flying=true"), 0);
    assert_exits(run_with(NULL, "radius=0.8"), 0);
}

TEST(terrain_and_handling_are_only_for_one_that_names_them)
{
    const char *const unaware[][2] = {{"grid", "null"}, {"grid", "'any'"}, {"surfaces", "{}"}};
    for (size_t i = 0; i < COUNT_OF(unaware); i++) {
        const char *told = bodies_told(unaware[i][0], unaware[i][1]);
        assert_int_equal(count_of(told, "terrain") + count_of(told, "turn_rate") +
                             count_of(told, "acceleration"),
                         0);
    }
    const char *told = bodies_told("grid", "{'terrain': 'any', 'turn_rate': 'any'}");
    assert_true(count_of(told, "'terrain': {") > 0 && count_of(told, "'turn_rate'") > 0);
    assert_int_equal(count_of(told, "acceleration"), 0);

    assert_refused(run_with("'any'", json("terrain={'W': 1}")), "with terrain true");
    assert_exits(run_with("{}", "turn_rate=90"), 0); /* since our follower does the steering */
}

TEST(a_plugin_has_the_bodys_terrain_over_the_grids)
{
    const char *lake = scratch_json(
        "lake.json", "{'world': {'rows': ['.W.', '.S.']}, 'agents': [{'id': 'bot', 'at': [0, 1], "
                     "'terrain': {'W': 1, 'S': 0}, 'goals': [{'to': [2, 1]}]}], "
                     "'expect': [{'agent': 'bot', 'status': 'arrived', 'max_recoveries': 0}]}");
    assert_exits(WAYPROOF("run", lake, "--model", plugin("moves", "{'terrain': 'any'}")), 0);
}

/* It heads for its goal at a steady speed, and never brakes. */
TEST(a_pilot_that_overshoots_is_caught_if_it_serves_vehicles)
{
    const char *yard = scratch_json(
        "yard.json", "{'world': {'rows': ['.........', '.........', '.........', '.........', "
                     "'.........', '.........', '.........', '.........', '.........']}, "
                     "'agents': [{'id': 'bot', 'at': [1, 1], 'goals': [{'to': [4, 1]}, "
                     "{'to': [4, 3], 'distance': 0.2}]}], "
                     "'expect': [{'agent': 'bot', 'status': 'arrived'}]}");
    assert_exits(WAYPROOF("run", yard, "--model", plugin("controls", "{'turn_rate': 'any'}")), 0);
    assert_exits(WAYPROOF("run", yard, "--set", "turn_rate=45"), 0);
    assert_exits(WAYPROOF("run", yard, "--model", plugin("controls", "{'turn_rate': 'any'}"),
                          "--set", "turn_rate=45"),
                 1);
    assert_refused(
        WAYPROOF("run", yard, "--model", plugin("controls", "{}"), "--set", "turn_rate=45"),
        "serves no body with turn_rate 45");
}

TEST(the_fuzzer_refuses_such_a_setting_at_once)
{
    assert_refused(WAYPROOF("fuzz", "--model", plugin("moves", "{}"), "--set", "flying=true",
                            "--runs", "5", "--out", scratch_path("none")),
                   "trial serves no body with flying true");
}

TEST(the_shrinker_keeps_to_them)
{
    const char *lane = scratch_json(
        "lane.json",
        "{'world': {'fill': [{'from': [0, 0, 0], 'to': [2, 0, 0], 'block': 'stone'}]},"
        "'agents': [{'id': 'bot', 'at': [0.5, 1, 0.5], 'jump_boost': 4, 'can_dig': true,"
        "'goals': [{'to': [2.5, 1, 0.5]}]}]}");
    const char *small = scratch_path("small.json");
    assert_exits(WAYPROOF("shrink", lane, "--out", small, "--model",
                          listener("blocks", "{'jump_boost': {'min': 2}, 'can_dig': true}")),
                 0);
    assert_near(number_at(contents_of(small), "agents.0.jump_boost"), 2, 0);
    assert_true(bool_at(contents_of(small), "agents.0.can_dig"));
}

TEST(declarations_are_shown_and_it_is_exercised_with_a_body_that_it_serves)
{
    program_result shown = WAYPROOF(
        "adapter", plugin("moves", "{'radius': [0.4, {'min': 1}],\n"
                                   "'effects': ['speed'], 'inventory': {'minecraft:dirt': 3}}"));
    assert_exits(shown, 0);
    assert_contains(shown.out, json("[{'radius': [0.4, {'min': 1}], 'effects': {'speed': 'any'}, "
                                    "'inventory': {'dirt': 3}}]"));
    const char *report = WAYPROOF("adapter", plugin("nearest", "{'radius': 0.4}"), "--json").out;
    assert_true(bool_at(report, "optimal"));
    assert_true(number_at(report, "bodies.0.radius") == 0.4);
    assert_false(bool_at(WAYPROOF("adapter", plugin("moves", NULL), "--json").out, "optimal"));
}

TEST(a_bad_declaration_says_what_is_wrong)
{
    static const char *const cases[][2] = {
        {"[]", "is empty"},
        {"{'radius': ", "hello->bodies"},
        {"3", "must be an object"},
        {"{'raduis': 1}", "'raduis' is not one of radius,"},
        {"{'radius': 0}", "no body has 0"},
        {"{'radius': []}", "the list is empty"},
        {"{'radius': {'min': 2, 'max': 1}}", "from 2 to 1 is empty"},
        {"{'radius': {'from': 1}}", "no 'from'"},
        {"{'jump_boost': 1.5}", "whole numbers"},
        {"{'flying': 1}", "true, false"},
        {"{'effects': ['sped']}", "'sped' is not one of speed,"},
        {"{'inventory': {'drit': 1}}", "dirt"},
        {"{'world': 'mesh'}", "'surfaces'"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        program_result result = WAYPROOF("adapter", plugin("moves", cases[i][0]));
        assert_exits(result, 1);
        assert_contains(result.out, json(cases[i][1]));
    }
}

/* Of a move that it gives on a trip from the first cell of a field to the last. */
static move_label label_in(const char *command, nav_vec3 from, nav_vec3 to)
{
    const char *field = json("{'world': {'rows': ['...', '...']}}");
    problem why;
    scenario source;
    trial in = {0};
    simulator *sim = simulator_create();
    scenario_model *model = must(scenario_model_load(command, &why));
    assert_true(scenario_parse("field", field, strlen(field), &source, &why) &&
                simulator_load(sim, &source, &why) &&
                trial_open(&in, sim, nav_body_defaults(NAV_WORLD_GRID), model, NULL, &why));
    nav_vec3 start = {0.5, 0, 0.5}, end = {2.5, 0, 1.5};
    trial_search(&in, &in.model, trial_query(&in, NAV_ALGORITHM_ASTAR, start, &end, 0.1));
    move_label found = label_of_move(in.model.graph, from, to);
    assert_string_equal(label_of_move(in.against.graph, from, to).text, "");
    simulator_destroy(sim);
    scenario_model_destroy(model);
    scenario_free(&source);
    pathfinders_stop_all();
    return found;
}

TEST(moves_and_points_keep_their_labels)
{
    char *host = text_format("exec:TEST_PLUGIN=moves %s/wayproof-plugin %s",
                             getenv("WAYPROOF_BUILD") ? getenv("WAYPROOF_BUILD") : "build",
                             plugin("moves", NULL) + strlen("plugin:"));
    nav_vec3 start = {0.5, 0, 0.5}, next = {1.5, 0, 0.5}, bend = {2.5, 0, 0.5}, end = {2.5, 0, 1.5};
    assert_string_equal(label_in(host, start, next).text, "east");
    assert_string_equal(label_in(host, next, start).text, "west");
    assert_string_equal(label_in(host, bend, end).text, "");

    char *router = text_format("exec:TEST_PLUGIN=routes %s", strchr(host, ' ') + 1);
    assert_string_equal(label_in(router, bend, end).text, "along z");
    assert_string_equal(label_in(router, start, bend).text, "");
    free(router);
    free(host);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(one_that_declares_none_is_fuzzed_with_the_usual_body),
        cmocka_unit_test(the_fuzzer_tries_those_that_are_declared_and_no_others),
        cmocka_unit_test(a_body_that_it_does_not_serve_is_an_error),
        cmocka_unit_test(terrain_and_handling_are_only_for_one_that_names_them),
        cmocka_unit_test(a_plugin_has_the_bodys_terrain_over_the_grids),
        cmocka_unit_test(a_pilot_that_overshoots_is_caught_if_it_serves_vehicles),
        cmocka_unit_test(the_fuzzer_refuses_such_a_setting_at_once),
        cmocka_unit_test(the_shrinker_keeps_to_them),
        cmocka_unit_test(declarations_are_shown_and_it_is_exercised_with_a_body_that_it_serves),
        cmocka_unit_test(a_bad_declaration_says_what_is_wrong),
        cmocka_unit_test(moves_and_points_keep_their_labels),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
