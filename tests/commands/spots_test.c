/* The map, the page, the JUnit file and the annotations in which spots are reported. */
#include "replay/base/text.h"
#include "tests/support/check.h"
#include "tests/support/program.h"
#include "tests/support/query.h"

#include <stdlib.h>

/* Each row is a trip to a goal in the air of its own, and so a spot. None takes a tick to draw. */
static const char *refusals(int count)
{
    text table = {0};
    text_add(&table, "sx\tsy\tsz\tgx\tgy\tgz\n");
    for (int i = 0; i < count; i++)
        text_printf(&table, "0.5\t1\t0.5\t%d.5\t9\t0.5\n", 3 * i);
    const char *path = scratch_file("refusals.tsv", table.bytes);
    free(table.bytes);
    return path;
}

#define SOAK(spots, ...)                                                                           \
    WAYPROOF(                                                                                      \
        "soak",                                                                                    \
        scratch_json("a<b>&.json",                                                                 \
                     "{'world': {'fill': [{'from': [0,0,0], 'to': [3,0,3], "                       \
                     "'block': 'stone'}]}, 'agents': [{'id': '<i>\\n::x', 'at': [0.5,1,0.5]}]}"),  \
        "--queries", refusals(spots), "--out", scratch_path("out"), __VA_ARGS__)

static int occurrences(const char *string, const char *part)
{
    int count = 0;
    for (; (string = strstr(string, part)); string++)
        count++;
    return count;
}

TEST(a_page_stands_alone_and_its_scenarios_find_their_level)
{
    scratch_file("pinch.map", "type octile\nheight 4\nwidth 4\nmap\n..@@\n..@@\n@@..\n@@..\n");
    const char *world =
        scratch_json("pinch.json", "{'world': {'file': 'pinch.map', 'diagonals': 'always'}}");
    assert_exits(WAYPROOF("soak", world, "--trips", "4", "--out", scratch_path("pinched"),
                          "--report", scratch_path("deep/er/page"), "--png",
                          scratch_path("new/map.png")),
                 1);
    const char *page = contents_of(scratch_path("deep/er/page/index.html"));
    assert_contains(page, "<img src=\"map.png\"");
    assert_contains(page, "<a href=\"#spot-1\">");
    assert_contains(page, "id=\"spot-1\"");
    assert_contains(page, "<img src=\"spot-1.gif\"");
    assert_null(strstr(page, "pinched"));
    assert_contains(contents_of(scratch_path("deep/er/page/spot-1.gif")), "GIF89a");
    assert_contains(contents_of(scratch_path("deep/er/page/map.png")), "PNG");
    assert_contains(contents_of(scratch_path("new/map.png")), "PNG");
    assert_contains(contents_of(scratch_path("deep/er/page/spots.txt")), "1 stuck: spot-1.replay");
    assert_exits(WAYPROOF("verify", scratch_path("deep/er/page/spot-1.replay")), 0);
    assert_exits(WAYPROOF("run", scratch_path("deep/er/page/spot-1.json")), 1);
}

TEST(a_second_report_replaces_the_first_and_none_of_the_users_files)
{
    const char *folder = scratch_path("again");
    assert_exits(SOAK(3, "--report", folder), 1);
    scratch_file("again/spot-1.json", "edited");
    assert_exits(SOAK(2, "--report", folder), 1);
    assert_string_equal(contents_of(scratch_path("again/spot-1.json")), "edited");
    assert_contains(contents_of(scratch_path("again/index.html")), "href=\"spot-1_.json\"");
    assert_true(file_exists(scratch_path("again/spot-2.gif")));
    assert_false(file_exists(scratch_path("again/spot-3.json")));

    const char *mine = scratch_file("mine/index.html", "mine");
    assert_exits(SOAK(1, "--report", scratch_path("mine")), 2);
    assert_exits(SOAK(1, "--png", mine), 2);
    assert_exits(SOAK(1, "--junit", mine), 2);
    assert_string_equal(contents_of(mine), "mine");
}

TEST(names_stay_text)
{
    program_result soaked = SOAK(1, "--report", scratch_path("text"), "--junit",
                                 scratch_path("text.xml"), "--annotate");
    const char *files[] = {"text/index.html", "text.xml"};
    for (size_t i = 0; i < 2; i++) {
        const char *written = contents_of(scratch_path(files[i]));
        assert_contains(written, "a&#60;b&#62;&#38;.json");
        assert_contains(written, "&#60;i&#62;");
        assert_null(strstr(written, "<i>"));
    }
    assert_int_equal(occurrences(soaked.out, "\n::"), 1);
}

TEST(junit_has_a_case_for_each_spot_and_one_for_the_whole)
{
    const char *junit = scratch_path("ci/spots.xml");
    assert_exits(SOAK(2, "--junit", junit), 1);
    assert_contains(contents_of(junit), "tests=\"3\" failures=\"2\" errors=\"0\"");
    assert_contains(contents_of(junit), "name=\"unreachable at 3.5,9,0.5\"");
    assert_contains(contents_of(junit), "judged 1 world");

    assert_exits(SOAK(0, "--junit", junit), 2);
    assert_contains(contents_of(junit), "the table has no rows");
    assert_exits(SOAK(1, "--junit", junit, "--trips", "none"), 2);
    assert_contains(contents_of(junit), "--trips");
}

TEST(annotations_keep_to_ten_and_leave_json_alone)
{
    program_result soaked = SOAK(10, "--annotate");
    assert_int_equal(occurrences(soaked.out, "::error file="), 10);
    assert_null(strstr(soaked.out, "more spots"));

    soaked = SOAK(11, "--annotate", "--json");
    assert_int_equal(count_at(soaked.out, "spots"), 11);
    assert_int_equal(occurrences(soaked.err, "::error file="), 10);
    assert_contains(soaked.err, "::and 2 more spots");
}

#define FUZZ(...)                                                                                  \
    WAYPROOF("fuzz", "--model", "legacy", "--runs", "2000", "--until", "any", "--report",          \
             scratch_path("fuzzed"), "--junit", scratch_path("fuzz.xml"), __VA_ARGS__)

TEST(each_of_the_fuzzers_findings_has_a_plan_of_its_own_world)
{
    assert_exits(FUZZ("--out", scratch_path("found"), "--png", scratch_path("sheet.png")), 1);
    const char *page = contents_of(scratch_path("fuzzed/index.html"));
    assert_contains(page, "<img src=\"spot-1.gif\"");
    assert_contains(page, "<img src=\"spot-1.png\"");
    assert_null(strstr(page, "map.png"));
    assert_contains(contents_of(scratch_path("sheet.png")), "PNG");
    assert_contains(contents_of(scratch_path("found/spots.txt")), ".replay");
    assert_exits(WAYPROOF("run", scratch_path("fuzzed/spot-1.json")), 1);

    FUZZ("--out", scratch_path("found-again"), "--known", scratch_path("found"));
    assert_contains(contents_of(scratch_path("fuzz.xml")), "<skipped message=");
    assert_contains(contents_of(scratch_path("fuzzed/index.html")), "<tr class=\"known\">");
}

TEST(crops_of_a_level_share_its_map)
{
    const char *level =
        scratch_json("floor.json", "{'world': {'colliders': [{'min': [0,-1,0], 'max': [6,0,6]}]}}");
    assert_exits(WAYPROOF("fuzz", "--from", level, "--runs", "5", "--out", scratch_path("none"),
                          "--report", scratch_path("level")),
                 0);
    assert_contains(contents_of(scratch_path("level/index.html")), "<img src=\"map.png\"");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_page_stands_alone_and_its_scenarios_find_their_level),
        cmocka_unit_test(a_second_report_replaces_the_first_and_none_of_the_users_files),
        cmocka_unit_test(names_stay_text),
        cmocka_unit_test(junit_has_a_case_for_each_spot_and_one_for_the_whole),
        cmocka_unit_test(annotations_keep_to_ten_and_leave_json_alone),
        cmocka_unit_test(each_of_the_fuzzers_findings_has_a_plan_of_its_own_world),
        cmocka_unit_test(crops_of_a_level_share_its_map),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
