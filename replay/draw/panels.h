/* The panels round the world: banner, sidebar, legend, scrub bar and help. */
#ifndef REPLAY_DRAW_PANELS_H
#define REPLAY_DRAW_PANELS_H

#include "replay/draw/render_pass.h"

/* Fills in `pass->panels`. */
void panels_lay_out(render_pass *pass);
void panels_draw(const render_pass *pass);

/* PICK_NOTHING for a pixel of the world. */
pick panels_pick(const render_pass *pass, int x, int y);

/* The larger ones have files of their own. */
void sidebar_draw(const render_pass *pass);
void scrub_bar_draw(const render_pass *pass);
void help_draw(const render_pass *pass);

#endif
