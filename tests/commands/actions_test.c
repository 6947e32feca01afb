/* Actions in runs, results and replays, through the program. */
#include "replay/base/memory.h"
#include "tests/support/check.h"
#include "tests/support/program.h"

#define FLOOR "{'from': [0,0,0], 'to': [9,0,4], 'block': 'stone'}"
#define DOOR(kind)                                                                                 \
    "{'at': [3,1,2], 'block': '" kind "[facing=east]'},"                                           \
    "{'at': [3,2,2], 'block': '" kind "[facing=east,half=upper]'}"
#define WORLD(fills) "'world': {'fill': [" FLOOR "," fills "]}"
#define BOT(keys) "'agents': [{'id': 'bot', 'at': [1.5,1,2.5], " keys "}]"
#define CLICK "{'ticks': 1, 'use': [3,1,2]}"
#define CLICKS BOT("'inputs': [" CLICK "]")

static program_result run_of(const char *json)
{
    return WAYPROOF("run", scratch_json("case.json", json), "--json");
}

static void assert_fails(const char *json, const char *words)
{
    program_result result = run_of(json);
    assert_exits(result, 1);
    assert_contains(result.out, words);
}

static void assert_refused(const char *json, const char *words)
{
    program_result result = WAYPROOF("check", scratch_json("case.json", json));
    assert_exits(result, 2);
    assert_contains(result.err, words);
}

static const char *recording_of(const char *scenario, const char *name)
{
    WAYPROOF("run", scenario, "--record", scratch_path(name));
    return scratch_path(name);
}

TEST(bad_keys_are_named)
{
    static const struct {
        const char *json, *words;
    } cases[] = {
        {"{'world': {}," BOT("'inventory': {'drit': 1}") "}", "did you mean \"dirt\""},
        {"{'world': {}," BOT("'inventory': {'dirt': 1, 'minecraft:dirt': 2}") "}", "given twice"},
        {"{'world': {}," BOT("'inventory': {'dirt': 1.5}") "}", "not a whole number"},
        {"{'world': {}," BOT("'latency': -1") "}", "latency: -1 is out of range"},
        {"{'world': {}," BOT("'inputs': [{'ticks': 1, 'use': [0,0,0], 'dig': [0,0,0]}]") "}",
         "only one of \"use\", \"dig\" and \"place\""},
        {"{'world': {}," BOT(
             "'inputs': [{'ticks': 1, 'place': {'at': [0,0,0], 'block': 'air'}}]") "}",
         "air cannot be placed"},
        {"{'world': {'rows': ['.']}, 'agents': [{'id': 'a', 'at': [0,0], 'can_dig': true}]}",
         "block worlds only"},
        {"{'world': {}, 'expect': [{'blocks': []}]}", "could never fail"},
        {"{'world': {}," CLICKS ", 'expect': [{'agent': 'bot', 'refused': 'no_fase'}]}",
         "did you mean \"no_face\""}};
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_refused(cases[i].json, cases[i].words);
}

TEST(expectations_of_actions_can_fail)
{
    assert_fails(
        "{" WORLD(
            DOOR("oak_door")) "," CLICKS ", 'expect': [{'blocks': "
                              "[{'at': [3,2,2], 'block': 'oak_door[facing=east,OPEN=false]'}]}]}",
        "at 3,2,2 in the end, but there is oak_door[");
    assert_fails(
        "{" WORLD(DOOR("oak_door")) "," CLICKS ", 'expect': [{'blocks': "
                                    "[{'from': [0,1,2], 'to': [9,1,2], 'block': 'air'}]}]}",
        "expected air at 3,1,2");
    assert_fails("{" WORLD(DOOR("iron_door")) "," CLICKS
                                              ", 'expect': [{'agent': 'bot', 'refused': []}]}",
                 "expected its refusals to be none, but met no_use");
    assert_fails("{" WORLD(DOOR("oak_door")) "," CLICKS
                                             ", 'expect': [{'agent': 'bot', 'refused': 'no_use'}]}",
                 "to be no_use, but met none");
}

TEST(a_route_shows_its_actions)
{
    const char *tunnel = scratch_json(
        "tunnel.json", "{'world': {'fill': [{'from': [0,0,2], 'to': [5,0,2], 'block': 'bedrock'},"
                       "{'from': [3,1,2], 'to': [3,9,2], 'block': 'dirt'}]}, 'expect': [{'route': "
                       "{'from': [0.5,1,2.5], 'to': [5.5,1,2.5], 'max_actions': 1}}]}");
    assert_contains(WAYPROOF("run", tunnel, "--set", "can_dig=true").out,
                    "but the route is 5 long, with 2 actions, first digging dirt at 3,");
    assert_contains(WAYPROOF("path", tunnel, "--from", "0.5,1,2.5", "--to", "5.5,1,2.5", "--set",
                             "can_dig=true")
                        .out,
                    "digging dirt at 3,1,2");
}

TEST(results_count_actions_and_note_an_unexpected_refusal)
{
    assert_contains(run_of("{" WORLD(DOOR("oak_door")) "," CLICKS "}").out,
                    "\"actions_done\": 1, \"actions_refused\": 0");
    program_result result = run_of("{" WORLD(DOOR("iron_door")) "," CLICKS "}");
    assert_exits(result, 0);
    assert_contains(result.out, "\"actions_done\": 0, \"actions_refused\": 1");
    assert_contains(result.out, "using iron_door at 3,1,2 was refused");
}

#define POOL(fluid)                                                                                \
    WORLD("{'from': [3,1,1], 'to': [5,1,3], 'block': 'dirt'}, {'at': [4,1,2], 'block': '" fluid    \
          "'}")
#define DIGS "'can_dig': true, 'inputs': [{'ticks': 15, 'dig': [3,1,2]}]"

TEST(loose_fluid_fails_the_run_however_late_the_answer)
{
    assert_fails(
        "{" POOL("water") "," BOT(DIGS) ", 'expect': [{'agent': '*', 'status': 'stopped'}]}",
        "digging dirt at 3,1,2 let loose the water at 4,1,2");
    assert_fails("{'max_time': 1," POOL("lava") "," BOT("'latency': 2," DIGS) "}",
                 "let loose the lava at 4,1,2");
}

TEST(an_event_may_shut_a_door_again_and_pushes_nobody_out_of_one)
{
    assert_exits(
        run_of("{" WORLD(DOOR("oak_door")) "," BOT(
            "'inputs': [" CLICK
            ", {'ticks': 9}]") ", 'events': [{'time': 0.2, 'fill': [" DOOR("oak_door") "]}]}"),
        0);
    const char *elsewhere = "{'extends': 'door.json', 'events': "
                            "[{'time': 0.1, 'fill': [{'at': [9,1,0], 'block': 'stone'}]}]}";
    scratch_file("door.json", contents_of("scenarios/hands/door-swings-into-the-body.json"));
    assert_exits(run_of(elsewhere), 0);
    assert_fails("{'extends': 'door.json', 'events': "
                 "[{'time': 0.1, 'fill': [{'at': [3,1,2], 'block': 'stone'}]}]}",
                 "\"kind\": \"positions\"");
}

TEST(a_replay_keeps_actions_and_repeats_them)
{
    const char *path = recording_of("scenarios/hands/refused-not-in-inventory.json", "a.replay");
    assert_exits(WAYPROOF("verify", path), 0);
    const char *dumped = WAYPROOF("dump", path).out;
    assert_contains(dumped, "\"action\": {\"kind\": \"dig\", \"at\": [1, 1, 4]}");
    assert_contains(dumped, "\"block\": \"dirt\"}, \"result\": \"begun\"");
    assert_contains(dumped, "\"result\": \"refused\", \"reason\": \"not_in_inventory\"");
    assert_contains(dumped, "\"from\": [1, 1, 4], \"to\": [1, 1, 4], \"block\": \"air\"");
}

TEST(diff_names_the_answer_that_differs)
{
    const char *scenario = "scenarios/hands/refused-cannot-dig.json";
    WAYPROOF("run", scenario, "--set", "can_dig=true", "--record", scratch_path("b.replay"));
    program_result result =
        WAYPROOF("diff", recording_of(scenario, "a.replay"), scratch_path("b.replay"));
    assert_exits(result, 1);
    assert_contains(result.out, "tick 1: the answer is cannot_dig for bot's dig at 3,1,2");
}

TEST(explain_blames_a_refusal_until_the_body_has_left_it_behind)
{
    const char *path = recording_of("scenarios/hands/refused-no-use.json", "a.replay");
    assert_contains(WAYPROOF("explain", path).out,
                    "(tick 21): using iron_door at 3,1,2 was refused, since a hand does nothing");
    assert_contains(WAYPROOF("explain", path).out, "@ R");
    assert_contains(WAYPROOF("explain", path, "--json").out, "\"cause\": \"refusal\"");

    path = scratch_json("on.json", "{" WORLD("{'at': [2,1,1], 'block': 'dirt'}") "," BOT(
                                       "'inputs': [{'ticks': 1, 'use': [2,1,1]}, {'ticks': 30, "
                                       "'heading': [1,0], 'forward': true}]") "}");
    const char *told = WAYPROOF("explain", recording_of(path, "a.replay")).out;
    assert_contains(told, "Nothing went wrong");
    assert_contains(told, "using dirt at 2,1,1 was refused");
}

TEST(shrink_keeps_the_refusal_that_was_met)
{
    const char *small = scratch_path("small.json");
    const char *large = scratch_json(
        "large.json",
        "{" WORLD(DOOR("iron_door")) "," CLICKS ", 'expect': [{'agent': 'bot', 'refused': []}]}");
    assert_exits(WAYPROOF("shrink", large, "--out", small), 0);
    assert_contains(WAYPROOF("run", small).out, "but met no_use");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(bad_keys_are_named),
        cmocka_unit_test(expectations_of_actions_can_fail),
        cmocka_unit_test(a_route_shows_its_actions),
        cmocka_unit_test(results_count_actions_and_note_an_unexpected_refusal),
        cmocka_unit_test(loose_fluid_fails_the_run_however_late_the_answer),
        cmocka_unit_test(an_event_may_shut_a_door_again_and_pushes_nobody_out_of_one),
        cmocka_unit_test(a_replay_keeps_actions_and_repeats_them),
        cmocka_unit_test(diff_names_the_answer_that_differs),
        cmocka_unit_test(explain_blames_a_refusal_until_the_body_has_left_it_behind),
        cmocka_unit_test(shrink_keeps_the_refusal_that_was_met),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
