/* The layers of a strategy map: areas, chokepoints and threats. */
#ifndef REPLAY_DRAW_STRATEGY_H
#define REPLAY_DRAW_STRATEGY_H

#include "replay/draw/layers.h"

void draw_areas(render_pass *pass, const layer *self);
void draw_chokepoints(render_pass *pass, const layer *self);

bool has_threats(const scene *source, const layer *self);
void draw_threats(render_pass *pass, const layer *self);

/* Where threats have been, for as long as that is remembered. */
bool has_threat_memory(const scene *source, const layer *self);
void draw_threat_memory(render_pass *pass, const layer *self);

#endif
