#include "sim/cli/commands.h"

const command *const all_commands[] = {
    &init_command,    &check_command, &run_command,    &path_command,    &soak_command,
    &audit_command,   &bake_command,  &fuzz_command,   &shrink_command,  &confirm_command,
    &adapter_command, &view_command,  &trace_command,  &explain_command, &verify_command,
    &diff_command,    &dump_command,  &schema_command, &manual_command,  NULL,
};
