/* What the user asked to see. Whatever is left zero is chosen to show the first failure. */
#ifndef REPLAY_DRAW_REQUEST_H
#define REPLAY_DRAW_REQUEST_H

#include <stdbool.h>
#include <stdint.h>

enum { VIEW_LEAST_SIDE = 160, VIEW_MOST_SIDE = 4096 };

typedef struct {
    int width, height; /* pixels */
    double ui_scale;   /* of text and panels */

    bool has_tick;
    uint32_t tick;
    const char *agent;  /* the id of the one to look at */
    const char *layers; /* "path,trail" shows those alone; "+explored,-trail" changes the usual */

    bool top_down;
    bool whole_world;
    bool has_yaw, has_pitch;
    double yaw;   /* degrees: the bearing looked along, clockwise from north */
    double pitch; /* degrees down */
    double zoom;  /* a factor */

    bool has_slice;
    int32_t slice; /* the highest layer of blocks to draw */
    bool no_cutaway;

    const char *caption;  /* in place of the explanation */
    const char *position; /* among a folder's replays: "Spot 2 of 14, trap" */
    bool still;           /* a plan, not a run: no scrub bar and no agent panel */
} view_request;

#endif
