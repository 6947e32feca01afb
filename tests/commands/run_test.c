#include "sim/run/run.h"
#include "tests/support/check.h"
#include "tests/support/program.h"
#include "tests/support/query.h"

#include <unistd.h>

#define CROSSING(row, more)                                                                        \
    "{'world': {'rows': ['" row "']},"                                                             \
    "'agents': [{'id': 'bot', 'at': [0,0], 'goals': [{'to': [4,0]}]}]" more "}"
#define PASSES CROSSING(".....", "")
#define FAILS CROSSING("..@..", "")

static const char *mixed_folder(void)
{
    scratch_json("mixed/a.json", PASSES);
    scratch_json("mixed/b.json", "{'wrld': {}}");
    scratch_json("mixed/deep/c.JSON", FAILS);
    scratch_json("mixed/e.json", CROSSING(".....", ", 'name': 'last one'"));
    scratch_json("mixed/mine.model.json", "{}");
    scratch_json("mixed/.hidden.json", "{");
    scratch_file("mixed/notes.txt", "");
    return scratch_path("mixed");
}

TEST(usage_mistakes_exit_2_and_help_exits_0)
{
    assert_exits(WAYPROOF("walk"), 2);
    assert_exits(WAYPROOF("run"), 2);
    assert_contains(WAYPROOF("run", "x", "--jbos", "2").err, "no option --jbos");
    assert_contains(WAYPROOF("run", "x", "--jobs").err, "--jobs needs a value");
    assert_contains(WAYPROOF("run", "x", "--jobs", "0").err, "the least is 1");
    assert_contains(WAYPROOF("run", "x", "--seed", "-1").err, "expected a whole number");
    assert_contains(WAYPROOF("run", "x", "--shard", "0/2").err, "expected I/N");
    assert_contains(WAYPROOF("verify", "a", "b").err, "does not expect \"b\"");
    assert_contains(WAYPROOF("--version").out, "wayproof ");
    assert_exits(WAYPROOF("run", "--help"), 0);
    assert_contains(WAYPROOF("help", "soak").out, "Example:\n  wayproof soak ");
}

TEST(the_exit_status_tells_passed_from_failed_from_bad)
{
    assert_exits(WAYPROOF("run", scratch_json("passes.json", PASSES)), 0);
    assert_exits(WAYPROOF("run", scratch_json("fails.json", FAILS)), 1);
    assert_exits(WAYPROOF("run", scratch_path("missing.json")), 2);
    scratch_file("empty/notes.txt", "");
    assert_exits(WAYPROOF("run", scratch_path("empty")), 2);
    assert_exits(WAYPROOF("run", scratch_path("passes.json"), "--filter", "nothing like it"), 2);
    assert_exits(WAYPROOF("run", scratch_path("passes.json"), "--junit", "/dev/full"), 2);
    assert_exits(WAYPROOF("run", scratch_path("passes.json"), "--record", "/dev/full"), 2);
}

TEST(a_bad_file_does_not_stop_the_rest_and_jobs_change_nothing)
{
    program_result one = WAYPROOF("run", mixed_folder(), "--json", "--jobs", "1");
    assert_exits(one, 2);
    assert_contains(one.err, "b.json");
    assert_near(number_at(one.out, "passed"), 2, 0);
    assert_near(number_at(one.out, "failed"), 1, 0);
    assert_near(number_at(one.out, "errors"), 1, 0);
    assert_string_equal(string_at(one.out, "scenarios.2.agents.0.status"), "unreachable");
    assert_string_equal(string_at(one.out, "scenarios.2.failures.0.kind"), "status");
    assert_string_equal(one.out, WAYPROOF("run", mixed_folder(), "--json", "--jobs", "3").out);
}

TEST(a_link_back_up_the_folders_is_not_followed)
{
    scratch_json("looped/a.json", PASSES);
    assert_int_equal(symlink(".", scratch_path("looped/again")), 0);
    assert_contains(WAYPROOF("run", scratch_path("looped")).out, "1 passed, 0 failed");
}

TEST(filters_seeds_and_shards_choose_the_runs)
{
    const char *folder = mixed_folder();
    assert_int_equal(
        count_at(WAYPROOF("run", folder, "--json", "--filter", "last").out, "scenarios"), 1);
    const char *shard =
        WAYPROOF("run", folder, "--json", "--seed", "7", "--seeds", "2", "--shard", "2/3").out;
    assert_int_equal(count_at(shard, "scenarios"), 3);
    assert_string_equal(string_at(shard, "scenarios.0.name"), "a");
    assert_near(number_at(shard, "scenarios.0.seed"), 8, 0);
    assert_near(number_at(shard, "scenarios.1.seed"), 7, 0);
    assert_string_equal(string_at(shard, "scenarios.2.name"), "last one");
    assert_exits(WAYPROOF("run", folder, "--shard", "9/9"), 0);
}

TEST(names_stay_text_and_stay_in_their_folder)
{
    scratch_json("odd/x/same.json", CROSSING("..@..", ", 'name': '../<a&\\u001b>'"));
    scratch_json("odd/y/same.json", FAILS);
    program_result ran = WAYPROOF("run", scratch_path("odd"), "--junit", scratch_path("odd.xml"),
                                  "--replays", scratch_path("kept"));
    assert_exits(ran, 1);
    assert_null(strchr(ran.out, '\033'));
    assert_contains(contents_of(scratch_path("odd.xml")), "name=\"../&#60;a&#38;\\x1b&#62;\"");
    assert_contains(contents_of(scratch_path("odd.xml")), "tests=\"2\" failures=\"2\"");
    assert_true(file_exists(scratch_path("kept/same.replay")));
    assert_true(file_exists(scratch_path("kept/same+2.replay")));
}

TEST(a_failure_is_explained_with_the_command_that_shows_it)
{
    program_result ran = WAYPROOF("run", "scenarios/blocks/ledge-tree-one-model.json", "--set",
                                  "select_model=legacy");
    assert_exits(ran, 1);
    assert_contains(ran.out, "expected to end arrived, but ended stuck");
    assert_contains(ran.out, "leaves");
    assert_contains(ran.out,
                    "view scenarios/blocks/ledge-tree-one-model.json --set select_model=legacy");
}

TEST(overrides_reach_a_plan_that_has_no_agent)
{
    const char *file =
        scratch_json("plan.json", "{'world': {'rows': ['...@...', '.......', '...@...']},"
                                  "'expect': [{'route': {'from': [1,1], 'to': [5,1]}}]}");
    assert_exits(WAYPROOF("run", file), 0);
    assert_exits(WAYPROOF("run", file, "--set", "radius=0.9"), 1);
}

TEST(a_replay_verifies_with_its_files_gone)
{
    const char *map =
        scratch_file("gone.map", "type octile\nheight 2\nwidth 5\nmap\n.....\n.....\n");
    const char *file = scratch_json(
        "gone.json", "{'world': {'file': 'gone.map', 'costs': {'S': 4}},"
                     "'agents': [{'id': 'bot', 'at': [0,0], 'goals': [{'to': [4,0]}]}],"
                     "'events': [{'time': 0.1, 'fill': [{'at': [3,0], 'block': '@'}]}]}");
    const char *replay = scratch_path("gone.replay");
    assert_exits(WAYPROOF("run", file, "--record", replay, "--set", "speed=3"), 0);
    assert_int_equal(unlink(map), 0);
    assert_int_equal(unlink(file), 0);
    assert_exits(WAYPROOF("verify", replay), 0);
    assert_exits(WAYPROOF("verify", scratch_file("no.replay", "text")), 2);
}

TEST(replays_of_a_changing_block_world_verify)
{
    const char *files[] = {"scenarios/blocks/blocks-appear-on-a-long-straight.json",
                           "scenarios/entities/catch-a-wanderer.json",
                           "scenarios/obstacles/ram-crushes-in-a-dead-end.json"};
    for (size_t i = 0; i < sizeof files / sizeof *files; i++) {
        assert_exits(WAYPROOF("run", files[i], "--record", scratch_path("any.replay")), 0);
        assert_exits(WAYPROOF("verify", scratch_path("any.replay")), 0);
    }
}

/* The inputs are changed once the scenario is in the replay, as if the physics had changed. */
TEST(verify_names_the_first_tick_and_field_that_differ)
{
    scenario source;
    problem why;
    simulator *sim = simulator_create();
    const char *file = scratch_json(
        "drift.json", "{'world': {'rows': ['.....']}, 'agents': [{'id': 'bot', 'at': [0,0],"
                      "'inputs': [{'ticks': 9, 'heading': [1,0], 'forward': true}]}]}");
    assert_true(scenario_read(file, &source, &why) && simulator_load(sim, &source, &why));
    const char *replay = scratch_path("drift.replay");
    run *under_way = run_create(sim, &source, (run_options){.replay_path = replay}, &why);
    assert_true(run_start(under_way, NULL, &why));
    while (run_step(under_way))
        if (run_progress(under_way)->ticks == 4)
            source.agents.items[0].inputs.items[0].controls.throttle = 0.5;
    run_result result;
    assert_true(run_finish(under_way, &result, &why));
    run_destroy(under_way);

    program_result verified = WAYPROOF("verify", replay, "--json");
    assert_exits(verified, 1);
    assert_near(number_at(verified.out, "difference.tick"), 5, 0);
    assert_string_equal(string_at(verified.out, "difference.field"), "throttle");
    run_result_free(&result);
    scenario_free(&source);
    simulator_destroy(sim);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(usage_mistakes_exit_2_and_help_exits_0),
        cmocka_unit_test(the_exit_status_tells_passed_from_failed_from_bad),
        cmocka_unit_test(a_bad_file_does_not_stop_the_rest_and_jobs_change_nothing),
        cmocka_unit_test(a_link_back_up_the_folders_is_not_followed),
        cmocka_unit_test(filters_seeds_and_shards_choose_the_runs),
        cmocka_unit_test(names_stay_text_and_stay_in_their_folder),
        cmocka_unit_test(a_failure_is_explained_with_the_command_that_shows_it),
        cmocka_unit_test(overrides_reach_a_plan_that_has_no_agent),
        cmocka_unit_test(a_replay_verifies_with_its_files_gone),
        cmocka_unit_test(replays_of_a_changing_block_world_verify),
        cmocka_unit_test(verify_names_the_first_tick_and_field_that_differ),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
