/* Animated GIFs. Show it a few typical frames, to choose its 255 colours from; then add all. */
#ifndef REPLAY_DRAW_GIF_H
#define REPLAY_DRAW_GIF_H

#include "replay/base/text.h"
#include "replay/draw/canvas.h"

typedef struct gif_writer gif_writer;

/* The file's bytes are appended to `out`. */
gif_writer *gif_create(text *out);
void gif_sample(gif_writer *writer, const canvas *image);

/* Every frame has the size of the first. */
void gif_add(gif_writer *writer, const canvas *image, uint16_t hundredths);

/* Frees the writer. */
bool gif_finish(gif_writer *writer, problem *why);

#endif
