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

bool planning_ground_describe(const char *world, const planning_options *options,
                              planning_ground *ground, problem *why)
{
    *ground = (planning_ground){.stage = stage_create()};
    scenario_overrides overrides = planning_overrides(options);
    scenario_agent agent;
    if (!scenario_open(world, options->around, &ground->source, why) ||
        !scenario_override_world(&ground->source, &overrides, why) ||
        !scenario_planning_agent(&ground->source, &overrides, &agent, why))
        return false;
    ground->agent = agent;
    ground->body = scenario_body_to_nav(&ground->source, agent.body);
    return true;
}

bool planning_ground_open(const char *world, const planning_options *options,
                          planning_ground *ground, problem *why)
{
    if (!planning_ground_describe(world, options, ground, why) ||
        !stage_load(ground->stage, &ground->source, why))
        return false;
    ground->graph = stage_graph(ground->stage, ground->body, ground->agent.model, why);
    return ground->graph != NULL;
}

exit_status planning_ground_vouch(const planning_ground *ground, exit_status status)
{
    problem why;
    if (status == EXIT_BAD_INPUT || scenario_patterns_match(&ground->source.world, &why))
        return status;
    command_warn(&why);
    return EXIT_FOUND;
}

void planning_ground_close(planning_ground *ground)
{
    stage_destroy(ground->stage);
    scenario_agent_free(&ground->agent);
    scenario_free(&ground->source);
}
