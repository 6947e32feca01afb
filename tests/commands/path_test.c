#include "tests/support/check.h"
#include "tests/support/program.h"
#include "tests/support/query.h"

#include <stdio.h>

static const char *arena(void)
{
    return scratch_file("arena.map", "type octile\nheight 3\nwidth 5\nmap\n...@.\n.@.@.\n...@.\n");
}

static const char *one_row(const char *goal_and_length)
{
    char row[100];
    snprintf(row, sizeof row, "version 1\n0\tarena.map\t5\t3\t0\t0\t%s\n", goal_and_length);
    return scratch_file("arena.scen", row);
}

TEST(one_query_gives_its_points)
{
    program_result planned = WAYPROOF("path", arena(), "--from", "0,0", "--to", "2,2", "--json");
    assert_exits(planned, 0);
    assert_near(number_at(planned.out, "queries.0.length"), 4, 1e-9);
    assert_int_equal(count_at(planned.out, "queries.0.points"), 5);
    assert_near(number_at(planned.out, "queries.0.points.4.2"), 2.5, 0);
}

TEST(having_no_route_is_an_answer)
{
    program_result planned = WAYPROOF("path", arena(), "--from", "0,0", "--to", "4,0", "--json");
    assert_exits(planned, 0);
    assert_false(bool_at(planned.out, "queries.0.reachable"));
}

TEST(answers_are_compared_with_the_table)
{
    assert_exits(WAYPROOF("path", arena(), "--queries", one_row("2\t2\t4.005")), 0);
    assert_exits(WAYPROOF("path", arena(), "--queries", one_row("4\t0\t0")), 0);
    assert_exits(WAYPROOF("path", arena(), "--queries", one_row("4\t0\t4")), 1);
    assert_exits(WAYPROOF("path", arena(), "--queries", one_row("2\t2\t0")), 1);
    program_result planned = WAYPROOF("path", arena(), "--queries", one_row("2\t2\t4.006"));
    assert_exits(planned, 1);
    assert_contains(planned.out, "expected length 4.0060, but found one of length 4.0000");
}

TEST(published_answers_prove_nothing_about_a_wider_body)
{
    program_result planned =
        WAYPROOF("path", arena(), "--queries", one_row("2\t2\t4"), "--set", "radius=0.9", "--json");
    assert_exits(planned, 2);
    assert_near(number_at(planned.out, "compared"), 0, 0);
    assert_near(number_at(planned.out, "mismatched"), 0, 0);
    assert_contains(planned.err, "none of its answers was compared");
}

TEST(the_model_decides_what_is_reachable)
{
    const char *world = "scenarios/blocks/diagonal-wall-has-no-gap.json";
    for (int legacy = 0; legacy <= 1; legacy++) {
        program_result planned = WAYPROOF("path", world, "--from", "1.5,1,1.5", "--to", "4.5,1,4.5",
                                          "--json", "--model", legacy ? "legacy" : "full");
        assert_int_equal(bool_at(planned.out, "queries.0.reachable"), legacy);
    }
}

TEST(bad_requests_exit_2)
{
    assert_exits(WAYPROOF("path", arena(), "--from", "0,0"), 2);
    assert_exits(WAYPROOF("path", arena(), "--from", "0,0", "--to", "north"), 2);
    assert_exits(WAYPROOF("path", arena(), "--from", "0,0", "--to", "2,2", "--algorithm", "a"), 2);
    assert_exits(WAYPROOF("path", scratch_path("none.map"), "--from", "0,0", "--to", "2,2"), 2);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(one_query_gives_its_points),
        cmocka_unit_test(having_no_route_is_an_answer),
        cmocka_unit_test(answers_are_compared_with_the_table),
        cmocka_unit_test(published_answers_prove_nothing_about_a_wider_body),
        cmocka_unit_test(the_model_decides_what_is_reachable),
        cmocka_unit_test(bad_requests_exit_2),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
