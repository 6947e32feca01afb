/* The subcommands. Each is defined in the file of its name, but `diff` and `verify` in compare.c.
 */
#ifndef SIM_CLI_COMMANDS_H
#define SIM_CLI_COMMANDS_H

#include "sim/cli/command.h"

extern const command init_command;
extern const command check_command;
extern const command schema_command;
extern const command manual_command;
extern const command adapter_command;
extern const command bake_command;
extern const command run_command;
extern const command path_command;
extern const command soak_command;
extern const command fuzz_command;
extern const command shrink_command;
extern const command trace_command;
extern const command explain_command;
extern const command verify_command;
extern const command diff_command;
extern const command dump_command;
extern const command view_command;

/* In the order of --help, and then NULL. */
extern const command *const all_commands[];

#endif
