/* The window. Only wayproof-view links it, and with it SDL. */
#ifndef REPLAY_VIEWER_WINDOW_H
#define REPLAY_VIEWER_WINDOW_H

#include "replay/draw/request.h"
#include "replay/viewer/tour.h"

/* Returns when the user closes it. */
bool window_show(tour *shown, const view_request *request, problem *why);

#endif
