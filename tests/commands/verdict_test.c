/* What `run` calls a pass. */
#include "replay/base/memory.h"
#include "replay/base/text.h"
#include "tests/support/check.h"
#include "tests/support/program.h"
#include "tests/support/query.h"

#include <stdlib.h>

typedef struct {
    const char *scenario, *cause; /* a cause of NULL is a pass */
} verdict_case;

static void assert_verdict(const char *path, const char *cause)
{
    program_result ran = WAYPROOF("run", path);
    assert_exits(ran, cause ? 1 : 0);
    assert_contains(ran.out, cause ? cause : "1 passed");
}

static void assert_verdicts(const verdict_case *cases, size_t count)
{
    for (size_t i = 0; i < count; i++)
        assert_verdict(scratch_json("case.json", cases[i].scenario), cases[i].cause);
}

TEST(each_wrong_run_fails_with_its_cause_and_still_opens)
{
    static const verdict_case cases[] = {
        {"dies-within-the-time", "ended harmed"},
        {"entry-about-a-route-only", "ended unreachable"},
        {"event-after-the-end", "due at 500 s, and \"max_time\" is 60"},
        {"falls-out-of-the-world", "ended fell"},
        {"follower-is-walled-off", "did not keep up with q"},
        {"gives-up-within-the-time", "ended unreachable"},
        {"no-route-yet-it-arrives", "expected no route from 0.5,1,0.5"},
        {"pattern-matches-nothing", "\"lava*\" matches nothing"},
        {"route-starts-inside-the-floor", "inside stone at 0,0,0"},
        {"script-never-ends", "b.lua:1: the script was still here"},
        {"second-agent-is-not-named", "b: expected to end arrived"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        char *path = text_format("tests/commands/must-fail/%s.json", cases[i].scenario);
        assert_verdict(path, cases[i].cause);
        free(path);
    }
    program_result checked = WAYPROOF("check", "tests/commands/must-fail");
    assert_exits(checked, 0);
    assert_contains(checked.err, "event-after-the-end.json: warning: events[0]");
}

#define LANE "'world': {'rows': ['..........', '..@@......']}"
#define SHUT "'world': {'rows': ['..@..']}"
#define FLOOR "'world': {'fill': [{'from': [0,0,0], 'to': [9,0,2], 'block': 'stone'}]}"
#define GOES "'agents': [{'id': 'a', 'at': [0,0], 'goals': [{'to': [4,0]}]}]"
#define WALKS "'agents': [{'id': 'a', 'at': [0.5,1,0.5], 'goals': [{'to': [9.5,1,0.5]}]}]"
#define FALLS "'agents': [{'id': 'a', 'at': [50.5,1,0.5], 'inputs': [{'ticks': 60}]}]"
#define WAITS                                                                                      \
    "'max_time': 1, 'agents': [{'id': 'a', 'at': [0,0], 'script': {'text': 'hexis.wait(9)'}}]"

TEST(only_a_status_replaces_the_default)
{
    static const verdict_case cases[] = {
        {"{" SHUT "," GOES ", 'expect': [{'agent': '*', 'status': 'unreachable'}]}", NULL},
        {"{" SHUT "," GOES ", 'expect': [{'agent': '*', 'max_repaths': 9}]}", "ended unreachable"},
        {"{" FLOOR "," FALLS ", 'expect': [{'agent': 'a', 'status': 'fell'}]}", NULL},
        {"{" FLOOR "," FALLS ", 'expect': [{'agent': 'a', 'within': 9}]}", "ended fell"},
        {"{" LANE "," WAITS ", 'expect': [{'agent': 'a', 'status': 'timeout'}]}", NULL},
        {"{" SHUT "," GOES ", 'check': {'kind': 'pipeline'}}", NULL}};
    assert_verdicts(cases, COUNT_OF(cases));
}

TEST(a_run_does_not_end_just_in_time)
{
    static const verdict_case cases[] = {
        {"{" FLOOR ", 'agents': [{'id': 'a', 'at': [50,1,0], 'goals': [{'wait': 0.2}]}]}",
         "about to fall out"},
        {"{" FLOOR ", 'agents': [{'id': 'a', 'at': [0.5,9,0.5], 'goals': [{'wait': 0.2}]}]}", NULL},
        {"{'world': {'fill': [{'at': [0,0,0], 'block': 'lava'}]}, 'agents': [{'id': 'a', 'at': "
         "[0.5,3,0.5], 'inputs': [{'ticks': 1}]}]}",
         "about to be harmed by lava"},
        {"{'max_time': 1," LANE
         ", 'agents': [{'id': 'a', 'at': [0,0], 'inputs': [{'ticks': 99}]}]}",
         "before its inputs had ended"}};
    assert_verdicts(cases, COUNT_OF(cases));
}

#define FOLLOWS(world, quarry, more)                                                               \
    "{'world': {'rows': [" world "]}, 'entities': [{'id': 'q', " quarry "}], 'agents': [{'id': "   \
    "'a', 'at': [0,0], 'goals': [{'follow': 'q', 'for': 8, 'distance': 2}]" more "}]}"
#define LONG_ROW "'........................................'"

TEST(a_follower_must_keep_up)
{
    static const verdict_case cases[] = {
        {FOLLOWS(LONG_ROW, "'at': [2,0], 'path': [[39,0]]", ""), NULL},
        {FOLLOWS(LONG_ROW, "'at': [26,0]", ""), NULL},
        {FOLLOWS(LONG_ROW, "'at': [2,0], 'path': [[39,0]]", ", 'speed': 1"), "did not keep up"},
        {FOLLOWS("'.@......'", "'at': [3,0]", ""), "did not keep up"},
        {FOLLOWS("'.@......................................'",
                 "'at': [2,0], 'speed': 5, 'path': [[39,0]]", ""),
         "did not keep up"},
        /* The quarry comes by only as the time runs out. */
        {FOLLOWS("'.@......................................'", "'at': [30,0], 'path': [[2,0]]", ""),
         "did not keep up"}};
    assert_verdicts(cases, COUNT_OF(cases));
}

#define DOOR(keys) "'obstacles': [{'id': 'door', 'at': [8,0], 'size': [1,2,1]" keys "}]"
#define EVENT(keys) "'events': [{" keys "}]"
#define EXPECT(keys) "'expect': [{" keys "}]"

TEST(a_part_that_can_never_take_effect_fails)
{
    static const verdict_case cases[] = {
        {"{'max_time': 3," LANE "," GOES "," DOOR("") "," EVENT("'time': 3, 'remove': 'door'") "}",
         "due at 3 s"},
        {"{'max_time': 3," LANE "," GOES
         "," DOOR("") "," EVENT("'time': 2.95, 'remove': 'door'") "}",
         NULL},
        {"{" LANE "," GOES "," DOOR("") "," EVENT(
             "'enters': {'min': [1,0], 'max': [1,0]}, 'delay': 90, 'remove': 'door'") "}",
         "due at 90 s"},
        {"{" LANE "," GOES
         "," DOOR("") "," EVENT("'enters': {'min': [2,1], 'max': [3,1]}, 'remove': 'door'") "}",
         "inside solids"},
        {"{" LANE "," GOES "," DOOR("") "," EVENT("'time': 0, 'enable': 'door'") "}",
         "always enabled"},
        {"{" LANE "," GOES "," DOOR("") "," EVENT("'time': 0, 'start': 'door'") "}",
         "nowhere to go"},
        {"{" LANE "," GOES
         "," DOOR(", 'path': [[9,0]]") "," EVENT("'time': 0, 'start': 'door'") "}",
         "always moving"},
        {"{" LANE "," GOES "," EVENT("'time': 0, 'fill': [{'at': [0,5], 'block': '@'}]") "}",
         "outside the grid"},
        {"{" FLOOR "," WALKS "," EVENT("'time': 0, 'fill': [{'at': [3,1,0], 'block': 'air'}]") "}",
         "is so already"},
        {"{" LANE "," GOES "," EVENT("'time': 0, 'fill': [{'at': [2,1], 'block': '@'}]") "}",
         "is so already"},
        {"{" LANE "," EVENT("'time': 0, 'fill': [{'at': [5,0], 'block': '@'}]") "," EXPECT(
             "'route': {'from': [0,0], 'to': [9,0]}") "}",
         "no time passes"},
        {"{'max_time': 1," LANE
         ", 'agents': [{'id': 'a', 'at': [0,0], 'inputs': [{'ticks': 20}, {'ticks': 1}]}]}",
         "inputs[1]"},
        {"{" LANE
         ", 'agents': [{'id': 'a', 'at': [0,0], 'start_time': 60, 'goals': [{'wait': 1}]}]," EXPECT(
             "'agent': 'a', 'status': 'timeout'") "}",
         "never set off"}};
    assert_verdicts(cases, COUNT_OF(cases));

    program_result ran =
        WAYPROOF("run", scratch_json("late.json", "{" LANE "," GOES "," DOOR("") "," EVENT(
                                                      "'time': 30, 'remove': 'door'") "}"));
    assert_exits(ran, 0);
    assert_contains(ran.out, "without events[0]");
}

TEST(a_part_that_holds_for_the_wrong_reason_fails)
{
    static const verdict_case cases[] = {
        {"{" SHUT "," EXPECT("'route': {'from': [0,0], 'to': [4,0], 'reachable': false}") "}",
         NULL},
        {"{" SHUT "," EXPECT("'route': {'from': [0,0], 'to': [2,0], 'reachable': false}") "}",
         "inside the wall at 2,0"},
        {"{" SHUT "," EXPECT(
             "'route': {'from': [0,0], 'to': [4,0], 'reachable': false, 'max_length': 9}") "}",
         "max_length"},
        {"{" FLOOR
         "," EXPECT("'route': {'from': [0.5,1,0.5], 'to': [9.5,2,0.5], 'reachable': false}") "}",
         "mid-air"},
        {"{" FLOOR
         "," EXPECT("'route': {'from': [50.5,1,0.5], 'to': [9.5,1,0.5], 'reachable': false}") "}",
         "fall out"},
        {"{" FLOOR "," EXPECT("'connected': [[0.5,1,0.5], [9.5,0,0.5]]") "}", "inside stone"},
        {"{" FLOOR "," WALKS
         "," EXPECT("'agent': 'a', 'avoids': {'min': [3,0,0], 'max': [5,0.5,2]}") "}",
         "inside solids"},
        {"{" FLOOR "," WALKS
         "," EXPECT("'agent': 'a', 'avoids': {'min': [3,0,2], 'max': [5,1,3]}") "}",
         NULL},
        {"{" LANE "," GOES
         "," EXPECT("'agent': 'a', 'avoids': {'min': [1,1,0], 'max': [3,2,1]}") "}",
         "off the floor"},
        {"{" FLOOR "," WALKS
         "," EXPECT("'agent': 'a', 'avoids': {'min': [300,1,0], 'max': [305,2,2]}") "}",
         "far outside"},
        {"{" LANE ", 'agents': [{'id': 'a', 'at': [0,0]}]," EXPECT("'agent': 'a', 'within': 5") "}",
         "anything to do"},
        {"{" LANE "," GOES "," EXPECT("'agent': 'a', 'max_under_threat': 0") "}",
         "no threat is ever"},
        {"{'known_failure': 'no door'," SHUT "," GOES
         "," EXPECT("'agent': 'a', 'max_under_threat': 0") "}",
         "no threat is ever"}};
    assert_verdicts(cases, COUNT_OF(cases));
}

TEST(every_command_minds_a_pattern_that_matches_nothing)
{
    const char *level = "tests/commands/must-fail/pattern-matches-nothing.json";
    assert_exits(WAYPROOF("soak", level, "--trips", "2"), 1);
    assert_exits(WAYPROOF("bake", level), 1);
    assert_exits(WAYPROOF("path", level, "--from", "1,0,2", "--to", "9,0,2"), 1);
    assert_contains(WAYPROOF("fuzz", "--from", level).err, "matches nothing");
    assert_contains(WAYPROOF("shrink", level, "--out", scratch_path("no.json")).err,
                    "matches nothing");
}

TEST(a_goal_does_not_snap_through_a_wall)
{
    /* The cell is too small to hold a sample, and the nearest is outside it. */
    assert_verdict(
        scratch_json("cell.json",
                     "{'world': {'profile': {'spacing': 2}, 'colliders': [{'min': [-1,-1,-1], "
                     "'max': [5.5,0,1]},"
                     "{'min': [4.6,0,-1], 'max': [4.7,2,1]}]},"
                     "'agents': [{'id': 'a', 'at': [0,0,0], 'goals': [{'to': [5.2,0,0]}]}]}"),
        "ended unreachable");
}

#define ON_A_RAMP(goal)                                                                            \
    "{'world': {'colliders': [{'min': [0,-1,0], 'max': [6,1,3], 'slope_rise': 1}]}, 'agents': "    \
    "[{'id': "                                                                                     \
    "'a', 'at': [1,0.2,1], 'goals': [{'to': " goal ", 'distance': 0.05}]}]}"

TEST(a_goal_between_samples_is_walked_to_or_noted)
{
    program_result ran =
        WAYPROOF("run", scratch_json("ramp.json", ON_A_RAMP("[4.2,0.73,1.2]")), "--json");
    assert_exits(ran, 0);
    assert_null(strstr(ran.out, "\"notes\""));
    assert_near(number_at(ran.out, "scenarios.0.agents.0.position.0"), 4.2, 0.05);
    assert_verdict(scratch_json("above.json", ON_A_RAMP("[4.2,1,1.2]")), NULL);
    assert_contains(WAYPROOF("run", scratch_path("above.json")).out,
                    "the baked point that stands for 4.2,1,1.2");
}

TEST(a_mark_is_not_inherited)
{
    scratch_json("marked.json", "{'known_failure': 'no door'," SHUT "," GOES "}");
    assert_verdict(scratch_json("heir.json", "{'extends': 'marked.json'}"), "FAIL");
}

TEST(a_mark_stays_while_any_seed_of_any_shard_fails)
{
    const char *varied = scratch_json(
        "varied.json", "{'known_failure': 'slow at times', 'jitter': {'start_time': 2}," LANE
                       "," GOES "," EXPECT("'agent': 'a', 'within': 2") "}");
    program_result ran = WAYPROOF("run", varied, "--seeds", "8", "--json");
    assert_exits(ran, 0);
    assert_in_range(number_at(ran.out, "known"), 1, 7);
    assert_int_equal(count_at(ran.out, "scenarios.7.failures"), 0);
    assert_exits(WAYPROOF("run", varied, "--seeds", "8", "--shard", "8/8"), 0);

    const char *mended = scratch_json("mended.json", "{'known_failure': 'once'," LANE "," GOES "}");
    ran = WAYPROOF("run", mended, "--seeds", "4", "--shard", "2/2", "--json");
    assert_exits(ran, 1);
    assert_string_equal(string_at(ran.out, "scenarios.1.failures.0.kind"), "now_passes");
}

TEST(each_operand_holds_a_scenario_and_each_option_one_value)
{
    const char *good = scratch_json("suite/good.jsonc", "// fine\n{" LANE "," GOES "}");
    const char *model = scratch_json("suite/timid.model.jsonc", "{'max_gap': 0}");
    scratch_file("notes/todo.txt", "");
    program_result ran = WAYPROOF("run", scratch_path("suite"));
    assert_exits(ran, 0);
    assert_contains(ran.out, "ok    good: a arrived");
    assert_exits(WAYPROOF("path", good, "--from", "0,0", "--to", "4,0"), 0);
    assert_contains(WAYPROOF("check", scratch_path("suite")).out, "2 valid");

    assert_exits(WAYPROOF("run", good, scratch_path("notes")), 2);
    assert_exits(WAYPROOF("check", good, scratch_path("notes")), 2);
    assert_exits(WAYPROOF("run", good, model), 2);
    assert_exits(WAYPROOF("run", good, "--set", "speed=1", "--set", "speed=2"), 2);
    assert_exits(WAYPROOF("run", good, "--set", "speed=1", "--set", "radius=0.2"), 0);
    ran = WAYPROOF("run", good, "--model", "legacy", "--model", "full");
    assert_exits(ran, 2);
    assert_contains(ran.err, "--model is given twice");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_wrong_run_fails_with_its_cause_and_still_opens),
        cmocka_unit_test(only_a_status_replaces_the_default),
        cmocka_unit_test(a_run_does_not_end_just_in_time),
        cmocka_unit_test(a_follower_must_keep_up),
        cmocka_unit_test(a_part_that_can_never_take_effect_fails),
        cmocka_unit_test(a_part_that_holds_for_the_wrong_reason_fails),
        cmocka_unit_test(every_command_minds_a_pattern_that_matches_nothing),
        cmocka_unit_test(a_goal_does_not_snap_through_a_wall),
        cmocka_unit_test(a_goal_between_samples_is_walked_to_or_noted),
        cmocka_unit_test(a_mark_is_not_inherited),
        cmocka_unit_test(a_mark_stays_while_any_seed_of_any_shard_fails),
        cmocka_unit_test(each_operand_holds_a_scenario_and_each_option_one_value),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
