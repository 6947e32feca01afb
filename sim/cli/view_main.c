/* wayproof-view: the command `view`, with a window. */
#include "replay/viewer/window.h"
#include "sim/cli/commands.h"
#include "sim/cli/view.h"

static exit_status view_in_window(command_line line)
{
    return view_with_window(line, window_show);
}

int main(int argc, char **argv)
{
    command windowed = view_command;
    windowed.main = view_in_window;
    return (int)command_run(&windowed, argc, argv);
}
