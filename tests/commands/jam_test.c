/* What `explain` and `run` say of agents that hold one another up. */
#include "replay/base/text.h"
#include "tests/support/check.h"
#include "tests/support/program.h"
#include "tests/support/query.h"

#include <stdio.h>
#include <stdlib.h>

#define CORRIDOR "'world': {'rows': ['..............................']},"
#define RESERVATIONS "'traffic': 'reservations',"

static const char *run_output;

static const char *explain_with(const char *model, const char *scenario)
{
    const char *path = scratch_path("jam.replay");
    program_result ran =
        WAYPROOF("run", scratch_json("jam.json", scenario), "--record", path, "--model", model);
    assert_exits(ran, 1);
    run_output = ran.out;
    return WAYPROOF("explain", path, "--json").out;
}

static const char *explain(const char *scenario)
{
    return explain_with("full", scenario);
}

/* It heads straight for its goal, at 2 a second, and gives no route. */
static const char *pilot(const char *way)
{
    static char name[512];
    const char *folder = getenv("WAYPROOF_BUILD");
    snprintf(name, sizeof name, "plugin:%s/tests/outside/plain.so", folder ? folder : "build");
    setenv("TEST_PLUGIN", way, 1);
    return name;
}

static void assert_pair(const char *json, const char *one, const char *other)
{
    assert_int_equal(number_at(json, "incidents.0.jam.ring"), 2);
    const bool leads = strcmp(string_at(json, "incidents.0.agent"), one) == 0;
    assert_string_equal(string_at(json, "incidents.0.jam.waits.0.agent"), leads ? one : other);
    assert_string_equal(string_at(json, "incidents.0.jam.waits.0.for"), leads ? other : one);
    assert_string_equal(string_at(json, "incidents.0.jam.waits.1.for"), leads ? one : other);
}

TEST(the_pair_is_named_and_not_the_back_of_a_long_queue)
{
    enum { QUEUE = 70, LAST = 3 * QUEUE + 19 }; /* so many that not every tick is looked at */
    text scenario = {0};
    text_add(&scenario, "{" RESERVATIONS "'world': {'rows': ['");
    for (int i = 0; i <= LAST; i++)
        text_add(&scenario, ".");
    text_add(&scenario, "']}, 'agents': [");
    for (int i = 0; i <= QUEUE; i++)
        text_printf(&scenario, "{'id': 'q%d', 'at': [%d,0], 'goals': [{'to': [%d,0]}]},", i, 3 * i,
                    LAST);
    text_printf(&scenario, "{'id': 'against', 'at': [%d,0], 'goals': [{'to': [0,0]}]}]}", LAST);
    const char *json = explain(scenario.bytes);
    free(scenario.bytes);
    assert_pair(json, "q70", "against");
    assert_near(number_at(json, "incidents.0.jam.position.0"), 3 * QUEUE + 10, 1);
    assert_near(number_at(json, "incidents.0.jam.time"), 9.5 / 4, 0.2);
    assert_contains(string_at(json, "incidents.71.explanation"), "is queued behind a ring");
    assert_contains(run_output, "The jam began there, and holds up 70 more agents.");
}

TEST(a_wait_that_cleared_is_not_the_beginning)
{
    /* `a` waits behind `b`, and follows it until it turns. */
    const char *json = explain_with(
        pilot("controls"),
        "{" CORRIDOR "'max_time': 9, 'agents': ["
        "{'id': 'a', 'at': [0,0], 'goals': [{'to': [29,0]}]},"
        "{'id': 'b', 'at': [2,0], 'goals': [{'wait': 2}, {'to': [9,0]}, {'to': [0,0]}]}]}");
    assert_pair(json, "a", "b");
    assert_string_equal(string_at(json, "incidents.0.status"), "timeout");
    assert_near(number_at(json, "incidents.0.jam.waits.1.since"), 20 * (2 + 6.5 / 2), 5);
    assert_near(number_at(json, "incidents.0.jam.time"), 2 + 6.5 / 2, 0.25);
    assert_near(number_at(json, "incidents.0.jam.position.0"), 8.7, 0.5);
}

TEST(a_ring_of_four_is_told_in_its_order)
{
    explain("{" RESERVATIONS "'world': {'rows': ['@..@', '....', '....', '@..@']}, 'agents': ["
            "{'id': 'e', 'at': [1,2], 'auto_repath': false, 'goals': [{'to': [3,2]}]},"
            "{'id': 's', 'at': [1,1], 'auto_repath': false, 'goals': [{'to': [1,3]}]},"
            "{'id': 'w', 'at': [2,1], 'auto_repath': false, 'goals': [{'to': [0,1]}]},"
            "{'id': '%s', 'at': [2,2], 'auto_repath': false, 'goals': [{'to': [2,0]}]}]}");
    assert_contains(run_output, "in a ring, e waits for %s, %s for w, w for s, and s for e.");
}

TEST(with_no_ring_the_head_of_the_queue_is_named)
{
    const char *json =
        explain("{" RESERVATIONS CORRIDOR
                "'obstacles': [{'id': 'gate', 'at': [12,0], 'size': [1,1,1]}], 'agents': ["
                "{'id': 'back', 'at': [0,0], 'goals': [{'to': [29,0]}]},"
                "{'id': 'first', 'at': [4,0], 'goals': [{'to': [28,0]}]}]}");
    assert_int_equal(number_at(json, "incidents.0.jam.ring"), 0);
    assert_string_equal(string_at(json, "incidents.0.agent"), "first");
    assert_contains(string_at(json, "incidents.1.explanation"),
                    "at whose head first waits for obstacle gate. The jam began at 11.");

    explain("{" CORRIDOR "'agents': [{'id': 'idler', 'at': [5,0]},"
            "{'id': 'a', 'at': [0,0], 'goals': [{'to': [9,0]}]}]}");
    assert_contains(run_output, "it waits for idler, which has no goal.");
}

TEST(agents_that_steer_are_judged_by_their_bodies)
{
    const char *json =
        explain_with(pilot("controls"), "{" CORRIDOR "'agents': ["
                                        "{'id': 'back', 'at': [1,0], 'goals': [{'to': [29,0]}]},"
                                        "{'id': 'ghost', 'at': [14,0], 'avoid_agents': false},"
                                        "{'id': 'a', 'at': [9,0], 'goals': [{'to': [29,0]}]},"
                                        "{'id': 'b', 'at': [19,0], 'goals': [{'to': [0,0]}]}]}");
    assert_pair(json, "a", "b");
    assert_near(number_at(json, "incidents.0.jam.time"), 9.4 / 4, 0.15);
    assert_contains(string_at(json, "incidents.2.explanation"), "back got stuck at 13.6");
    assert_int_equal(number_at(json, "incidents.0.jam.queued"), 1);
}

TEST(to_move_to_and_fro_clears_no_wait)
{
    const char *json =
        explain_with(pilot("shove"), "{" CORRIDOR "'max_time': 30, 'agents': ["
                                     "{'id': 'a', 'at': [9,0], 'goals': [{'to': [29,0]}]},"
                                     "{'id': 'b', 'at': [14,0], 'goals': [{'to': [0,0]}]}]}");
    assert_pair(json, "a", "b");
    assert_string_equal(string_at(json, "incidents.0.status"), "timeout");
    assert_near(number_at(json, "incidents.0.jam.time"), 4.4 / 4, 0.15);
}

TEST(the_ring_of_a_deadlock_comes_before_the_verdict)
{
    const char *json = explain_with(
        pilot("controls"), "{'world': {'rows': ['......', '......', '......']}, 'agents': ["
                           "{'id': 'a', 'at': [0,1], 'goals': [{'to': [5,1]}]},"
                           "{'id': 'b', 'at': [5,1], 'goals': [{'to': [0,1]}]}],"
                           "'check': {'kind': 'deadlock', 'from': [0,1], 'to': [5,1]}}");
    assert_pair(json, "a", "b");
    assert_contains(string_at(json, "incidents.0.failure"), "deadlock: ");
    assert_contains(run_output, "in a ring");
}

TEST(a_body_beyond_a_wall_or_a_slow_one_ahead_is_no_jam)
{
    const char *json = explain_with(
        pilot("controls"), "{'world': {'rows': ['...@...']}, 'agents': [{'id': 'b', 'at': [4,0]},"
                           "{'id': 'a', 'at': [1,0], 'radius': 0.45, 'goals': [{'to': [6,0]}]}]}");
    assert_string_equal(string_at(json, "incidents.0.cause"), "ahead");
    json = explain("{" CORRIDOR "'max_time': 4, 'agents': ["
                   "{'id': 'a', 'at': [0,0], 'goals': [{'to': [29,0]}]},"
                   "{'id': 'slow', 'at': [3,0], 'speed': 2, 'goals': [{'to': [28,0]}]}]}");
    assert_string_not_equal(string_at(json, "incidents.0.cause"), "jam");
    assert_string_not_equal(string_at(json, "incidents.1.cause"), "jam");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_pair_is_named_and_not_the_back_of_a_long_queue),
        cmocka_unit_test(a_wait_that_cleared_is_not_the_beginning),
        cmocka_unit_test(a_ring_of_four_is_told_in_its_order),
        cmocka_unit_test(with_no_ring_the_head_of_the_queue_is_named),
        cmocka_unit_test(agents_that_steer_are_judged_by_their_bodies),
        cmocka_unit_test(to_move_to_and_fro_clears_no_wait),
        cmocka_unit_test(the_ring_of_a_deadlock_comes_before_the_verdict),
        cmocka_unit_test(a_body_beyond_a_wall_or_a_slow_one_ahead_is_no_jam),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
