#include "sim/cli/planning.h"

#include "sim/scenario/world.h"

scenario_overrides planning_overrides(const planning_options *options)
{
    return (scenario_overrides){options->model, options->against, options->settings.items,
                                options->settings.count};
}

static void write_option(const char *name, const char *value, text *out)
{
    if (!value)
        return;
    text_printf(out, " --%s ", name);
    text_add_shell_word(out, value);
}

void planning_options_write(const planning_options *options, text *out)
{
    write_option("model", options->model, out);
    write_option("against", options->against, out);
    write_option("around", options->around, out);
    for (size_t i = 0; i < options->settings.count; i++)
        write_option("set", options->settings.items[i], out);
}

bool planning_describe(const char *world, const planning_options *options, planning_setup *setup,
                       problem *why)
{
    *setup = (planning_setup){.sim = simulator_create()};
    scenario_overrides overrides = planning_overrides(options);
    scenario_agent agent;
    if (!scenario_open(world, options->around, &setup->source, why) ||
        !scenario_override_world(&setup->source, &overrides, why) ||
        !scenario_planning_agent(&setup->source, &overrides, &agent, why))
        return false;
    setup->agent = agent;
    setup->body = scenario_body_to_nav(&setup->source, agent.body);
    return true;
}

bool planning_open(const char *world, const planning_options *options, planning_setup *setup,
                   problem *why)
{
    if (!planning_describe(world, options, setup, why) ||
        !simulator_load(setup->sim, &setup->source, why))
        return false;
    setup->graph = simulator_graph(setup->sim, setup->body, setup->agent.model, why);
    return setup->graph != NULL;
}

exit_status planning_check_patterns(const planning_setup *setup, exit_status status)
{
    problem why;
    if (status == EXIT_BAD_INPUT || scenario_patterns_match(&setup->source.world, &why))
        return status;
    command_warn(&why);
    return EXIT_FOUND;
}

void planning_close(planning_setup *setup)
{
    simulator_destroy(setup->sim);
    scenario_agent_free(&setup->agent);
    scenario_free(&setup->source);
}
