/* Keyframes, triggers, slots and entities, through the command. */
#include "tests/support/check.h"
#include "tests/support/program.h"
#include "tests/support/query.h"

#include <stdio.h>

#define FIELD "'world': {'rows': ['............', '............', '............', '............']}"
#define WALKER "'agents': [{'id': 'bot', 'at': [0,0], 'goals': [{'to': [11,0]}]}]"
#define CART "'id': 'cart', 'at': [0,3], 'size': [1,1,1]"

static const char *report_of(const char *json)
{
    program_result ran = WAYPROOF("run", scratch_json("case.json", json), "--json");
    assert_exits(ran, 0);
    return ran.out;
}

/* The column at which the cart is after this long. */
static double cart_after(double seconds, const char *keys, const char *events)
{
    char json[1024];
    snprintf(json, sizeof json,
             "{" FIELD
             ", 'max_time': 500, 'agents': [{'id': 'clock', 'at': [0,0], 'goals': [{'wait': %g}]}],"
             "'obstacles': [{" CART ", %s}], 'events': [%s]}",
             seconds, keys, events);
    return number_at(report_of(json), "scenarios.0.obstacles.0.position.0") - 0.5;
}

TEST(an_obstacle_keeps_to_its_keyframes)
{
#define FRAMES "'keyframes': [{'time': 1, 'at': [4,3], 'pause': 2}, {'time': 4, 'at': [8,3]}]"
    static const struct {
        double seconds;
        const char *keys, *events;
        double column;
    } cases[] = {
        {0.5, FRAMES, "", 2},
        {2.95, FRAMES, "", 4},
        {3.25, FRAMES, "", 5},
        {9, FRAMES, "", 8},
        {4.5, FRAMES ", 'loop': true", "", 6},
        {403.25, FRAMES ", 'loop': true", "", 5},
        {2.5, FRAMES ", 'moving': false", "{'time': 2, 'start': 'cart'}", 2},
        {3, FRAMES, "{'time': 0.25, 'stop': 'cart'}", 1},
        {1.5, FRAMES, "{'time': 0.25, 'disable': 'cart'}, {'time': 1.25, 'enable': 'cart'}", 2},
        {0.75, FRAMES, "{'time': 0.5, 'teleport': 'cart', 'to': [10,3]}", 7},
        {3.5, FRAMES, "{'time': 2, 'teleport': 'cart', 'to': [10,3]}", 9},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++)
        assert_near(cart_after(cases[i].seconds, cases[i].keys, cases[i].events), cases[i].column,
                    1e-9);
}

TEST(a_trigger_fires_for_a_thin_box_a_teleport_or_an_agent_that_is_there_already)
{
#define MAT(x0, x1) "'enters': {'min': [" #x0 ",0,0], 'max': [" #x1 ",1,1]}, 'start': 'cart'"
    const char *slides = "'path': [[11,3]], 'moving': false";
    assert_near(cart_after(2, slides, "{" MAT(0, 1) "}"), 2, 1e-9);
    assert_near(cart_after(2, slides, "{" MAT(0, 1) ", 'time': 1, 'delay': 0.25}"), 0.75, 1e-9);
    assert_near(cart_after(2, slides, "{" MAT(5, 6) "}"), 0, 0);
    assert_near(
        cart_after(2, slides, "{" MAT(5, 6) "}, {'time': 1, 'teleport': 'clock', 'to': [5,0]}"),
        0.95, 1e-9);
    const char *dash = report_of(
        "{" FIELD
        ", 'agents': [{'id': 'bot', 'at': [0,0], 'speed': 60, 'goals': [{'to': [11,0]}]}],"
        "'obstacles': [{" CART
        ", 'path': [[11,3]], 'moving': false}], 'events': [{" MAT(5, 5.01) "}]}");
    assert_true(number_at(dash, "scenarios.0.obstacles.0.position.0") > 0.5);
}

TEST(results_and_replays_say_which_obstacles_have_a_slot)
{
    const char *replay = scratch_path("slots.replay");
    const char *json = "{" FIELD "," WALKER ", 'obstacle_slots': 1, 'obstacles': [{" CART "},"
                       "{'id': 'crate', 'at': [2,3], 'size': [1,1,1]}, {'id': 'chest', 'at': [4,3],"
                       "'size': [1,1,1]}], 'events': [{'time': 1, 'remove': 'cart'}]}";
    program_result ran =
        WAYPROOF("run", scratch_json("slots.json", json), "--json", "--record", replay);
    assert_exits(ran, 0);
    assert_contains(ran.out, "[0.5, 0, 3.5], \"enabled\": false, \"has_slot\": false");
    assert_contains(ran.out, "[2.5, 0, 3.5], \"enabled\": true, \"has_slot\": true");
    assert_contains(ran.out, "[4.5, 0, 3.5], \"enabled\": true, \"has_slot\": false");
    const char *dumped = WAYPROOF("dump", replay).out;
    assert_contains(dumped, "got no slot");
    assert_contains(dumped, "got a slot");
    assert_exits(WAYPROOF("verify", replay), 0);
}

TEST(a_wanderer_goes_by_the_seed_and_not_by_the_budget)
{
    const char *ends[3];
    static const char *const settings[] = {"'seed': 1", "'seed': 1, 'budget': 1", "'seed': 2"};
    for (size_t i = 0; i < 3; i++) {
        char json[512];
        snprintf(json, sizeof json,
                 "{" FIELD ", %s, 'entities': [{'id': 'mob', 'at': [5,2], 'behavior': 'wander'}],"
                 "'agents': [{'id': 'clock', 'at': [0,0], 'goals': [{'wait': 6}]}]}",
                 settings[i]);
        ends[i] = string_at(report_of(json), "scenarios.0.hash");
    }
    assert_string_equal(ends[0], ends[1]);
    assert_string_not_equal(ends[0], ends[2]);
}

TEST(mistakes_are_named)
{
    static const char *const cases[][2] = {
        {"'obstacles': [{" CART ", 'speed': 2, " FRAMES "}]", "not both"},
        {"'obstacles': [{" CART ", 'keyframes': [{'time': 1, 'at': [1,3], 'pause': 2},"
         "{'time': 2, 'at': [2,3]}]}]",
         "keyframes[1] is at 2 s, but the one before lasts until 3 s"},
        {"'obstacles': [{" CART ", 'loop': true, 'keyframes': [{'time': 0, 'at': [1,3]}]}]",
         "must last for a tick"},
        {"'obstacles': [{" CART "}], 'events': [{'remove': 'cart'}]", "needs a \"time\", or a box"},
        {"'obstacles': [{" CART "}], 'events': [{'time': 1, 'delay': 1, 'remove': 'cart'}]",
         "apply to \"enters\""},
        {"'obstacles': [{" CART "}], 'events': [{" MAT(0, 1) ", 'agent': 'bit'}]",
         "did you mean \"bot\""},
        {"'events': [{'time': 1, 'start': 'bot'}]", "takes an obstacle"},
        {"'obstacle_slots': 0", "obstacle_slots"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        char json[1024];
        snprintf(json, sizeof json, "{" FIELD "," WALKER ", %s}", cases[i][0]);
        program_result ran = WAYPROOF("run", scratch_json("mistake.json", json));
        assert_exits(ran, 2);
        assert_contains(ran.err, cases[i][1]);
    }
}

TEST(shrinking_keeps_the_trigger_and_the_keyframe_that_shut_the_agent_in)
{
    const char *small = scratch_path("small.json");
    const char *large = scratch_json(
        "large.json",
        "{'world': {'fill': [{'from': [100,60,7], 'to': [111,60,7], 'block': 'stone'}]},"
        "'max_requests': 8, 'obstacle_slots': 16,"
        "'agents': [{'id': 'bot', 'at': [100.5,61,7.5], 'goals': [{'to': [111.5,61,7.5]}]}],"
        "'obstacles': [{'id': 'gate', 'at': [108.5,61,12.5], 'size': [1,4,3], 'moving': false,"
        "'keyframes': [{'time': 0.1, 'at': [108.5,61,15.5]}, {'time': 0.2, 'at': "
        "[108.5,61,7.5]}]}],"
        "'events': [{'enters': {'min': [100,61,7], 'max': [104,62,8]}, 'repeat': true, 'start': "
        "'gate'}]}");
    assert_exits(WAYPROOF("shrink", large, "--out", small), 0);
    const char *kept = contents_of(small);
    assert_int_equal(count_at(kept, "obstacles.0.keyframes"), 1);
    assert_true(number_at(kept, "obstacles.0.keyframes.0.at.0") < 12);
    assert_true(number_at(kept, "events.0.enters.max.0") < 12);
    assert_null(strstr(kept, "repeat"));
    assert_null(strstr(kept, "max_requests"));
    assert_null(strstr(kept, "obstacle_slots"));
    assert_string_equal(
        string_at(WAYPROOF("run", small, "--json").out, "scenarios.0.agents.0.status"), "blocked");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_obstacle_keeps_to_its_keyframes),
        cmocka_unit_test(
            a_trigger_fires_for_a_thin_box_a_teleport_or_an_agent_that_is_there_already),
        cmocka_unit_test(results_and_replays_say_which_obstacles_have_a_slot),
        cmocka_unit_test(a_wanderer_goes_by_the_seed_and_not_by_the_budget),
        cmocka_unit_test(mistakes_are_named),
        cmocka_unit_test(shrinking_keeps_the_trigger_and_the_keyframe_that_shut_the_agent_in),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
