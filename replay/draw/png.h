/* A canvas as a PNG file, signed so that the output guard knows it for ours. */
#ifndef REPLAY_DRAW_PNG_H
#define REPLAY_DRAW_PNG_H

#include "replay/base/text.h"
#include "replay/draw/canvas.h"

void png_encode(const canvas *image, text *out);

#endif
