/* The rows of the layer table that show what an agent means to do. */
#ifndef REPLAY_DRAW_PLAN_LAYERS_H
#define REPLAY_DRAW_PLAN_LAYERS_H

#include "replay/draw/layers.h"

bool has_explored(const scene *source, const layer *self);
bool has_routes(const scene *source, const layer *self);
bool has_goals(const scene *source, const layer *self);
bool has_reservations(const scene *source, const layer *self);

void draw_explored(shot *frame, const layer *self);
void draw_raw_path(shot *frame, const layer *self);
void draw_waypoints(shot *frame, const layer *self);
void draw_goals(shot *frame, const layer *self);
void draw_reservations(shot *frame, const layer *self);

enum { ARC_POINTS = 11 };

/* The line by which a move is drawn. Returns how many points it took. */
size_t trace_move(nav_vec3 from, nav_move move, nav_vec3 points[ARC_POINTS]);

#endif
