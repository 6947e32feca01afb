/* The rows of the layer table that show what happened. */
#ifndef REPLAY_DRAW_OUTCOME_LAYERS_H
#define REPLAY_DRAW_OUTCOME_LAYERS_H

#include "replay/draw/layers.h"

bool has_motion(const scene *source, const layer *self);
bool has_failed_move(const scene *source, const layer *self);
bool has_blocker(const scene *source, const layer *self);

void draw_trails(render_pass *pass, const layer *self);
void draw_failed_move(render_pass *pass, const layer *self);
void draw_blocker(render_pass *pass, const layer *self);

#endif
