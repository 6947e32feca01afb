/* The panels round the world: banner, sidebar, legend, scrub bar and help. */
#ifndef REPLAY_DRAW_PANELS_H
#define REPLAY_DRAW_PANELS_H

#include "replay/draw/shot.h"

/* Fills in `frame->panels`. */
void panels_lay_out(shot *frame);
void panels_draw(const shot *frame);

/* PICK_NOTHING for a pixel of the world. */
pick panels_pick(const shot *frame, int x, int y);

/* The larger ones have files of their own. */
void sidebar_draw(const shot *frame);
void transport_draw(const shot *frame);
void help_draw(const shot *frame);

#endif
