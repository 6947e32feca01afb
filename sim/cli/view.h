/* The command `view`, which wayproof and wayproof-view share. */
#ifndef SIM_CLI_VIEW_H
#define SIM_CLI_VIEW_H

#include "replay/draw/request.h"
#include "replay/viewer/tour.h"
#include "sim/cli/command.h"

typedef bool window_function(tour *shown, const view_request *request, problem *why);

/* With no `show`, it hands over to wayproof-view when a window is wanted. */
exit_status view_with_window(command_line line, window_function *show);

#endif
