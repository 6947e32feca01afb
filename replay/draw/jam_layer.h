/* The row of the layer table that shows who waits for whom in a jam. */
#ifndef REPLAY_DRAW_JAM_LAYER_H
#define REPLAY_DRAW_JAM_LAYER_H

#include "replay/draw/layers.h"

bool has_jam(const scene *source, const layer *self);
void draw_jam(render_pass *pass, const layer *self);

/* The jam that holds the selected agent, once it has begun; or NULL. */
const jam_front *pass_jam(const render_pass *pass);

#endif
