/* All that decides what a picture of a replay shows, as a plain value. */
#ifndef REPLAY_DRAW_VIEW_H
#define REPLAY_DRAW_VIEW_H

#include "replay/draw/camera.h"

#define VIEW_LEAST_SPAN 2.0
#define VIEW_MOST_SPAN 40000.0
#define VIEW_LEAST_PITCH 5.0

typedef struct {
    int width, height; /* pixels */
    double ui_scale;

    uint32_t tick;
    bool playing;
    double speed; /* 1 is real time */

    camera_pose pose;
    bool top_down; /* overrides the pose's yaw and pitch */
    bool follows;  /* the agent overrides the pose's target */
    int32_t agent; /* the selected actor, or REPLAY_NO_ACTOR */
    bool has_cell;
    nav_cell cell; /* the selected one */

    uint32_t layers; /* a bit for each entry of the table of layers */
    bool cutaway;
    bool has_slice;
    int32_t slice;

    bool interactive; /* it is in a window, so keys mean something */
    bool shows_help;
    bool still;           /* see view_request */
    const char *caption;  /* borrowed; may be NULL */
    const char *position; /* the same; see view_request */
} view;

#endif
