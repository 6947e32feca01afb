#include "replay/base/memory.h"
#include "sim/scenario/world.h"
#include "tests/support/check.h"
#include "tests/support/program.h"
#include "tests/support/query.h"
#include "tests/support/save.h"

#include <stdio.h>
#include <stdlib.h>

/* It is good until the next call. */
static const char *member(int finding, const char *key)
{
    static char path[64];
    snprintf(path, sizeof path, "findings.%d.%s", finding, key);
    return path;
}

static bool is_of_kind(const char *report, int finding, const char *kind)
{
    return strcmp(string_at(report, member(finding, "kind")), kind) == 0;
}

/* One campaign serves several tests. It takes half as long with no tools or blocks. */
static const char *legacy_report(void)
{
    static const char *report;
    if (!report) {
        program_result result = WAYPROOF("fuzz", "--model", "legacy", "--against", "full", "--runs",
                                         "500", "--set", "can_dig=false", "--set", "inventory={}",
                                         "--out", scratch_path("legacy"), "--json");
        assert_exits(result, 1);
        report = result.out;
    }
    return report;
}

TEST(legacy_has_phantom_and_missed_routes_of_several_causes)
{
    const char *report = legacy_report();
    assert_near(number_at(report, "runs"), 500, 0);
    int phantom = 0, missed = 0;
    for (int i = 0; i < count_at(report, "findings"); i++) {
        phantom += is_of_kind(report, i, "phantom");
        missed += is_of_kind(report, i, "missed");
        assert_in_range(number_at(report, member(i, "blocks")), 1, 12);
    }
    assert_true(phantom >= 2 && missed >= 4);
}

TEST(each_finding_fails_until_the_model_is_mended)
{
    int count = count_at(legacy_report(), "findings");
    const char *folder = scratch_path("legacy");
    assert_near(number_at(WAYPROOF("run", folder, "--json").out, "failed"), count, 0);
    assert_exits(WAYPROOF("run", folder, "--model", "full", "--against", "full"), 0);
}

TEST(a_finding_comes_with_a_replay_of_the_agent_getting_stuck)
{
    const char *report = legacy_report();
    int stuck = 0;
    for (int i = 0; is_of_kind(report, i, "phantom"); i++) {
        const char *replay = string_at(report, member(i, "replay"));
        assert_exits(WAYPROOF("verify", replay), 0);
        stuck += strstr(WAYPROOF("explain", replay).out, "got stuck") != NULL;
        bool is_of_start = strcmp(string_at(report, member(i, "cause")), "overlooked-footing") == 0;
        const char *dissent = is_of_start ? "full sees no place there" : "full finds no way";
        assert_contains(string_at(report, member(i, "explanation")), dissent);
        assert_true(file_exists(string_at(report, member(i, "picture"))));
        assert_true(file_exists(string_at(report, member(i, "schematic"))));
    }
    assert_true(stuck > 0);
}

TEST(no_block_of_a_finding_can_be_spared)
{
    const char *path = string_at(legacy_report(), "findings.0.scenario");
    scenario whole;
    problem why;
    assert_true(scenario_read(path, &whole, &why));
    assert_contains(WAYPROOF("run", path).out, "phantom: ");
    for (size_t i = 0; i < whole.world.fills.count; i++) {
        scenario fewer = scenario_copy(&whole);
        nav_cell cell = whole.world.fills.items[i].from;
        scenario_add_fill(&fewer.world.fills, cell, cell, "air");
        assert_true(scenario_save(&fewer, scratch_path("fewer.json"), &why));
        assert_null(strstr(WAYPROOF("run", scratch_path("fewer.json")).out, "phantom: "));
        scenario_free(&fewer);
    }
    scenario_free(&whole);
}

#define FUZZ_MAGMA(...)                                                                            \
    WAYPROOF("fuzz", "--model", "scenarios/models/magma-as-stone.model.json", "--runs", "100",     \
             "--json", __VA_ARGS__)

TEST(a_seed_repeats_its_findings_and_known_ones_do_not_fail)
{
    const char *first = scratch_path("first");
    program_result found = FUZZ_MAGMA("--out", first);
    assert_exits(found, 1);
    program_result again = FUZZ_MAGMA("--out", scratch_path("again"), "--known", first);
    assert_exits(again, 0);
    assert_true(bool_at(again.out, "findings.0.known"));
    assert_string_equal(contents_of(string_at(found.out, "findings.0.scenario")),
                        contents_of(string_at(again.out, "findings.0.scenario")));
    assert_exits(FUZZ_MAGMA("--out", scratch_path("again"), "--known", "scenarios/grid"), 1);
}

TEST(a_finding_records_its_physics)
{
    assert_string_equal(string_at(legacy_report(), "physics"), "java");
    program_result result =
        WAYPROOF("fuzz", "--model", "legacy", "--physics", "prismarine", "--runs", "100", "--until",
                 "any", "--out", scratch_path("prismarine"), "--json");
    assert_exits(result, 1);
    const char *found = contents_of(string_at(result.out, member(0, "scenario")));
    assert_string_equal(string_at(found, "world.physics"), "prismarine");
}

TEST(a_corpus_resumes)
{
    const char *corpus = scratch_path("corpus"), *out = scratch_path("resumed");
    assert_exits(FUZZ_MAGMA("--out", out, "--corpus", corpus), 1);
    program_result resumed =
        WAYPROOF("fuzz", "--model", "scenarios/models/magma-as-stone.model.json", "--json", "--out",
                 out, "--corpus", corpus, "--runs", "0");
    assert_exits(resumed, 1);
    assert_true(number_at(resumed.out, "runs") > 20);
}

TEST(crops_of_a_world_bring_its_blocks_and_its_rules)
{
    const char *grid = scratch_json(
        "grid.json", "{'world': {'diagonals': 'always', 'rows': ['.@..', '@.@.', '..@.']}}");
    program_result result = WAYPROOF("fuzz", "--check", "physics", "--from", grid, "--runs", "2000",
                                     "--until", "unwalkable", "--out", scratch_path("g"), "--json");
    assert_exits(result, 1);
    assert_string_equal(string_at(result.out, "findings.0.cause"), "corner");

    const char *yard = scratch_json(
        "yard.json", "{'world': {'fill': [{'from': [0,0,0], 'to': [9,0,9], 'block': 'stone'},"
                     "{'from': [4,0,0], 'to': [4,0,9], 'block': 'purpur_slab'}]}}");
    result = WAYPROOF("fuzz", "--check", "physics", "--from", yard, "--model", "legacy", "--runs",
                      "40", "--overlooked", "0", "--out", scratch_path("y"), "--json");
    assert_contains(result.out, "the purpur_slab at");
}

TEST(what_each_model_overlooks_is_measured_on_the_same_worlds)
{
    program_result result =
        WAYPROOF("fuzz", "--check", "physics", "--against", "legacy", "--runs", "0", "--overlooked",
                 "4", "--out", scratch_path("o"), "--json");
    assert_exits(result, 0);
    assert_true(number_at(result.out, "overlooked.share") <
                number_at(result.out, "overlooked.against_share"));
}

TEST(bad_options_are_named)
{
    static const char *const mistakes[][3] = {
        {"--check", "physic", "--check is reachability, physics or pipeline"},
        {"--world", "voxels", "--world is blocks, grid"},
        {"--until", "dawn", "--until is"},
        {"--model", "missing.model.json", "missing.model.json"},
        {"--known", "no/such/folder", "no/such/folder"},
        {"--from", "no-such.schem", "no-such.schem"},
        {"--around", "1,2,3,4", "--around crops"},
        {"--out", "Makefile/findings", "Makefile"}};
    for (size_t i = 0; i < COUNT_OF(mistakes); i++) {
        program_result refused = WAYPROOF("fuzz", mistakes[i][0], mistakes[i][1]);
        assert_exits(refused, 2);
        assert_contains(refused.err, mistakes[i][2]);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(legacy_has_phantom_and_missed_routes_of_several_causes),
        cmocka_unit_test(each_finding_fails_until_the_model_is_mended),
        cmocka_unit_test(a_finding_comes_with_a_replay_of_the_agent_getting_stuck),
        cmocka_unit_test(no_block_of_a_finding_can_be_spared),
        cmocka_unit_test(a_seed_repeats_its_findings_and_known_ones_do_not_fail),
        cmocka_unit_test(a_finding_records_its_physics),
        cmocka_unit_test(a_corpus_resumes),
        cmocka_unit_test(crops_of_a_world_bring_its_blocks_and_its_rules),
        cmocka_unit_test(what_each_model_overlooks_is_measured_on_the_same_worlds),
        cmocka_unit_test(bad_options_are_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
