/* The subcommands. Each is defined in the file of its name; `diff` and `verify` in compare.c. */
#ifndef SIM_CLI_COMMANDS_H
#define SIM_CLI_COMMANDS_H

#include "sim/cli/command.h"

extern const command init_command, check_command, schema_command, manual_command, adapter_command,
    bake_command, run_command, path_command, soak_command, audit_command, fuzz_command,
    shrink_command, confirm_command, trace_command, explain_command, verify_command, diff_command,
    dump_command, view_command;

/* In the order of --help, and then NULL. */
extern const command *const all_commands[];

#endif
