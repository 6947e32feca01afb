#include "replay/draw/map/relief.h"

#include "replay/base/memory.h"
#include "replay/draw/grid.h"
#include "replay/draw/theme.h"

#include <stdlib.h>

static void survey_grid(relief *self, const nav_grid_def *grid)
{
    for (int y = 0, at = 0; y < self->image.height; y++)
        for (int x = 0; x < self->image.width; x++, at++) {
            nav_vec3 point = relief_point(self, x, y);
            color own;
            bool is_wall;
            if (grid_look_at(grid, point.x, point.z, &own, &is_wall))
                relief_set(self, at, own, is_wall ? GRID_WALL_HEIGHT : 0,
                           is_wall ? TAG_SOLID : TAG_UNREACHED);
        }
}

/* A pixel takes its column's tag, unless it shows something well above or below the place. */
static void tag_pixels(relief *self, double tolerance)
{
    const slice *storey = self->storey;
    for (int y = 0, at = 0; y < self->image.height; y++)
        for (int x = 0; x < self->image.width; x++, at++) {
            size_t index = columns_index(storey->columns, relief_point(self, x, y));
            if (self->tags[at] == TAG_UNREACHED &&
                fabsf(storey->floors[index] + self->image.depths[at]) <= tolerance)
                self->tags[at] = storey->tags[index];
        }
}

/* Carries tags along a line of pixels for up to `reach` of them, as far as a wall or a ledge. */
static void carry_tags(relief *self, int first, int stride, int count, int reach, double step)
{
    const float *depths = self->image.depths;
    for (int i = 1, at = first + stride, left = reach; i < count; i++, at += stride) {
        if (self->tags[at] != TAG_UNREACHED)
            left = reach;
        else if (self->tags[at - stride] >= TAG_BELOW && left-- > 0 &&
                 fabsf(depths[at] - depths[at - stride]) <= step)
            self->tags[at] = self->tags[at - stride];
    }
}

/* A body keeps its radius from walls, but a room with a dark rim would be hard to read. */
static void widen_ground(relief *self, double step)
{
    int width = self->image.width, height = self->image.height;
    int reach = (int)fmin(ceil(self->storey->columns->margin * self->eye.scale), width);
    for (int y = 0; y < height; y++) {
        carry_tags(self, y * width, 1, width, reach, step);
        carry_tags(self, y * width + width - 1, -1, width, reach, step);
    }
    for (int x = 0; x < width; x++) {
        carry_tags(self, x, width, height, reach, step);
        carry_tags(self, (height - 1) * width + x, -width, height, reach, step);
    }
}

relief relief_make(const nav_world *world, const slice *storey, camera_pose pose, int width,
                   int height)
{
    relief self = {storey, camera_at(pose, (rectangle){0, 0, width, height}),
                   .tags = allocate((size_t)width, (size_t)height)};
    canvas_resize(&self.image, width, height);
    canvas_clear(&self.image, THEME_SKY_BOTTOM, THEME_SKY_BOTTOM);
    const nav_surfaces_def *geometry = nav_world_surfaces(world);
    if (geometry) {
        relief_survey_surfaces(&self, geometry);
        tag_pixels(&self, geometry->profile.step_height + storey->columns->side);
        widen_ground(&self, geometry->profile.step_height + 1 / self.eye.scale);
        return self;
    }
    if (nav_world_grid(world))
        survey_grid(&self, nav_world_grid(world));
    else
        relief_survey_blocks(&self, world);
    tag_pixels(&self, 2 * NAV_HEIGHT_LIMIT); /* a swimmer or a climber is off the ground */
    return self;
}

void relief_free(relief *self)
{
    canvas_free(&self->image);
    free(self->tags);
}
