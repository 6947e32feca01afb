/* Pictures of a replay, with no display. They show what the window would. */
#ifndef REPLAY_DRAW_PICTURE_H
#define REPLAY_DRAW_PICTURE_H

#include "replay/draw/request.h"
#include "replay/format/replay.h"

/* A `request` of NULL asks for the defaults: the first failure, with its cause and explanation. */
bool picture_write_png(const replay *recording, const view_request *request, const char *path,
                       problem *why);

/* From the requested tick, or the start, to the end. A long replay is sped up, and a short one
 * slowed. */
bool picture_write_gif(const replay *recording, const view_request *request, const char *path,
                       problem *why);

enum { CLIP_SECONDS = 4 };

/* The same for CLIP_SECONDS at most, with half as many frames in each and a camera at rest. */
bool picture_write_clip(const replay *recording, const view_request *request, const char *path,
                        problem *why);

/* Appends what picture_write_png would write. */
bool picture_encode_png(const replay *recording, const view_request *request, text *out,
                        problem *why);

#endif
