/* A bot with no game client is judged as a server would judge it. */
#include "replay/base/memory.h"
#include "replay/base/text.h"
#include "tests/support/check.h"
#include "tests/support/program.h"
#include "tests/support/query.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* It gives `first` on tick 0, and `later` from then on. In those, ' stands for ". */
static program_result run(bool is_headless, const char *keys, const char *first, const char *later)
{
    char *json = text_format(
        "{'max_time': 0.5, 'world': {'fill': [{'from': [0, 0, 0], 'to': [9, 0, 0], 'block': "
        "'stone'}, {'from': [1, 1, 0], 'to': [1, 3, 0], 'block': 'glass'}, {'from': [2, 1, 0], "
        "'to': [7, 2, 0], 'block': 'slime_block'}]}, 'agents': [{%s 'id': 'bot', 'at': [0.5, 1, "
        "0.5], "
        "'can_dig': true, 'inventory': {'dirt': 1}, 'goals': [{'to': [9.5, 1, 0.5]}]}]}",
        keys);
    char *script = text_format(
        "s/^{'id': 1,.*/{'id': 1, 'version': 1, 'name': 'sed', 'worlds': ['blocks'], 'offers': "
        "['controls'], 'headless': %s}/p; t\n"
        "s/^\\({'id': [0-9]*\\),.*'tick': 0,.*/\\1, %s}/p; t\n"
        "s/^\\({'id': [0-9]*\\),.*/\\1, %s}/p\n",
        is_headless ? "true" : "false", first, later);
    char *model = text_format("exec:tee %s | sed -unf %s", scratch_path("asked"),
                              scratch_json("bot.sed", script));
    program_result result =
        WAYPROOF("run", scratch_json("wall.json", json), "--model", model, "--json");
    free(json);
    free(script);
    free(model);
    return result;
}

#define IDLE "'sneak': false"

static void assert_answered(bool is_headless, const char *keys, const char *action,
                            const char *words)
{
    run(is_headless, keys, action, IDLE);
    assert_contains(contents_of(scratch_path("asked")), words);
}

static double end_x(program_result result)
{
    return number_at(result.out, "scenarios.0.agents.0.position.0");
}

TEST(a_server_tests_reach_and_not_sight_or_faces)
{
    assert_answered(false, "", "'dig': [2, 2, 0]", "out_of_sight");
    assert_answered(true, "", "'dig': [2, 2, 0]", "\"done\"");
    assert_answered(true, "", "'dig': [6, 2, 0]", "\"done\"");
    assert_answered(true, "", "'dig': [7, 2, 0]", "out_of_reach");
    assert_answered(true, "", "'use': [2, 2, 0]", "no_use");
    assert_answered(true, "", "'dig': [2, 4, 0]", "nothing_there");
    assert_answered(false, "", "'place': {'at': [0, 2, 2]}", "no_face");
    assert_answered(true, "", "'place': {'at': [0, 2, 2]}", "\"done\"");
    assert_answered(true, "", "'place': {'at': [0, 1, 0]}", "body_in_the_way");
}

TEST(it_does_not_wait_to_hear_that_it_has_dug)
{
    assert_answered(true, "'latency': 9,", "'dig': [2, 2, 0]", "\"done\"");
}

TEST(a_place_is_judged_by_where_it_was_at_the_click)
{
    const char *place = "'place': {'at': [-1, 1, 0]}",
               *walk = "'heading': [-1, 0], 'forward': true";
    program_result result = run(true, "'latency': 0.3,", place, walk);
    assert_contains(contents_of(scratch_path("asked")), "\"done\"");
    assert_near(end_x(result), 0.3, 1e-6);
}

TEST(it_may_stop_and_shift_itself_but_not_into_a_solid)
{
    assert_near(end_x(run(true, "", "'shift': [-0.4, 0]", IDLE)), 0.1, 1e-9);
    assert_near(end_x(run(true, "", "'shift': [0.4, 0]", IDLE)), 0.5, 1e-9);
    assert_near(end_x(run(true, "'velocity': [-0.1, 0, 0],", "'halt': true", IDLE)), 0.5, 1e-9);
    assert_true(end_x(run(true, "'velocity': [-0.1, 0, 0],", IDLE, IDLE)) < 0.4);
    assert_contains(run(true, "", "'shift': [-0.6, 0]", IDLE).out, "of at most 0.5");
    assert_contains(run(false, "", "'halt': true", IDLE).out, "that declares");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_server_tests_reach_and_not_sight_or_faces),
        cmocka_unit_test(it_does_not_wait_to_hear_that_it_has_dug),
        cmocka_unit_test(a_place_is_judged_by_where_it_was_at_the_click),
        cmocka_unit_test(it_may_stop_and_shift_itself_but_not_into_a_solid),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
