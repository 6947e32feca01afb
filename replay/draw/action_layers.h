/* The rows of the layer table that show what agents do to blocks. */
#ifndef REPLAY_DRAW_ACTION_LAYERS_H
#define REPLAY_DRAW_ACTION_LAYERS_H

#include "replay/draw/layers.h"

bool has_planned_actions(const scene *source, const layer *self);
bool has_actions(const scene *source, const layer *self);
bool has_refusals(const scene *source, const layer *self);

void draw_planned_actions(render_pass *pass, const layer *self);
void draw_actions(render_pass *pass, const layer *self);
void draw_refusals(render_pass *pass, const layer *self);

#endif
