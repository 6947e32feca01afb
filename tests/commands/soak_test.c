#include "replay/base/text.h"
#include "sim/run/setup.h"
#include "sim/soak/ground.h"
#include "tests/support/check.h"
#include "tests/support/program.h"
#include "tests/support/query.h"

#include <glob.h>
#include <stdlib.h>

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

static size_t count_files(const char *pattern)
{
    glob_t found;
    size_t count = glob(scratch_path(pattern), 0, NULL, &found) == 0 ? found.gl_pathc : 0;
    globfree(&found);
    return count;
}

/* The goals are in the air. Row 4 joins rows 2 and 3, which had both been kept until then. */
TEST(failures_that_lie_together_are_one_spot_with_one_pair_of_files)
{
    const char *table = scratch_file("near.tsv", "sx\tsy\tsz\tgx\tgy\tgz\n"
                                                 "0.5\t1\t0.5\t15\t9\t3\n"
                                                 "0.5\t1\t0.5\t3\t9\t3\n"
                                                 "0.5\t1\t0.5\t5\t9\t3\n"
                                                 "0.5\t1\t0.5\t4\t9\t3\n"
                                                 "0.5\t1\t0.5\t3.5\t1\t3.5\n");
#define SOAK_NEAR(jobs)                                                                            \
    WAYPROOF("soak", terraces(), "--queries", table, "--json", "--out", scratch_path("near"),      \
             "--jobs", jobs)
    const char *out = SOAK_NEAR("1").out;
    assert_int_equal(count_at(out, "failures"), 4);
    assert_int_equal(count_at(out, "spots"), 2);
    assert_near(number_at(out, "spots.0.trips"), 3, 0);
    assert_near(number_at(out, "spots.0.traffic"), 0.6, 0);
    assert_near(number_at(out, "failures.0.spot"), 2, 0);
    assert_near(number_at(out, "failures.2.spot"), 1, 0);
    assert_string_equal(string_at(out, "failures.2.scenario"), scratch_path("near/row-2.json"));
    assert_int_equal(count_files("near/row-*"), 4);
    assert_string_equal(SOAK_NEAR("3").out, out);
    assert_int_equal(count_files("near/row-*"), 4);
    assert_contains(contents_of(scratch_path("near/spots.txt")),
                    "1 unreachable: row-2.replay\n2 unreachable: row-1.replay\n");
}

TEST(a_spare_failure_that_an_earlier_soak_kept_stays)
{
#define ROW(goal) "0.5\t1\t0.5\t" goal "\t9\t3\n"
    const char *tables[] = {"sx\tsy\tsz\tgx\tgy\tgz\n" ROW("15") ROW("3"),
                            "sx\tsy\tsz\tgx\tgy\tgz\n" ROW("4") ROW("3")};
    for (int i = 0; i < 2; i++)
        assert_exits(WAYPROOF("soak", terraces(), "--queries", scratch_file("rows.tsv", tables[i]),
                              "--out", scratch_path("twice")),
                     1);
    assert_int_equal(count_files("twice/row-2.*"), 2);
}

/* The navmesh has two islands, and neither reaches the east of the floor. */
TEST(a_declined_trip_fails_at_the_end_that_the_pathfinder_lacks)
{
    const char *level =
        scratch_json("hall.json", "{'world': {'colliders': [{'min': [0,-1,0], 'max': [30,0,6]}]}}");
    char *model = text_format("navmesh:%s",
                              scratch_file("west.obj",
                                           "v 1 0 1\nv 1 0 5\nv 10 0 5\nv 10 0 1\nf 1 2 3 4\n"
                                           "v 14 0 1\nv 14 0 5\nv 19 0 5\nv 19 0 1\nf 5 6 7 8\n"));
    const char *table = scratch_file("ends.tsv", "sx\tsy\tsz\tgx\tgy\tgz\n"
                                                 "2\t0\t3\t28\t0\t3\n"
                                                 "28\t0\t3\t8\t0\t3\n"
                                                 "2\t0\t3\t18\t0\t3\n");
    const char *out = WAYPROOF("soak", level, "--model", model, "--queries", table, "--json",
                               "--out", scratch_path("ends"))
                          .out;
    assert_int_equal(count_at(out, "spots"), 2);
    assert_string_equal(string_at(out, "spots.0.kind"), "declined");
    assert_near(number_at(out, "spots.0.at.0"), 28, 0.5);
    assert_near(number_at(out, "spots.1.at.0"), 11, 1.5);
    free(model);
}

/* Three rooms in a row, with a door between the first two. */
TEST(trips_keep_to_what_can_be_reached_through_doors)
{
    const char *rooms = scratch_json(
        "rooms.json",
        "{'world': {'fill': [{'from': [0,0,0], 'to': [20,0,5], 'block': 'stone'},"
        "{'from': [6,1,-4], 'to': [6,4,9], 'block': 'stone'},"
        "{'from': [14,1,-4], 'to': [14,4,9], 'block': 'stone'},"
        "{'from': [6,1,2], 'to': [6,1,2], 'block': 'oak_door[facing=east,half=lower]'},"
        "{'from': [6,2,2], 'to': [6,2,2], 'block': 'oak_door[facing=east,half=upper]'}]}}");
    planning_setup setup;
    problem why;
    assert_true(setup_open(&setup, rooms, NULL, (scenario_overrides){0}, &why));
    traveller who = {setup.sim, setup.graph, .body = setup.body};
    assert_true(ground_reached(&who, (nav_vec3){1.5, 1, 1.5}, &who.starts, &why));
    int beyond_door = 0;
    for (uint64_t number = 0; number < 40; number++) {
        trip drawn;
        assert_true(trip_choose(&who, 1, number, &drawn));
        assert_true(drawn.from.x < 14 && drawn.to.x < 14);
        beyond_door += drawn.from.x > 7;
    }
    assert_in_range(beyond_door, 10, 30);
    free(who.starts.items);
    setup_close(&setup);
}

TEST(a_fault_that_cannot_be_reached_fails_nothing)
{
    const char *world =
        scratch_json("apart.json", "{'world': {'rows': ['..@@@...', '..@@@...', '@@..@...', "
                                   "'@@..@...'], 'diagonals': 'always'}}");
    assert_exits(WAYPROOF("soak", world, "--from", "6,1", "--trips", "20"), 0);
    assert_exits(
        WAYPROOF("soak", world, "--from", "0,0", "--trips", "20", "--out", scratch_path("apart")),
        1);
}

TEST(a_bad_origin_is_an_error)
{
    const char *cases[][2] = {{"1,2", "--from: \"1,2\" is not a position"},
                              {"1.5,30,1.5", "--from: there is nowhere to stand at 1.5,30,1.5"}};
    for (int i = 0; i < 2; i++) {
        program_result soaked = WAYPROOF("soak", terraces(), "--from", cases[i][0]);
        assert_exits(soaked, 2);
        assert_contains(soaked.err, cases[i][1]);
    }
    const char *cells = scratch_json("cells.json", "{'world': {'rows': ['.@...']}}");
    assert_contains(WAYPROOF("soak", cells, "--from", "0,0").err, "can go nowhere from 0.5,0.5");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(trips_depend_on_the_seed_and_not_on_the_jobs),
        cmocka_unit_test(a_failure_is_kept_and_fails_alike_alone),
        cmocka_unit_test(a_table_gives_the_trips_and_what_to_expect_of_them),
        cmocka_unit_test(a_row_that_starts_in_a_wall_is_an_error_on_its_line),
        cmocka_unit_test(a_world_with_nowhere_to_go_is_an_error),
        cmocka_unit_test(failures_that_lie_together_are_one_spot_with_one_pair_of_files),
        cmocka_unit_test(a_spare_failure_that_an_earlier_soak_kept_stays),
        cmocka_unit_test(a_declined_trip_fails_at_the_end_that_the_pathfinder_lacks),
        cmocka_unit_test(trips_keep_to_what_can_be_reached_through_doors),
        cmocka_unit_test(a_fault_that_cannot_be_reached_fails_nothing),
        cmocka_unit_test(a_bad_origin_is_an_error),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
