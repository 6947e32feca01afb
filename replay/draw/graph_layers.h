/* The rows of the layer table that show the graph itself. */
#ifndef REPLAY_DRAW_GRAPH_LAYERS_H
#define REPLAY_DRAW_GRAPH_LAYERS_H

#include "replay/draw/layers.h"

/* The variants of draw_floor. */
enum { FLOOR_WALKABLE, FLOOR_ISLANDS };

bool has_floor_plan(const scene *source, const layer *self);
bool has_islands(const scene *source, const layer *self);
bool has_connections(const scene *source, const layer *self);
bool has_volumes(const scene *source, const layer *self);
bool has_links(const scene *source, const layer *self);

void draw_floor(render_pass *pass, const layer *self);
void draw_points(render_pass *pass, const layer *self);
void draw_connections(render_pass *pass, const layer *self);
void draw_volumes(render_pass *pass, const layer *self);
void draw_links(render_pass *pass, const layer *self);
void draw_refused_links(render_pass *pass, const layer *self);

#endif
