/* A storey from straight above: the colour, the height and the tag of what each pixel shows. */
#ifndef REPLAY_DRAW_MAP_RELIEF_H
#define REPLAY_DRAW_MAP_RELIEF_H

#include "replay/draw/camera.h"
#include "replay/draw/map/slice.h"

typedef struct {
    const slice *storey;
    camera eye;   /* aimed at y = 0, so that a depth is a height with the other sign */
    canvas image; /* infinitely deep where there is nothing */
    uint8_t *tags;
} relief;

/* The picture is `width` by `height`, with the camera's target at its centre. */
relief relief_make(const nav_world *world, const slice *storey, camera_pose pose, int width,
                   int height);
void relief_free(relief *self);

/* Turns its own colours into those of the map. `has_ground` is false to subdue nothing. */
void relief_shade(relief *self, const kind_list *kinds, bool has_ground);

/* What that makes of plain ground. `rise` is from -1, for the lowest, to 1. */
color relief_tone(color own, uint8_t tag, double rise);

/* ---- For the files that survey each kind of world -------------------------------------------- */

void relief_survey_blocks(relief *self, const nav_world *world);
void relief_survey_surfaces(relief *self, const nav_surfaces_def *geometry);

/* At y = 0. */
static inline nav_vec3 relief_point(const relief *self, int x, int y)
{
    const camera *eye = &self->eye;
    return (nav_vec3){eye->target.x + (x + 0.5 - eye->centre_x) / eye->scale, 0,
                      eye->target.z + (y + 0.5 - eye->centre_y) / eye->scale};
}

static inline double relief_ceiling(const relief *self, nav_vec3 point)
{
    return self->storey->ceilings[columns_index(self->storey->columns, point)];
}

static inline void relief_set(relief *self, int at, color own, double height, uint8_t tag)
{
    self->image.pixels[at] = own;
    self->image.depths[at] = (float)-height;
    self->tags[at] = tag;
}

#endif
