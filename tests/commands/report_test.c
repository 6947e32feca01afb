/* What `run` offers a CI job: reports, known failures, baselines and the watchdog. */
#include "tests/support/check.h"
#include "tests/support/program.h"
#include "tests/support/query.h"

#include <stdlib.h>
#include <sys/stat.h>

#define TRIP(rows, agent, more)                                                                    \
    "{'world': {'rows': [" rows "]},\n"                                                            \
    "'agents': [{'at': [0,0], 'goals': [{'to': [4,0]}], " agent "}]" more "}"
#define OPEN "'.....', '.....'"
#define DETOUR "'..@..', '.....'"
#define SHUT "'..@..', '..@..'"
#define BOT "'id': 'bot'"
#define MARKED ", 'known_failure': 'no door yet'"

TEST(a_known_failure_holds_until_it_starts_to_pass)
{
    const char *failing = scratch_json("known.json", TRIP(SHUT, BOT, MARKED));
    program_result ran = WAYPROOF("run", failing, "--junit", scratch_path("new/known.xml"));
    assert_exits(ran, 0);
    assert_contains(ran.out, "known known: bot unreachable");
    assert_contains(ran.out, "0 passed, 0 failed, 1 known to fail");
    assert_contains(contents_of(scratch_path("new/known.xml")),
                    "<skipped message=\"no door yet\">");

    const char *mended = scratch_json("mended.json", TRIP(OPEN, BOT, MARKED));
    ran = WAYPROOF("run", mended, "--json");
    assert_exits(ran, 1);
    assert_string_equal(string_at(ran.out, "scenarios.0.failures.0.kind"), "now_passes");
    ran = WAYPROOF("run", mended, "--seeds", "2");
    assert_exits(ran, 1);
    assert_contains(ran.out, "it now passes with every seed");

    assert_exits(WAYPROOF("run", scratch_json("bad.json", TRIP("'@'", BOT, MARKED))), 2);
}

static const char *results_of(const char *name, const char *folder)
{
    return scratch_file(name, WAYPROOF("run", scratch_path(folder), "--json").out);
}

TEST(a_baseline_shows_who_arrives_later_or_not_at_all)
{
#define ANYHOW ", 'expect': [{'agent': 'bot', 'status': ['arrived', 'unreachable']}]"
    scratch_json("then/a/trip.json", TRIP(OPEN, BOT, ""));
    scratch_json("then/b/trip.json", TRIP(DETOUR, BOT, ""));
    scratch_json("then/c.json", TRIP(OPEN, BOT, ANYHOW));
    scratch_json("then/d.json", TRIP(SHUT, BOT, ANYHOW));
    scratch_json("now/a/trip.json", TRIP(DETOUR, BOT, ""));
    scratch_json("now/b/trip.json", TRIP(OPEN, BOT, ""));
    scratch_json("now/c.json", TRIP(SHUT, BOT, ANYHOW));
    scratch_json("now/d.json", TRIP(OPEN, BOT, ANYHOW));
    scratch_json("now/new.json", TRIP(OPEN, BOT, ""));
    const char *then = results_of("then.json", "then");
    const char *now = scratch_path("now");
    assert_exits(WAYPROOF("run", now), 0);
    assert_exits(WAYPROOF("run", scratch_path("then"), "--baseline", then), 0);

    program_result ran = WAYPROOF("run", now, "--baseline", then, "--json");
    assert_exits(ran, 1);
    assert_near(number_at(ran.out, "failed"), 2, 0);
    assert_string_equal(string_at(ran.out, "scenarios.0.changes.0.change"), "later");
    assert_string_equal(string_at(ran.out, "scenarios.1.changes.0.change"), "earlier");
    assert_string_equal(string_at(ran.out, "scenarios.2.changes.0.change"), "no_longer_arrives");
    assert_string_equal(string_at(ran.out, "scenarios.3.changes.0.change"), "now_arrives");
    assert_contains(WAYPROOF("run", now, "--baseline", then, "--slack", "2").out,
                    "4 of 5 compared with the baseline: 0 later, 1 no longer arriving");

    ran = WAYPROOF("run", now, "--baseline", scratch_path("then/c.json"));
    assert_exits(ran, 2);
    assert_contains(ran.err, "c.json:1: expected a list of \"scenarios\"");
}

TEST(an_annotation_points_at_the_line_and_stays_off_a_json_stdout)
{
    scratch_json("repo/a, b.json",
                 TRIP(OPEN, BOT, ",\n'expect': [\n{'agent': 'bot', 'within': 0.1}]"));
    scratch_json("repo/bad.json", "{\n\n'wrld': {}}");
    assert_int_equal(setenv("GITHUB_WORKSPACE", scratch_path("repo"), 1), 0);
    program_result ran = WAYPROOF("run", scratch_path("repo"), "--annotate");
    assert_contains(ran.out, "\n::error file=a%2C b.json,line=4,title=a%2C b::bot: expected");
    assert_contains(ran.out, "\n::error file=bad.json,line=3,");
    ran = WAYPROOF("run", scratch_path("repo"), "--annotate", "--json");
    assert_null(strstr(ran.out, "::error"));
    assert_contains(ran.err, "::error file=a%2C b.json");
}

TEST(the_page_has_a_picture_and_a_replay_of_each_failure)
{
    scratch_json("shown/fails.json", TRIP(SHUT, BOT, ""));
    scratch_json("shown/passes.json", TRIP(OPEN, BOT, ""));
    assert_exits(WAYPROOF("run", scratch_path("shown"), "--report", scratch_path("page")), 1);
    const char *page = contents_of(scratch_path("page/index.html"));
    assert_contains(page, "1 passed, 1 failed");
    assert_contains(page, "<img src=\"1-fails.png\"");
    assert_contains(page, "expected to end arrived, but ended unreachable");
    assert_memory_equal(contents_of(scratch_path("page/1-fails.png")), "\x89PNG", 4);
    assert_exits(WAYPROOF("verify", scratch_path("page/1-fails.replay")), 0);
    assert_false(file_exists(scratch_path("page/2-passes.png")));
    assert_exits(WAYPROOF("run", scratch_path("shown"), "--report", "/dev/null/page"), 2);
}

TEST(names_stay_text_in_pages_xml_and_logs)
{
#define ODD "::warning::<i>\\\"&##[error]%0A"
    const char *file =
        scratch_json("odd <i>.json", TRIP(SHUT, "'id': '" ODD "'",
                                          ", 'name': '../\\n" ODD "', 'description': '" ODD "'"));
    program_result ran = WAYPROOF("run", file, "--annotate", "--report", scratch_path("odd"),
                                  "--junit", scratch_path("odd.xml"));
    assert_exits(ran, 1);
    assert_null(strstr(ran.out, "\n::warning"));
    assert_null(strstr(ran.out, "\n      ::warning"));
    assert_null(strstr(ran.out, "##["));
    assert_contains(ran.out, "%250A");
    assert_null(strstr(WAYPROOF("run", file, "--json").out, "##["));
    assert_null(strstr(contents_of(scratch_path("odd.xml")), "<i>"));
    assert_null(strstr(contents_of(scratch_path("odd/index.html")), "<i>"));
    assert_contains(contents_of(scratch_path("odd/index.html")), "&#60;i&#62;\"&#38;");
    assert_true(file_exists(scratch_path("odd/1-------warning---i------error--0A.png")));
}

TEST(a_run_that_hangs_is_an_error_and_the_rest_go_on)
{
    scratch_json("hung/b.json", TRIP(OPEN, BOT, ""));
    assert_int_equal(mkfifo(scratch_path("hung/a.json"), 0600), 0); /* opening it never returns */
    program_result ran = WAYPROOF("run", scratch_path("hung"), "--jobs", "1", "--timeout", "1.5");
    assert_exits(ran, 2);
    assert_contains(ran.err, "a.json: it had not ended after 1.5 real seconds");
    assert_contains(ran.out, "1 passed, 0 failed, 1 could not be run");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_known_failure_holds_until_it_starts_to_pass),
        cmocka_unit_test(a_baseline_shows_who_arrives_later_or_not_at_all),
        cmocka_unit_test(an_annotation_points_at_the_line_and_stays_off_a_json_stdout),
        cmocka_unit_test(the_page_has_a_picture_and_a_replay_of_each_failure),
        cmocka_unit_test(names_stay_text_in_pages_xml_and_logs),
        cmocka_unit_test(a_run_that_hangs_is_an_error_and_the_rest_go_on),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
