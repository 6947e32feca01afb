/* A command's table of options, for people and for tools. */
#ifndef SIM_CLI_HELP_H
#define SIM_CLI_HELP_H

#include "sim/cli/command.h"

/* Prints what --help=FORM asks for. With no form that is for people. "roff" is a section of the man
 * page. "table" is for shell completion: each option's name, value, choices and help, with a colon
 * between them. False for any other form. */
bool help_print(const char *form, const command *chosen, const command_option *options,
                size_t option_count);

#endif
