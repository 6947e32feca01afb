#include "sim/oracle/adapter.h"
#include "sim/cli/commands.h"
#include "sim/cli/planning.h"
#include "sim/cli/terminal.h"
#include "sim/scenario/external.h"
#include "sim/soak/trips.h"

#include <stdlib.h>
#include <string.h>

static size_t count_faults(const adapter_report *report)
{
    size_t count = 0;
    for (size_t i = 0; i < report->steps.count; i++)
        count += report->steps.items[i].fault != NULL;
    return count;
}

static void write_json(const adapter_report *report, json_writer *json)
{
    json_begin_object(json, NULL, JSON_LINES);
    json_write_bool(json, "ok", count_faults(report) == 0);
    json_write_string(json, "name", report->hello.name[0] ? report->hello.name : NULL);
    write_names(json, "worlds", world_names, report->hello.worlds);
    write_names(json, "offers", offer_names, report->hello.offers);
    json_write_string(json, "physics",
                      report->hello.declares_physics ? nav_physics_name(report->hello.physics)
                                                     : NULL);
    json_write_string(json, "shape",
                      report->hello.declares_shape ? nav_body_shape_name(report->hello.shape)
                                                   : NULL);
    bodies_write(&report->hello.bodies, "bodies", json);
    json_write_bool(json, "optimal", report->hello.is_optimal);
    json_write_bool(json, "headless", report->hello.is_headless);
    write_names(json, "heeds", heed_names, report->hello.heeds);
    json_begin_array(json, "checks", JSON_LINES);
    for (size_t i = 0; i < report->steps.count; i++) {
        json_begin_object(json, NULL, JSON_INLINE);
        json_write_string(json, "name", report->steps.items[i].name);
        json_write_string(json, "fault", report->steps.items[i].fault);
        json_end(json);
    }
}

static void write_promises(const greeting *hello, text *out)
{
    json_writer json = {0};
    bodies_write(&hello->bodies, NULL, &json);
    if (hello->bodies.count > 0)
        text_printf(out, "It serves the bodies %s", json.out.bytes);
    else if (hello->offers & OFFERS_OF_PATHFINDERS)
        text_add(out, "It declares no bodies, so the fuzzer gives it the usual one.\n");
    if (hello->is_optimal)
        text_add(out, "It promises optimal routes.\n");
    for (size_t i = 0; heed_names[i]; i++)
        if (hello->heeds >> i & 1)
            text_printf(out, "It heeds %s.\n", heed_names[i]);
    if (hello->is_headless)
        text_add(out, "It is headless, so it is judged as a server would judge it.\n");
    free(json.out.bytes);
}

static void write_words(const adapter_report *report, text *out)
{
    text_add_printable(out, report->hello.name);
    const char *lead = " offers ";
    for (offer each = 0; each < OFFER_COUNT; each++) {
        if (report->hello.offers >> each & 1) {
            text_printf(out, "%s%s", lead, offer_names[each]);
            lead = ", ";
        }
    }
    if (report->hello.declares_physics)
        text_printf(out, ", under the physics %s", nav_physics_name(report->hello.physics));
    if (report->hello.declares_shape)
        text_printf(out, ", for a %s", nav_body_shape_name(report->hello.shape));
    text_add(out, report->hello.offers ? "\n" : "");
    write_promises(&report->hello, out);
    for (size_t i = 0; i < report->steps.count; i++) {
        const adapter_step *step = &report->steps.items[i];
        text_add_coloured(out, step->fault ? COLOUR_RED : COLOUR_GREEN,
                          step->fault ? "FAIL  " : "ok    ");
        text_printf(out, "%s\n", step->name);
        if (step->fault) {
            text_add(out, "      ");
            text_add_printable(out, step->fault);
            text_add(out, "\n");
        }
    }
    size_t faults = count_faults(report);
    text_printf(out, "%zu passed, %zu failed\n", report->steps.count - faults, faults);
}

typedef struct {
    const char *name, *world;
    word_list settings;
    bool as_json;
} request;

static bool draw_trips(planning_setup *setup, adapter_level *level, problem *why)
{
    traveller who = {setup->sim,
                     .body = setup->body,
                     .algorithm = NAV_ALGORITHM_ASTAR,
                     .starts_upright = true,
                     .no_actions = true,
                     .keeps_to_centres = setup->source.world.kind == NAV_WORLD_BLOCKS};
    if (!simulator_load(setup->sim, &setup->source, why) ||
        !(who.graph = simulator_graph(setup->sim, setup->body, NULL, why)))
        return false;
    *level = (adapter_level){.source = &setup->source, .body = setup->agent.body};
    for (trip drawn;
         level->trip_count < ADAPTER_TRIP_LIMIT && trip_choose(&who, 1, level->trip_count, &drawn);
         level->trip_count++) {
        level->trips[level->trip_count].from = drawn.from;
        level->trips[level->trip_count].to = drawn.to;
    }
    return level->trip_count > 0 ||
           FAIL(why, "the level has no two places that this body can walk between");
}

static bool examine(const request *asked, const scenario_model *model, adapter_report *report,
                    problem *why)
{
    if (!asked->world) {
        adapter_examine(model, NULL, report);
        return true;
    }
    scenario_overrides overrides = {.model = asked->name,
                                    .settings = asked->settings.items,
                                    .setting_count = asked->settings.count};
    planning_setup setup;
    adapter_level level;
    bool opened = setup_describe(&setup, asked->world, NULL, overrides, why) &&
                  draw_trips(&setup, &level, why);
    if (opened)
        adapter_examine(model, &level, report);
    setup_close(&setup);
    return opened;
}

static exit_status print_report(const request *asked, const adapter_report *report)
{
    json_writer json = {0};
    if (asked->as_json)
        write_json(report, &json);
    else
        write_words(report, &json.out);
    if (report->fails_an_exercise && !asked->world && !asked->as_json)
        text_add(&json.out, "If it serves only one level, name that with --world LEVEL.\n");
    command_print_json(&json);
    return count_faults(report) ? EXIT_FOUND : EXIT_HELD;
}

static bool is_well_asked(const request *asked, problem *why)
{
    if (!external_is_named(asked->name))
        return FAIL(why,
                    "\"%s\" is none of exec:COMMAND, socket:COMMAND, plugin:FILE.so and "
                    "navmesh:FILE",
                    asked->name);
    if (!asked->world && strncmp(asked->name, NAVMESH_PREFIX, strlen(NAVMESH_PREFIX)) == 0)
        return FAIL(why, "a navmesh serves only one level: name it with --world LEVEL");
    if (!asked->world && asked->settings.count > 0)
        return FAIL(why, "--set changes the level of --world, which is not given");
    return arguments_take_model(asked->name, why) && arguments_are_all_used(true, why);
}

static exit_status check_adapter(const request *asked, const scenario_model *model)
{
    adapter_report report;
    problem why;
    exit_status status = !adapter_greet(model, &report) || examine(asked, model, &report, &why)
                             ? print_report(asked, &report)
                             : command_refuse(&why);
    adapter_report_free(&report);
    return status;
}

static exit_status adapter_main(command_line line)
{
    request asked = {0};
    const command_option options[] = {
        {"world", "LEVEL", "try it on the one level that it serves", .word = &asked.world},
        SET_OPTION(&asked.settings),
        ADAPTER_OPTION,
        PATIENCE_OPTION,
        JSON_OPTION(&asked.as_json)};
    operand_list operands = command_parse(line, options, COUNT_OF(options));
    bool names_two = asked.world && operands.count > 1;
    asked.name = operands.items[0];
    asked.world = operands.count > 1 ? operands.items[1] : asked.world;
    problem why;
    scenario_model *model = NULL;
    if (names_two)
        problem_set(&why, "the level is named twice");
    else if (is_well_asked(&asked, &why))
        model = scenario_model_load(asked.name, &why);
    exit_status status =
        model ? check_adapter(&asked, model) : command_misused(line, "%s", why.text);
    scenario_model_destroy(model);
    free(asked.settings.items);
    return status;
}

const command adapter_command = {
    "adapter", "ADAPTER [LEVEL]",
    "Check your own pathfinder's or body's adapter against the protocol", "'exec:python3 mine.py'",
    adapter_main};
