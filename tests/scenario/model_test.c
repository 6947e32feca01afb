#include "sim/scenario/model.h"
#include "tests/support/check.h"
#include "tests/support/program.h"

#include <stdlib.h>

static scenario_model *load(const char *name)
{
    problem why;
    scenario_model *model = scenario_model_load(name, &why);
    if (!model)
        fail_msg("%s", why.text);
    return model;
}

static scenario_model *load_chain(void)
{
    scratch_json("old/base.model.json",
                 "{'extends': 'legacy', 'description': 'old', 'offsets': [[1, 0, 0], [0, 1, -2]],"
                 " 'treat_as': {'azalea': 'air', 'oak_fence': 'stone'}, 'jump_height': [1, 2, 3]}");
    return load(scratch_json(
        "Mine.MODEL.json",
        "{'extends': 'old/base.model.json', 'smoothing': 'sampled', 'jump_height': [1.5],"
        " 'costs': {'minecraft:Soul_Sand': 3}, 'treat_as': {'OAK_FENCE': 'oak_slab[type=top]'}}"));
}

TEST(a_model_builds_on_the_file_that_it_extends)
{
    scenario_model *model = load_chain();
    assert_string_equal(scenario_model_name(model), "Mine");
    assert_null(model->description);
    problem why;
    nav_model *made = scenario_model_to_nav(model, &why);
    assert_true(made->whole_blocks && made->smoothing == NAV_SMOOTHING_SAMPLED);
    assert_true(made->offset_count == 2 && made->offsets[1].z == -2);
    assert_true(made->jump_height_count == 1 && made->jump_heights[0] == 1.5);
    assert_string_equal(made->costs[made->cost_count - 1].name, "soul_sand");
    assert_int_equal(made->belief_count, 2);
    assert_int_equal(made->beliefs[0].as.box_count, 0);
    assert_string_equal(made->beliefs[1].name, "oak_fence");
    assert_contains(made->beliefs[1].as.state, "type=top");
    assert_near(made->beliefs[1].as.boxes[0].min.y, 0.5, 0);
    free(made);
    scenario_model_destroy(model);
}

TEST(a_written_model_stands_alone)
{
    scenario_model *model = load_chain();
    scenario_model *copy = scenario_model_copy(model);
    text written = {0};
    scenario_model_write(model, &written);
    scenario_model_destroy(model);
    problem why;
    scenario_model *again = scenario_model_parse("other.json", written.bytes, written.size, &why);
    assert_string_equal(scenario_model_name(again), "Mine");
    assert_true(scenario_model_equal(copy, again));
    again->offsets.items[0].x = 2;
    assert_false(scenario_model_equal(copy, again));
    free(written.bytes);
    scenario_model_destroy(copy);
    scenario_model_destroy(again);
}

TEST(the_documented_values_are_those_of_full)
{
    scenario_model *spelled = load(scratch_json(
        "spelled.model.json",
        "{'diagonals': 'swept', 'headroom': true, 'max_drop': 10, 'max_gap': 3, 'climb': true,"
        " 'swim': true, 'require_floor': true, 'smoothing': 'swept', 'avoid_harm': true,"
        " 'whole_blocks': false}"));
    scenario_model *legacy = load("legacy");
    assert_true(scenario_model_equal(spelled, NULL));
    assert_false(scenario_model_equal(NULL, legacy));
    assert_int_equal(legacy->offsets.count, nav_model_legacy().offset_count);
    assert_string_equal(scenario_model_name(NULL), "full");
    scenario_model_destroy(spelled);
    scenario_model_destroy(legacy);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_model_builds_on_the_file_that_it_extends),
        cmocka_unit_test(a_written_model_stands_alone),
        cmocka_unit_test(the_documented_values_are_those_of_full),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
