/* The rows of the layer table that draw a list of stances from the replay. */
#ifndef REPLAY_DRAW_STANCE_LAYERS_H
#define REPLAY_DRAW_STANCE_LAYERS_H

#include "replay/draw/layers.h"

bool has_stances(const scene *source, const layer *self);

void draw_stances(render_pass *pass, const layer *self);
void draw_flow(render_pass *pass, const layer *self);
void draw_triggers(render_pass *pass, const layer *self);
void draw_courses(render_pass *pass, const layer *self);

#endif
