/* Draws a block world, keeping the mesh of each section from one frame to the next. */
#ifndef REPLAY_DRAW_SCENERY_H
#define REPLAY_DRAW_SCENERY_H

#include "replay/draw/camera.h"
#include "replay/draw/cut.h"
#include "replay/draw/pattern.h"

typedef struct scenery scenery;

/* `world` must outlive it, and its palette must not grow. */
scenery *scenery_create(const nav_world *world);
void scenery_destroy(scenery *land); /* accepts NULL */

/* Tells it that blocks have changed between these corners, inclusive. */
void scenery_touch(scenery *land, nav_cell from, nav_cell to);

/* Encloses all that it has had to draw. */
nav_box scenery_bounds(const scenery *land);

void scenery_draw(scenery *land, canvas *image, const camera *eye, const world_cut *cut,
                  texture_cache *patterns);

typedef enum { SCENERY_ANYTHING, SCENERY_OPAQUE } scenery_filter;

/* The first cell in which the line meets something that is drawn. False if there is none. */
bool scenery_raycast(const scenery *land, const world_cut *cut, nav_vec3 from, nav_vec3 to,
                     scenery_filter filter, nav_cell *cell);

#endif
