#include "tests/support/check.h"
#include "tests/support/program.h"
#include "tests/support/query.h"

static const char *terraces(void)
{
    return scratch_json("terraces.json",
                        "{'world': {'fill': [{'from': [0,0,0], 'to': [19,0,11], 'block': 'stone'},"
                        "{'from': [8,1,0], 'to': [19,1,7], 'block': 'dirt'},"
                        "{'from': [14,2,0], 'to': [19,2,3], 'block': 'stone_slab'}]}}");
}

TEST(trips_depend_on_the_seed_and_not_on_the_jobs)
{
    program_result one = WAYPROOF("soak", terraces(), "--trips", "12", "--json", "--jobs", "1");
    assert_exits(one, 0);
    assert_near(number_at(one.out, "arrived"), 12, 0);
    assert_true(number_at(one.out, "distance") > 12 * 3);
    assert_true(number_at(one.out, "median_waypoints") >= 1);
    assert_string_equal(one.out,
                        WAYPROOF("soak", terraces(), "--trips", "12", "--json", "--jobs", "3").out);
    assert_string_not_equal(
        one.out, WAYPROOF("soak", terraces(), "--trips", "12", "--json", "--seed", "2").out);
}

TEST(a_failure_is_kept_and_fails_alike_alone)
{
    scratch_file("pinch.map", "type octile\nheight 4\nwidth 4\nmap\n..@@\n..@@\n@@..\n@@..\n");
    const char *world =
        scratch_json("pinch.json", "{'world': {'file': 'pinch.map', 'diagonals': 'always'}}");
    program_result soaked =
        WAYPROOF("soak", world, "--trips", "4", "--json", "--out", scratch_path("kept/here"));
    assert_exits(soaked, 1);
    assert_near(number_at(soaked.out, "arrived") + count_at(soaked.out, "failures"), 4, 0);
    assert_string_equal(string_at(soaked.out, "failures.0.status"), "stuck");
    assert_exits(WAYPROOF("verify", string_at(soaked.out, "failures.0.replay")), 0);

    program_result alone = WAYPROOF("run", string_at(soaked.out, "failures.0.scenario"), "--json");
    assert_exits(alone, 1);
    assert_string_equal(string_at(alone.out, "scenarios.0.explanation"),
                        string_at(soaked.out, "failures.0.explanation"));
}

TEST(a_table_gives_the_trips_and_what_to_expect_of_them)
{
    const char *table = scratch_file("trips.tsv", "sx\tsy\tsz\tgx\tgy\tgz\treachable\n"
                                                  "0.5\t1\t0.5\t10.5\t2\t3.5\t1\n"
                                                  "0.5\t1\t0.5\t10.5\t9\t3.5\t0\n"
                                                  "0.5\t1\t0.5\t10.5\t9\t3.5\t1\n");
    assert_exits(WAYPROOF("soak", terraces(), "--queries", table, "--trips", "2"), 0);
    program_result soaked =
        WAYPROOF("soak", terraces(), "--queries", table, "--json", "--out", scratch_path("rows"));
    assert_exits(soaked, 1);
    assert_int_equal(count_at(soaked.out, "failures"), 1);
    assert_contains(string_at(soaked.out, "failures.0.scenario"), "row-3.json");
}

TEST(a_row_that_starts_in_a_wall_is_an_error_on_its_line)
{
    const char *table = scratch_file("buried.tsv", "sx\tsy\tsz\tgx\tgy\tgz\n1\t0\t1\t3\t1\t3\n");
    program_result soaked = WAYPROOF("soak", terraces(), "--queries", table);
    assert_exits(soaked, 2);
    assert_contains(soaked.err, "buried.tsv:2: ");
}

TEST(a_world_with_nowhere_to_go_is_an_error)
{
    assert_exits(WAYPROOF("soak", scratch_json("cell.json", "{'world': {'rows': ['@.@']}}")), 2);
    assert_exits(WAYPROOF("soak", scratch_json("air.json", "{'world': {'fill': []}}")), 2);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(trips_depend_on_the_seed_and_not_on_the_jobs),
        cmocka_unit_test(a_failure_is_kept_and_fails_alike_alone),
        cmocka_unit_test(a_table_gives_the_trips_and_what_to_expect_of_them),
        cmocka_unit_test(a_row_that_starts_in_a_wall_is_an_error_on_its_line),
        cmocka_unit_test(a_world_with_nowhere_to_go_is_an_error),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
