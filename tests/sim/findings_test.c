#include "sim/findings/findings.h"
#include "tests/support/check.h"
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
    simulator_destroy(set.sim);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(two_sightings_of_one_fault_are_one_small_finding_on_disk),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
