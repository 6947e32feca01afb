#include "sim/cli/commands.h"
#include "sim/cli/companion.h"

static exit_status fuzz_main(command_line line)
{
    return companion_start("wayproof-fuzz", line.words + 1);
}

const command fuzz_command = {"fuzz", "", "Hunt for worlds in which a plan and a body part ways",
                              "--model legacy --against full --time 5", fuzz_main};
