/* A command that has judged nothing does not pass. */
#include "tests/support/check.h"
#include "tests/support/program.h"
#include "tests/support/query.h"

#define TRIP(id, more)                                                                             \
    "{'world': {'rows': ['.....', '.....']}, 'agents': [{'id': '" id "', 'at': [0,0], "            \
    "'goals': [{'to': [4,0]}]}" more "]}"

TEST(a_suite_needs_something_that_could_fail)
{
    const char *bare = scratch_json("suite/bare.json", "{'world': {'rows': ['..']}}");
    program_result ran = WAYPROOF("run", bare, "--junit", scratch_path("bare.xml"));
    assert_exits(ran, 2);
    assert_contains(contents_of(scratch_path("bare.xml")), "errors=\"1\"");

    scratch_json("suite/trip.json", TRIP("bot", ""));
    ran = WAYPROOF("run", scratch_path("suite"));
    assert_exits(ran, 0);
    assert_contains(ran.out, "so it proves nothing");
}

TEST(a_baseline_names_what_it_could_not_match)
{
    scratch_json("then/kept.json", TRIP("bot", ", {'id': 'old', 'at': [0,1]}"));
    scratch_json("then/gone.json", TRIP("bot", ""));
    scratch_json("now/kept.json", TRIP("bot", ", {'id': 'young', 'at': [0,1]}"));
    const char *added = scratch_json("now/added.json", TRIP("bot", ""));
    const char *then =
        scratch_file("then.txt", WAYPROOF("run", scratch_path("then"), "--json").out);

    program_result ran = WAYPROOF("run", scratch_path("now"), "--baseline", then);
    assert_exits(ran, 0);
    assert_contains(ran.out, "added (seed 1): not in the baseline");
    assert_contains(ran.out, "gone (seed 1): only in the baseline");
    assert_contains(ran.out, "kept (seed 1), agent young: not in the baseline");
    assert_contains(ran.out, "kept (seed 1), agent old: only in the baseline");
    ran = WAYPROOF("run", scratch_path("now"), "--baseline", then, "--json");
    assert_int_equal(count_at(ran.out, "baseline.unmatched"), 4);
    assert_near(number_at(ran.out, "baseline.agents"), 1, 0);

    assert_exits(WAYPROOF("run", scratch_path("now"), "--baseline", then, "--shard", "1/2"), 0);
    assert_exits(WAYPROOF("run", added, "--baseline", then, "--shard", "1/2"), 2);
    assert_exits(WAYPROOF("run", added, "--baseline", then), 2);
    assert_exits(WAYPROOF("run", scratch_path("now"), "--baseline", then, "--seed", "2"), 2);
    ran = WAYPROOF("run", scratch_json("renamed/kept.json", TRIP("robot", "")), "--baseline", then);
    assert_exits(ran, 2);
    assert_contains(ran.err, "nothing was compared with the baseline");
}

#define FUZZ(...) WAYPROOF("fuzz", "--out", scratch_path("findings"), __VA_ARGS__)

TEST(a_campaign_says_what_it_judged)
{
    static const char *const checks[] = {"reachability", "physics", "pipeline"};
    for (size_t i = 0; i < sizeof checks / sizeof *checks; i++) {
        program_result ran =
            FUZZ("--check", checks[i], "--world", "grid", "--runs", "40", "--json");
        assert_exits(ran, 0);
        assert_in_range(number_at(ran.out, "judged.worlds"), 20, 40);
        assert_true(number_at(ran.out, "judged.routes") >= 10);
        assert_near(number_at(ran.out, "judged.errors"), 0, 0);
    }
    assert_contains(FUZZ("--world", "grid", "--runs", "9").out, "0 could not be run");
}

TEST(no_runs_need_a_corpus)
{
    assert_exits(FUZZ("--runs", "0"), 2);
    assert_exits(FUZZ("--runs", "0", "--check", "physics", "--corpus", scratch_path("typo")), 2);
    assert_false(file_exists(scratch_path("typo")));
    scratch_file("empty/.keep", "");
    assert_exits(FUZZ("--runs", "0", "--corpus", scratch_path("empty")), 2);
    assert_exits(FUZZ("--runs", "0", "--check", "physics", "--overlooked", "1"), 0);
}

TEST(a_case_that_cannot_be_run_is_no_pass)
{
    program_result ran = FUZZ("--check", "pipeline", "--world", "grid", "--runs", "20", "--json",
                              "--set", "select_model=external");
    assert_exits(ran, 2);
    assert_true(number_at(ran.out, "judged.errors") >= 10);
    assert_contains(ran.err, "could not be judged");
}

TEST(a_table_with_no_rows_is_no_pass)
{
    const char *world = scratch_json("open.json", TRIP("bot", ""));
    const char *table = scratch_file("none.tsv", "sx\tsy\tsz\tgx\tgy\tgz\n");
    assert_exits(WAYPROOF("soak", world, "--queries", table), 2);
    assert_exits(WAYPROOF("path", world, "--queries", table), 2);
}

#define BARRED(events)                                                                             \
    "{'world': {'rows': ['...........']}, 'obstacles': [{'id': 'crate', 'at': [5,0], "             \
    "'size': [1,2,1]}], 'events': [" events "]}"

TEST(a_soak_keeps_standing_obstacles)
{
    const char *barred = scratch_json("barred.json", BARRED(""));
    const char *across =
        scratch_file("across.tsv", "sx\tsy\tsz\tgx\tgy\tgz\n0.5\t0\t0.5\t9.5\t0\t0.5\n");
    program_result soaked =
        WAYPROOF("soak", barred, "--queries", across, "--out", scratch_path("barred"), "--json");
    assert_exits(soaked, 1);
    assert_string_equal(string_at(soaked.out, "failures.0.status"), "blocked");
    assert_exits(WAYPROOF("run", string_at(soaked.out, "failures.0.scenario")), 1);

    soaked = WAYPROOF("soak", barred, "--trips", "30", "--json");
    assert_exits(soaked, 0);
    assert_near(number_at(soaked.out, "judged.routes"), 30, 0);
    const char *opened = scratch_json("opened.json", BARRED("{'time': 1, 'remove': 'crate'}"));
    assert_exits(WAYPROOF("soak", opened, "--queries", across), 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_suite_needs_something_that_could_fail),
        cmocka_unit_test(a_baseline_names_what_it_could_not_match),
        cmocka_unit_test(a_campaign_says_what_it_judged),
        cmocka_unit_test(no_runs_need_a_corpus),
        cmocka_unit_test(a_case_that_cannot_be_run_is_no_pass),
        cmocka_unit_test(a_table_with_no_rows_is_no_pass),
        cmocka_unit_test(a_soak_keeps_standing_obstacles),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
