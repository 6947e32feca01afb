/* The programs that lie beside `wayproof`, so that it needs neither SDL nor clang itself. */
#ifndef SIM_CLI_COMPANION_H
#define SIM_CLI_COMPANION_H

#include "sim/cli/command.h"

/* Beside the running program if it is there, and otherwise the bare name. The caller frees it. */
char *companion_path(const char *program);

/* Replaces this process with `program`, from beside the running one or else from PATH.
 * `arguments` ends with NULL and leaves out the program's name. Returns only if that fails. */
exit_status companion_start(const char *program, char *const *arguments);

#endif
