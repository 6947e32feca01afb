#include "replay/base/output.h"
#include "replay/draw/picture.h"
#include "sim/cli/bake_report.h"
#include "sim/cli/commands.h"
#include "sim/scenario/world.h"

#include <stdlib.h>
#include <time.h>

typedef struct {
    planning_options planning;
    const char *png, *replay;
    bool json;
} bake_options;

static bool bake(const char *path, const bake_options *options, bake_report *made, problem *why)
{
    planning_setup *setup = &made->setup;
    if (!setup_describe(setup, path, options->planning.around,
                        planning_overrides(&options->planning), why))
        return false;
    nav_world *world = scenario_world_build(&setup->source.world, why);
    if (!world)
        return false;
    simulator_set_world(setup->sim, world);
    clock_t start = clock();
    if (nav_world_surfaces(world) && !bake_through_cache(world, true, &made->cache, why))
        return FAIL_WITHIN(why, "%s", path);
    setup->graph = simulator_graph(setup->sim, setup->body, setup->agent.model, why);
    if (!setup->graph)
        return false;
    made->graph = subgraph_in_box(setup->graph, box_of_all_stances(world));
    if (nav_graph_error(setup->graph) != NAV_OK)
        out_of_memory();
    made->seconds = (double)(clock() - start) / CLOCKS_PER_SEC;

    replay_layer layer = subgraph_layer(&made->graph, "");
    made->islands = replay_find_islands(&layer);
    made->refused = find_refused_links(world, setup->graph);
    return true;
}

/* One frame, with no actors. */
static bool record(const bake_report *made, text *bytes, problem *why)
{
    const planning_setup *setup = &made->setup;
    recorder_def def = {.name = setup->source.name,
                        .tick_rate = setup->body.tick_rate,
                        .world = setup->sim->world,
                        .memory = bytes};
    recorder *writer = recorder_open(&def, why);
    if (!writer)
        return false;
    subgraph_record(&made->graph, scenario_model_name(setup->agent.model), made->refused, writer);
    recorder_frame(writer, NULL, 0);
    return recorder_close(writer, why);
}

static bool draw(const bake_report *made, const text *bytes, const char *png, problem *why)
{
    replay *recording = replay_parse(bytes->bytes, bytes->size, png, why);
    text caption = {0};
    bake_report_summarise(made, &caption);
    view_request request = {.caption = caption.bytes, .still = true};
    bool drawn = recording && picture_write_png(recording, &request, png, why);
    free(caption.bytes);
    replay_close(recording);
    return drawn;
}

static bool write_files(const bake_options *options, const bake_report *made, problem *why)
{
    if (!options->png && !options->replay)
        return true;
    text bytes = {0};
    bool written =
        record(made, &bytes, why) &&
        (!options->replay || output_write(options->replay, OUTPUT_REPLAY, &bytes, why)) &&
        (!options->png || draw(made, &bytes, options->png, why));
    free(bytes.bytes);
    return written;
}

static exit_status report(const char *world, const bake_options *options, bake_report *made)
{
    problem why;
    if (!bake(world, options, made, &why))
        return command_refuse(&why);
    if (made->cache.use == BAKE_UNSAVED) {
        problem_prefix(&made->cache.error, "the bake was not cached");
        command_warn(&made->cache.error);
    }
    text out = {0};
    (options->json ? bake_report_write_json : bake_report_write_text)(made, &out);
    command_print(&out);
    if (!write_files(options, made, &why))
        return command_refuse(&why);
    return made->graph.count == 0 || made->refused.count > 0 ? EXIT_FOUND : EXIT_HELD;
}

static exit_status bake_main(command_line line)
{
    bake_options chosen = {0};
    const command_option options[] = {
        {"png", "F", "draw the walkable area, its islands and its links", .word = &chosen.png},
        {"record", "F", "save the same as a replay, to look around with `view`",
         .word = &chosen.replay},
        JSON_OPTION(&chosen.json),
        PLANNING_OPTIONS(&chosen.planning),
        AROUND_OPTION(&chosen.planning),
    };
    const char *world = command_parse(line, options, COUNT_OF(options)).items[0];
    bake_report made = {0};
    exit_status status = planning_check_patterns(&made.setup, report(world, &chosen, &made));
    free(made.refused.items);
    replay_islands_free(&made.islands);
    subgraph_free(&made.graph);
    setup_close(&made.setup);
    free(chosen.planning.settings.items);
    return status;
}

const command bake_command = {"bake", "WORLD", "Build the whole graph, cache it, and report on it",
                              "level.glb --png level.png", bake_main};
