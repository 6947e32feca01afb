#include "sim/cli/commands.h"
#include "sim/scenario/json_schema.h"

static exit_status schema_main(command_line line)
{
    bool of_model = false;
    const command_option options[] = {{"model", NULL, "that of model files", .flag = &of_model}};
    command_parse(line, options, COUNT_OF(options));
    text out = of_model ? json_schema_of_models() : json_schema_of_scenarios();
    command_print(&out);
    return EXIT_HELD;
}

const command schema_command = {"schema", "", "Print the JSON Schema of scenarios, for an editor",
                                "> scenario.schema.json", schema_main};
