/* The layers of a strategy map: areas, chokepoints and threats. */
#ifndef REPLAY_DRAW_STRATEGY_H
#define REPLAY_DRAW_STRATEGY_H

#include "replay/draw/layers.h"

void draw_areas(shot *frame, const layer *self);
void draw_chokepoints(shot *frame, const layer *self);

bool has_threats(const scene *source, const layer *self);
void draw_threats(shot *frame, const layer *self);

/* Where threats have been, for as long as that is remembered. */
bool has_threat_memory(const scene *source, const layer *self);
void draw_threat_memory(shot *frame, const layer *self);

#endif
