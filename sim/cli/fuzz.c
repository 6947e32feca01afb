#include "sim/cli/commands.h"

static exit_status fuzz_main(command_line line)
{
    return command_hand_over(line, "wayproof-fuzz");
}

const command fuzz_command = {"fuzz", "", "Hunt for worlds in which a plan and a body part ways",
                              "--model legacy --against full --time 5", fuzz_main};
