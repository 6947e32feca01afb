/* One fault, one finding: --known, --since, earlier worlds and shrink, on tests/fuzz/flawed.c. */
#include "replay/base/memory.h"
#include "replay/base/text.h"
#include "tests/support/check.h"
#include "tests/support/flawed.h"
#include "tests/support/program.h"
#include "tests/support/query.h"

#include <stdio.h>
#include <stdlib.h>

#define FUZZ(flaws, out, ...)                                                                      \
    WAYPROOF("fuzz", "--check", "physics", "--model", flawed(flaws), "--blind", "--json", "--out", \
             scratch_path(out), __VA_ARGS__)

static const char *member(const char *report, const char *list, int index, const char *key)
{
    char path[64];
    snprintf(path, sizeof path, "%s.%d.%s", list, index, key);
    return string_at(report, path);
}

/* Each cause of a finding that is known, or that is not, and a space. */
static const char *causes(const char *report, bool known)
{
    static text all;
    all.size = 0;
    text_add(&all, "");
    for (int i = 0; i < count_at(report, "findings"); i++) {
        char path[64];
        snprintf(path, sizeof path, "findings.%d.known", i);
        if (bool_at(report, path) == known)
            text_printf(&all, "%s ", member(report, "findings", i, "cause"));
    }
    return all.bytes;
}

TEST(since_says_what_is_new_and_what_is_mended)
{
    program_result result = FUZZ("leaps", "since", "--runs", "60", "--since", flawed("truncates"));
    assert_exits(result, 1);
    assert_contains(causes(result.out, false), "too-high");
    assert_contains(member(result.out, "mended", 0, "explanation"), "negative coordinates");

    result = FUZZ("leaps", "same", "--runs", "30", "--since", flawed("leaps,lava"));
    assert_exits(result, 0);
    assert_contains(causes(result.out, true), "too-high");
    assert_exits(FUZZ("lava", "absent", "--since", "no-such.model.json"), 2);
}

TEST(a_known_crash_does_not_pass_a_campaign_that_it_emptied)
{
    assert_exits(FUZZ("aborts", "aborts", "--runs", "1"), 1);
    program_result again =
        FUZZ("aborts", "again", "--runs", "4", "--known", scratch_path("aborts"));
    assert_exits(again, 2);
    assert_contains(again.err, "too little was judged");
}

TEST(a_known_fault_stays_known_when_a_new_one_stops_the_body_short_of_it)
{
    const char *masked = scratch_json(
        "ledge.json",
        "{'name': 'harmful-harm-lava', 'description': 'Beyond a ledge.',"
        "'world': {'fill': [" LANE
        "," BLOCK(1, 1, 0, "stone") "," BLOCK(2, 1, 0, "stone") "," BLOCK(
            2, 2, 0, "lava") "," BLOCK(3, 1, 0,
                                       "stone") "]},"
                                                "'check': {'kind': 'harmful', 'from': [0.5,1,0.5], "
                                                "'to': [3.5,2,0.5], 'needs': ["
                                                "{'kind': 'failure', 'name': 'harm'}, {'kind': "
                                                "'block', 'name': 'lava', 'sort': 'lava', 'like': "
                                                "['lava', 'flame']}]}}");
    assert_contains(WAYPROOF("run", masked, "--model", flawed("pilot,lava,plods")).out, "jump key");
    program_result result =
        FUZZ("pilot,lava,plods", "masked", "--runs", "100", "--known", scratch_path(""));
    assert_contains(causes(result.out, true), "harm-lava");
    assert_contains(causes(result.out, false), "never-jumped");
}

TEST(a_fault_that_needs_an_earlier_world_is_saved_with_it)
{
    static const char *const cases[][2] = {{"outgrows", "crash"}, {"stale", "unwalkable"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const char *flaw = cases[i][0];
        program_result result = FUZZ(flaw, flaw, "--runs", "200", "--until", cases[i][1]);
        assert_exits(result, 1);
        assert_string_equal(member(result.out, "findings", 0, "kind"), cases[i][1]);
        assert_string_equal(member(result.out, "findings", 0, "needs.0.kind"), "history");
        const char *saved = member(result.out, "findings", 0, "scenario");
        assert_int_equal(count_at(contents_of(saved), "check.earlier"), 1);
        assert_exits(WAYPROOF("run", saved, "--model", flawed(flaw)), 1);
        assert_exits(WAYPROOF("run", saved, "--model", flawed("none")), 0);
    }
}

TEST(an_earlier_world_is_data_and_no_more)
{
    static const char *const mistakes[][2] = {
        {"{'world': {}, 'check': {'kind': 'pipeline', 'model': 'exec:true'}}", "--model"},
        {"{'world': {'file': 'a.schem'}, 'check': {'kind': 'pipeline'}}", "file"},
        {"{'world': {}}", "needs a \"check\""},
        {"3", "a scenario"}};
    for (size_t i = 0; i < COUNT_OF(mistakes); i++) {
        char *written = text_format("{'world': {}, 'check': {'kind': 'pipeline', 'earlier': [%s]}}",
                                    mistakes[i][0]);
        program_result result = WAYPROOF("run", scratch_json("bad.json", written));
        free(written);
        assert_exits(result, 2);
        assert_contains(result.err, mistakes[i][1]);
    }
}

/* The report of `shrink` on a check of this trip among these fills. */
static const char *shrunk(const char *flaws, const char *fills, const char *trip)
{
    char *written =
        text_format("{'world': {'fill': [%s]}, 'check': {'kind': 'physics', %s}}", fills, trip);
    program_result result = WAYPROOF("shrink", scratch_json("trip.json", written), "--model",
                                     flawed(flaws), "--out", scratch_path("small.json"), "--json");
    free(written);
    assert_exits(result, 0);
    return result.out;
}

TEST(the_keys_are_blamed_where_they_are_the_cause)
{
    static const char *const cases[][2] = {{"pilot,idles", "no key is ever pressed"},
                                           {"pilot,plods", "the jump key is never pressed"},
                                           {"pilot,tires", "lets go of the keys"},
                                           {"pilot,backs", "heads the other way"},
                                           {"pilot,quits", "gives up"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_contains(
            string_at(shrunk(cases[i][0], LANE "," BLOCK(1, 1, 0, "stone"), EASTWARD(2)),
                      "explanation"),
            cases[i][1]);
    shrunk("pilot,idles", LANE "," BLOCK(1, 1, 0, "stone"), EASTWARD(2));
    assert_contains(WAYPROOF("explain", scratch_path("small.replay")).out,
                    "no key was ever pressed");
}

TEST(a_finding_names_what_it_needs_and_nothing_else)
{
    const char *report =
        shrunk("eastward", LANE "," BLOCK(1, 2, 0, "stone"), EASTWARD(3) ", 'latency': 1");
    assert_contains(string_at(report, "explanation"), ". It needs to be heading east");
    assert_null(strstr(contents_of(scratch_path("small.json")), "latency"));

    report =
        shrunk("truncates", BLOCK(0, 0, 0, "stone"), "'from': [0.5,1,0.5], 'to': [-0.5,1,0.5]");
    assert_contains(string_at(report, "explanation"), ". It needs negative coordinates");

    program_result result = WAYPROOF(
        "shrink",
        scratch_json(
            "boost.json",
            "{'world': {'fill': [" LANE "," BLOCK(
                1, 2, 0,
                "stone") "]}, 'check': {'kind': 'physics',"
                         "'model': {'jump_height': [1, 2]}, 'jump_boost': 1, " EASTWARD(3) "}}"),
        "--out", scratch_path("small.json"));
    assert_contains(result.out, "It needs the model's \"jump_height\" and jump_boost 1");
}

TEST(shrinking_a_run_keeps_what_did_the_harm)
{
    const char *path = scratch_json(
        "run.json",
        "{'world': {'fill': [{'from': [0,0,0], 'to': [6,0,0], 'block': 'stone'},"
        "{'at': [4,1,0], 'block': 'wither_rose'}, {'at': [1,1,0], 'block': 'stone'},"
        "{'at': [1,0,0], 'block': 'magma_block'}]},"
        "'agents': [{'id': 'a', 'at': [0.5,1,0.5], 'model': {'avoid_harm': false},"
        "'goals': [{'to': [6.5,1,0.5]}]}], 'expect': [{'agent': 'a', 'status': 'arrived'}]}");
    assert_contains(WAYPROOF("run", path).out, "wither_rose");
    program_result result = WAYPROOF("shrink", path, "--out", scratch_path("small-run.json"));
    assert_exits(result, 0);
    assert_contains(result.out, "wither_rose");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(since_says_what_is_new_and_what_is_mended),
        cmocka_unit_test(a_known_crash_does_not_pass_a_campaign_that_it_emptied),
        cmocka_unit_test(a_known_fault_stays_known_when_a_new_one_stops_the_body_short_of_it),
        cmocka_unit_test(a_fault_that_needs_an_earlier_world_is_saved_with_it),
        cmocka_unit_test(an_earlier_world_is_data_and_no_more),
        cmocka_unit_test(the_keys_are_blamed_where_they_are_the_cause),
        cmocka_unit_test(a_finding_names_what_it_needs_and_nothing_else),
        cmocka_unit_test(shrinking_a_run_keeps_what_did_the_harm),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
