/* The rows of the layer table that draw a list of stances from the replay. */
#ifndef REPLAY_DRAW_STANCE_LAYERS_H
#define REPLAY_DRAW_STANCE_LAYERS_H

#include "replay/draw/layers.h"

bool has_stances(const scene *source, const layer *self);

void draw_stances(shot *frame, const layer *self);
void draw_flow(shot *frame, const layer *self);
void draw_triggers(shot *frame, const layer *self);
void draw_courses(shot *frame, const layer *self);

#endif
