/* Draws a grid world. Its cost follows the size of the picture, and not that of the map. */
#ifndef REPLAY_DRAW_GRID_H
#define REPLAY_DRAW_GRID_H

#include "replay/draw/camera.h"
#include "replay/draw/pattern.h"

#define GRID_WALL_HEIGHT 0.6 /* as drawn; to a body, walls have no top */

void grid_draw(const nav_grid_def *grid, canvas *image, const camera *eye, texture_cache *patterns);

/* The terrain at a point. False if that is off the map. */
bool grid_look_at(const nav_grid_def *grid, double x, double z, color *own, bool *is_wall);

/* The cell under a pixel. False if that is off the map. */
bool grid_pick(const nav_grid_def *grid, const camera *eye, double x, double y, nav_cell *cell);

#endif
