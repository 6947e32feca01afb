#include "sim/findings/findings.h"
#include "sim/scenario/external.h"
#include "tests/support/check.h"
#include "tests/support/flawed.h"
#include "tests/support/program.h"

/* `legacy` squeezes between two pillars that touch at a corner. */
static scenario pillars_at(int x)
{
    scenario made = scenario_defaults(NAV_WORLD_BLOCKS);
    scenario_add_fill(&made.world.fills, (nav_cell){x, 0, 0}, (nav_cell){x + 1, 0, 1}, "stone");
    scenario_add_fill(&made.world.fills, (nav_cell){x + 1, 1, 0}, (nav_cell){x + 1, 4, 0}, "stone");
    scenario_add_fill(&made.world.fills, (nav_cell){x, 1, 1}, (nav_cell){x, 4, 1}, "stone");
    made.check = (scenario_check){.given = true,
                                  .kind = SCENARIO_CHECK_REACHABILITY,
                                  .model = scenario_model_create(SCENARIO_MODEL_LEGACY),
                                  .from = {x + 0.5, 1, 0.5},
                                  .to = {x + 1.5, 1, 1.5}};
    return made;
}

TEST(two_sightings_of_one_fault_are_one_small_finding_on_disk)
{
    finding_set set = {simulator_create(), .folder = scratch_path("found")};
    scenario_model *legacy = scenario_model_create(SCENARIO_MODEL_LEGACY);
    set.examiner.builds.model = legacy;
    for (int turn = 1; turn <= 2; turn++) {
        scenario shown = pillars_at(10 * turn);
        suspicion seen = {{.kind = FINDING_PHANTOM}, &shown, .run = (uint64_t)turn};
        assert_non_null(findings_add(&set, seen, false));
        scenario_free(&shown);
    }
    assert_int_equal(set.found.count, 1);
    const finding *only = set.found.items;
    assert_int_equal(only->verdict.kind, FINDING_PHANTOM);
    assert_int_equal(only->first_run, 1);
    assert_in_range(only->blocks, 1, 6);
    assert_exits(WAYPROOF("run", only->files.paths[EVIDENCE_SCENARIO]), 1);
    findings_free(&set);
    scenario_model_destroy(legacy);
    simulator_destroy(set.sim);
}

/* ---- Hunts in which the sightings are given -------------------------------------------------- */

static finding_set hunt;

static void begin_hunt(const char *flaws, const char *folder, const char *known)
{
    problem why;
    hunt = (finding_set){simulator_create(), scratch_path(folder),
                         .examiner.builds.model = scenario_model_load(flawed(flaws), &why),
                         .known.oracle = SCENARIO_CHECK_PHYSICS};
    assert_true(!known || known_load(&hunt.known, scratch_path(known), &hunt.examiner, &why));
}

static void end_hunt(void)
{
    findings_free(&hunt);
    simulator_destroy(hunt.sim);
    scenario_model_destroy((scenario_model *)hunt.examiner.builds.model);
}

static const finding *see(const char *fills, const char *trip)
{
    char *written = text_format(
        "{'world': {'physics': 'java', 'fill': [%s]}, 'check': {'kind': 'physics', %s}}", fills,
        trip);
    scenario shown;
    problem why;
    assert_true(scenario_read(scratch_json("seen.json", written), &shown, &why));
    free(written);
    scenario_replace_models(&shown, hunt.examiner.builds.model, NULL);
    const finding *entry =
        findings_add(&hunt, (suspicion){{.kind = FINDING_UNWALKABLE}, .shown = &shown}, false);
    scenario_free(&shown);
    assert_non_null(entry);
    return entry;
}

#define WALK_INTO(name) see(LANE "," BLOCK(1, 1, 0, name), EASTWARD(1))
#define JUMP_INTO(name) see(LANE "," BLOCK(1, 1, 0, "stone") "," BLOCK(1, 2, 0, name), EASTWARD(2))

TEST(one_block_is_one_fault_whatever_the_move_and_two_are_two_whatever_the_symptom)
{
    begin_hunt("lava,fences,leaps", "blocks", NULL);
    assert_string_equal(WALK_INTO("lava")->cause, "harm-lava");
    assert_string_equal(JUMP_INTO("lava")->cause, "harm-lava");
    assert_string_equal(see(LANE "," BLOCK(1, 2, 0, "stone"), EASTWARD(3))->cause,
                        "too-high-high-jump");
    see(LANE "," BLOCK(1, 1, 0, "oak_fence"), EASTWARD(2));
    see(LANE "," BLOCK(1, 0, 0, "cobblestone_wall"), EASTWARD(1));
    assert_int_equal(hunt.found.count, 3);
    end_hunt();
}

TEST(a_known_hazard_does_not_excuse_another)
{
    begin_hunt("fire", "fire", NULL);
    WALK_INTO("fire");
    end_hunt();

    /* The known scenario would now fail with lava in it too, which must not count. */
    begin_hunt("fire,lava", "both", "fire");
    assert_true(JUMP_INTO("fire")->known);
    assert_false(WALK_INTO("lava")->known);
    end_hunt();
}

TEST(a_folder_that_records_no_needs_is_still_known)
{
    scratch_json(
        "released/harmful-harm.json",
        "{'description': 'flawed walks from 0,1,0 to 1,1,0; the fire harms the body',"
        "'world': {'fill': [" LANE "," BLOCK(
            1, 1, 0, "fire") "]},"
                             "'check': {'kind': 'harmful', 'model': 'external', " EASTWARD(1) "}}");
    begin_hunt("fire,leaps", "old", "released");
    assert_true(JUMP_INTO("fire")->known);
    assert_false(see(LANE "," BLOCK(1, 2, 0, "stone"), EASTWARD(3))->known);
    end_hunt();
}

TEST(labels_tell_faults_apart_and_stay_out_of_paths)
{
    begin_hunt("hops,dives,labels", "labels", NULL);
    const char *hop =
        BLOCK(0, 0, 0, "stone") "," BLOCK(1, -1, 0, "stone") "," BLOCK(1, 2, 0, "stone");
    const char *dive =
        BLOCK(0, 0, 0, "stone") "," BLOCK(1, -2, 0, "stone") "," BLOCK(1, 2, 0, "stone");
    assert_contains(see(hop, EASTWARD(0))->files.explanation, "(hop/../down)");
    assert_string_equal(see(dive, EASTWARD(-1))->cause, "way-barred-dive");
    assert_int_equal(hunt.found.count, 2);
    assert_true(file_exists(scratch_path("labels/unwalkable-way-barred-hop____down.json")));
    end_hunt();
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(two_sightings_of_one_fault_are_one_small_finding_on_disk),
        cmocka_unit_test(
            one_block_is_one_fault_whatever_the_move_and_two_are_two_whatever_the_symptom),
        cmocka_unit_test(a_known_hazard_does_not_excuse_another),
        cmocka_unit_test(a_folder_that_records_no_needs_is_still_known),
        cmocka_unit_test(labels_tell_faults_apart_and_stay_out_of_paths),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
