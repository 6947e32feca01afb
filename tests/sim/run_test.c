/* The tick loop and its judgements, through the library. */
#include "sim/oracle/check.h"
#include "sim/run/blame.h"
#include "tests/support/check.h"
#include "tests/support/program.h"

#include <stdlib.h>

#define FLOOR "'world': {'fill': [{'from': [0,0,0], 'to': [20,0,4], 'block': 'stone'}]}"
#define WALKER "'agents': [{'id': 'bot', 'at': [0.5,1,0.5], 'goals': [{'to': [10.5,1,0.5]}]}]"
#define WALKS_EXPECTING(keys) "{" FLOOR "," WALKER ", 'expect': [{'agent': 'bot', " keys "}]}"

static simulator *shared_sim;

static scenario staged(const char *json)
{
    scenario source;
    problem why;
    if (!scenario_read(scratch_json("case.json", json), &source, &why) ||
        !simulator_load(shared_sim, &source, &why))
        fail_msg("%s", why.text);
    return source;
}

static run_result result_in_loaded_world(const scenario *source, run_options options)
{
    run_result result;
    problem why;
    if (!check_and_run(shared_sim, source, options, &result, &why))
        fail_msg("%s", why.text);
    return result;
}

static run_result result_of(const char *json)
{
    scenario source = staged(json);
    run_result result = result_in_loaded_world(&source, (run_options){0});
    scenario_free(&source);
    return result;
}

static void assert_fails(const char *json, failure_kind kind, const char *words)
{
    run_result result = result_of(json);
    assert_int_equal(result.failures.count, 1);
    assert_string_equal(failure_kind_name(result.failures.items[0].kind), failure_kind_name(kind));
    assert_contains(result.failures.items[0].message, words);
    run_result_free(&result);
}

static void assert_holds(const char *json)
{
    run_result result = result_of(json);
    if (result.failures.count > 0)
        fail_msg("%s", result.failures.items[0].message);
    run_result_free(&result);
}

static void assert_refused(const char *json, const char *words)
{
    scenario source = staged(json);
    run_result result;
    problem why;
    assert_false(check_and_run(shared_sim, &source, (run_options){0}, &result, &why));
    assert_contains(why.text, words);
    scenario_free(&source);
}

TEST(each_expectation_of_a_walk_can_fail)
{
    assert_fails(WALKS_EXPECTING("'status': ['stuck', 'blocked']"), FAILURE_STATUS,
                 "bot: expected to end blocked or stuck, but ended arrived");
    assert_fails(WALKS_EXPECTING("'within': 1"), FAILURE_WITHIN, "within 1 s, but got");
    assert_fails(WALKS_EXPECTING("'not_before': 9"), FAILURE_NOT_BEFORE, "before 9 s");
    assert_fails(WALKS_EXPECTING("'near': {'at': [0.5,1,0.5], 'distance': 2}"), FAILURE_NEAR,
                 "within 2 of 0.5,1,0.5");
    assert_fails(WALKS_EXPECTING("'target': 0"), FAILURE_TARGET, "chose none");
    assert_fails(WALKS_EXPECTING("'max_distance': 5"), FAILURE_MAX_DISTANCE, "at most 5");
    assert_fails(WALKS_EXPECTING("'avoids': {'min': [5,0,0], 'max': [5.001,2,1]}"), FAILURE_AVOIDS,
                 "entered it");
    assert_fails(WALKS_EXPECTING("'visits': {'min': [5,0,3], 'max': [6,2,4]}"), FAILURE_VISITS,
                 "never entered");
    assert_fails(WALKS_EXPECTING("'positions': [[0.5,1,3]]"), FAILURE_POSITIONS, "after tick 1");
    assert_holds(WALKS_EXPECTING("'status': 'arrived', 'within': 4, 'not_before': 1, "
                                 "'max_distance': 10.6, 'max_repaths': 0, 'max_fall': 0, "
                                 "'visits': {'min': [5,0,0], 'max': [5.001,2,1]}"));
}

TEST(falls_repaths_and_recoveries_are_counted)
{
    assert_fails("{" FLOOR ", 'agents': [{'id': 'bot', 'at': [0.5,4,0.5], 'goals': [{'wait': 2}]}],"
                 "'expect': [{'agent': '*', 'max_fall': 2.9}]}",
                 FAILURE_MAX_FALL, "at most 2.9, but got 3");
    assert_fails("{" FLOOR "," WALKER ", 'expect': [{'agent': 'bot', 'max_repaths': 0}],"
                 "'events': [{'time': 0.5, 'teleport': 'bot', 'to': [20.5,1,4.5]}]}",
                 FAILURE_MAX_REPATHS, "at most 0 repaths");
    assert_fails("{'world': {'rows': ['.@', '@.'], 'diagonals': 'always'},"
                 "'agents': [{'id': 'bot', 'at': [0,0], 'goals': [{'to': [1,1]}]}],"
                 "'expect': [{'agent': 'bot', 'status': 'stuck', 'max_recoveries': 0}]}",
                 FAILURE_MAX_RECOVERIES, "at most 0 recoveries");
}

TEST(positions_past_the_end_of_the_run_fail)
{
    assert_fails("{" FLOOR ", 'agents': [{'id': 'bot', 'at': [1,1,1], 'inputs': [{'ticks': 1}]}],"
                 "'expect': [{'agent': 'bot', 'positions': [[1,1,1], [1,1,1]]}]}",
                 FAILURE_POSITIONS, "the run ended after 1");
}

TEST(each_expectation_of_a_plan_can_fail)
{
#define PLANS(entry) "{'world': {'rows': ['....@.']}, 'expect': [" entry "]}"
    assert_fails(PLANS("{'route': {'from': [0,0], 'to': [5,0]}}"), FAILURE_REACHABLE, "is none");
    assert_fails(PLANS("{'route': {'from': [0,0], 'to': [3,0], 'reachable': false}}"),
                 FAILURE_REACHABLE, "one of length 3");
    assert_fails(PLANS("{'route': {'from': [0,0], 'to': [3,0], 'max_length': 2.9}}"),
                 FAILURE_MAX_LENGTH, "but it is 3");
    assert_fails(PLANS("{'connected': [[0,0], [3,0], [5,0]]}"), FAILURE_CONNECTED,
                 "from 3.5,0,0.5 to 5.5,0,0.5");
    assert_holds(PLANS("{'route': {'from': [0,0], 'to': [3,0], 'max_length': 3}}"));
}

TEST(with_no_expectations_agents_with_goals_must_arrive)
{
    assert_fails("{'max_time': 1," FLOOR "," WALKER "}", FAILURE_STATUS, "ended timeout at 1 s");
    assert_holds("{" FLOOR ", 'agents': [{'id': 'idler', 'at': [0.5,1,0.5]}]}");
}

TEST(a_failed_goal_ends_the_list)
{
    assert_holds("{'world': {'rows': ['....@.']}, 'agents': [{'id': 'bot', 'at': [0,0],"
                 "'goals': [{'to': [2,0]}, {'to': [5,0]}, {'to': [0,0]}]}],"
                 "'expect': [{'agent': 'bot', 'status': 'unreachable', 'near': {'at': [2,0]}}]}");
}

TEST(waits_take_whole_ticks)
{
    run_result result = result_of("{" FLOOR ", 'agents': [{'id': 'bot', 'at': [0.5,1,0.5],"
                                  "'goals': [{'wait': 0.15}, {'wait': 0.26}]}]}");
    assert_int_equal(result.ticks, 3 + 6);
    assert_near(result.agents.items[0].time, 0.45, 0);
    run_result_free(&result);
}

TEST(impossible_starts_are_refused)
{
    assert_refused("{" FLOOR ", 'agents': [{'id': 'bot', 'at': [0.5,0.5,0.5]}]}",
                   "\"bot\" starts inside a wall: at 0.5,0.5,0.5 its box meets stone at 0,0,0");
    assert_refused("{'world': {'rows': ['.@']}, 'entities': [{'id': 'cow', 'at': [1,0]}]}",
                   "the wall at 1,0");
    assert_refused("{" FLOOR
                   ", 'agents': [{'id': 'a', 'at': [1,1,1]}, {'id': 'b', 'at': [1.5,1,1]}]}",
                   "\"a\" and \"b\" start in each other");
    assert_holds("{" FLOOR ", 'agents': [{'id': 'a', 'at': [1,1,1]},"
                 "{'id': 'b', 'at': [1.5,1,1], 'avoid_agents': false}]}");
}

TEST(a_body_inside_a_solid_fails_the_run)
{
    scenario source = staged("{'world': {'rows': ['...']},"
                             "'agents': [{'id': 'bot', 'at': [1,0], 'goals': [{'wait': 1}]}]}");
    problem why;
    run *under_way = run_create(shared_sim, &source, (run_options){0}, &why);
    assert_true(run_start(under_way, NULL, &why));
    assert_true(run_step(under_way));
    /* Behind the run's back, so that nothing pushes the body out. */
    nav_world_paint(shared_sim->world, (nav_cell){0, 0, 0}, (nav_cell){2, 0, 0}, '@');
    while (run_step(under_way))
        continue;
    run_result result;
    assert_true(run_finish(under_way, &result, &why));
    run_destroy(under_way);
    assert_int_equal(result.failures.count, 1);
    assert_int_equal(result.failures.items[0].kind, FAILURE_INSIDE_SOLID);
    assert_int_equal(result.failures.items[0].tick, 2);
    run_result_free(&result);
    scenario_free(&source);
}

TEST(events_apply_by_time_and_then_as_written)
{
    assert_holds("{" FLOOR ", 'agents': [{'id': 'bot', 'at': [1,1,1], 'goals': [{'wait': 1}]}],"
                 "'events': [{'time': 0.5, 'teleport': 'bot', 'to': [5,1,1]},"
                 "{'time': 0.5, 'teleport': 'bot', 'to': [7,1,1]},"
                 "{'time': 0.2, 'teleport': 'bot', 'to': [3,1,1]}],"
                 "'expect': [{'agent': 'bot', 'near': {'at': [7,1,1]}, 'max_distance': 0}]}");
}

TEST(neither_a_warm_simulator_nor_recording_changes_the_hash)
{
    scenario source = staged("{" FLOOR "," WALKER ","
                             "'entities': [{'id': 'cow', 'at': [9,1,2], 'behavior': 'wander'}],"
                             "'obstacles': [{'id': 'crate', 'at': [5.5,1,0.5], 'size': [1,2,1]}]}");
    text recording = {0};
    run_result cold = result_in_loaded_world(&source, (run_options){0});
    run_result warm = result_in_loaded_world(&source, (run_options){.replay_memory = &recording});
    source.seed++;
    run_result reseeded = result_in_loaded_world(&source, (run_options){0});
    assert_int_equal(cold.hash, warm.hash);
    assert_int_not_equal(cold.hash, reseeded.hash);
    run_result_free(&cold);
    run_result_free(&warm);
    run_result_free(&reseeded);
    free(recording.bytes);
    scenario_free(&source);
}

TEST(failures_are_alike_by_kind_actor_and_status)
{
    run_result result = result_of("{'max_time': 1," FLOOR "," WALKER "}");
    run_failure model = {.kind = FAILURE_STATUS, .actor = "bot", .status = NAV_STATUS_TIMEOUT};
    assert_true(run_result_fails_like(&result, &model));
    model.status = NAV_STATUS_STUCK;
    assert_false(run_result_fails_like(&result, &model));
    model = (run_failure){.kind = FAILURE_STATUS, .actor = "cow", .status = NAV_STATUS_TIMEOUT};
    assert_false(run_result_fails_like(&result, &model));
    run_result_free(&result);
}

TEST(a_jump_is_blamed_on_the_roof_or_else_on_the_ledge)
{
    scenario source =
        staged("{'world': {'fill': [{'from': [1,1,0], 'to': [1,2,0], 'block': 'dirt'},"
               "{'at': [1,1,2], 'block': 'dirt'}, {'at': [0,3,2], 'block': 'glass'}]}}");
    const nav_world *world = shared_sim->world;
    nav_body_def body = nav_body_defaults(NAV_WORLD_BLOCKS);
    nav_hit ledge =
        blame_move(world, &body, (nav_stance){.position = {0.5, 1, 0.5}},
                   (nav_move){.to.position = {1.5, 3, 0.5}, .kind = NAV_MOVE_JUMP}, (nav_hit){0});
    nav_hit roof =
        blame_move(world, &body, (nav_stance){.position = {0.5, 1, 2.5}},
                   (nav_move){.to.position = {1.5, 2, 2.5}, .kind = NAV_MOVE_JUMP}, ledge);
    assert_string_equal(nav_world_block_def(world, ledge.block).name, "dirt");
    assert_string_equal(nav_world_block_def(world, roof.block).name, "glass");
    scenario_free(&source);
}

#define BUILDS                                                                                     \
    "{'id': 'bot', 'at': [0.5,1,0.5], 'can_dig': true, 'inventory': {'dirt': 1, 'iron_pickaxe': "  \
    "1},"                                                                                          \
    "'inputs': [{'ticks': 1, 'place': {'at': [1,1,0]}}, {'ticks': 8, 'dig': [0,0,2]}]}"

TEST(a_run_takes_back_its_edits_unless_it_is_to_keep_them)
{
    const nav_cell dug = {0, 0, 2}, built = {1, 1, 0};
    scenario source = staged("{" FLOOR ", 'agents': [" BUILDS "]}");
    nav_world *world = shared_sim->world;
    run_result first = result_in_loaded_world(&source, (run_options){0});
    assert_int_equal(first.agents.items[0].actions_done, 2);
    assert_true(first.changed_at > 0);
    assert_int_not_equal(nav_world_block_at(world, dug), NAV_AIR);
    assert_int_equal(nav_world_block_at(world, built), NAV_AIR);

    run_result second = result_in_loaded_world(&source, (run_options){.keeps_edits = true});
    assert_int_equal(second.hash, first.hash);
    assert_int_equal(nav_world_block_at(world, dug), NAV_AIR);
    assert_int_not_equal(nav_world_block_at(world, built), NAV_AIR);
    run_result_free(&first);
    run_result_free(&second);
    scenario_free(&source);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_expectation_of_a_walk_can_fail),
        cmocka_unit_test(falls_repaths_and_recoveries_are_counted),
        cmocka_unit_test(positions_past_the_end_of_the_run_fail),
        cmocka_unit_test(each_expectation_of_a_plan_can_fail),
        cmocka_unit_test(with_no_expectations_agents_with_goals_must_arrive),
        cmocka_unit_test(a_failed_goal_ends_the_list),
        cmocka_unit_test(waits_take_whole_ticks),
        cmocka_unit_test(impossible_starts_are_refused),
        cmocka_unit_test(a_body_inside_a_solid_fails_the_run),
        cmocka_unit_test(events_apply_by_time_and_then_as_written),
        cmocka_unit_test(neither_a_warm_simulator_nor_recording_changes_the_hash),
        cmocka_unit_test(failures_are_alike_by_kind_actor_and_status),
        cmocka_unit_test(a_jump_is_blamed_on_the_roof_or_else_on_the_ledge),
        cmocka_unit_test(a_run_takes_back_its_edits_unless_it_is_to_keep_them),
    };
    shared_sim = simulator_create();
    int failed = cmocka_run_group_tests(tests, NULL, NULL);
    simulator_destroy(shared_sim);
    return failed;
}
