/* The model reader. What it accepts must read back the same, and be fit to plan with. */
#include "sim/scenario/model.h"
#include "fuzz/targets/target.h"
#include "sim/blocks/blocks.h"

#include <string.h>

static void plan_with(const scenario_model *model)
{
    nav_world *world = must(nav_world_create_blocks(NULL));
    nav_block_id stone;
    problem why;
    require(block_add_named(world, "stone", &stone, &why), why.text);
    nav_world_fill(world, (nav_cell){0, 0, 0}, (nav_cell){2, 0, 1}, stone);
    nav_world_fill(world, (nav_cell){2, 1, 0}, (nav_cell){2, 1, 1}, stone);

    nav_model *rules = scenario_model_to_nav(model, &why);
    require(rules, why.text);
    nav_graph_def def = nav_graph_defaults(world);
    def.model = *rules;
    nav_graph *graph = nav_graph_create(&def);
    require(graph, "libnav refuses a model that the reader accepts");
    nav_stance start;
    if (nav_graph_locate(graph, (nav_vec3){1.5, 1, 0.5}, &start))
        nav_graph_moves(graph, start, NULL, 0);
    nav_graph_destroy(graph);
    nav_world_destroy(world);
    free(rules);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    problem why = {0};
    scenario_model *first = scenario_model_parse("input.model.json", bytes, size, &why);
    if (!first) {
        require(strstr(why.text, "input.model.json"), "the problem does not name the file");
        return 0;
    }
    text written = {0};
    scenario_model_write(first, &written);
    scenario_model *second =
        scenario_model_parse("input.model.json", written.bytes, written.size, &why);
    require(second, why.text);
    require(scenario_model_equal(first, second), "it reads back as another model");
    plan_with(first);
    free(written.bytes);
    scenario_model_destroy(first);
    scenario_model_destroy(second);
    return 0;
}
