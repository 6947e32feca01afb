#include "replay/draw/map/columns.h"

#include "replay/base/memory.h"
#include "replay/base/vector.h"

#include <stdlib.h>

enum { SIDE_LIMIT = 2048 }; /* columns; more than a picture has pixels */

static const double BLOCK_HEADROOM = 1.5;

/* Places lie at the centres of their columns, so that rounding leaves none empty. */
static void lay_out(place_columns *self, const level_map *map, nav_box frame)
{
    const nav_surfaces_def *surfaces = nav_world_surfaces(map->world);
    double spacing = surfaces ? surfaces->profile.spacing : 1;
    spacing = map->spacing > 0 && surfaces ? map->spacing : fmax(spacing, ceil(map->spacing));
    nav_vec3 size = vec3_subtract(frame.max, frame.min), anchor = {0};
    self->side = spacing * ceil(fmax(size.x, size.z) / spacing / SIDE_LIMIT);
    if (surfaces && map->ground.count)
        anchor = vec3_subtract(map->ground.items[0], (nav_vec3){spacing / 2, 0, spacing / 2});
    self->x = anchor.x + floor((frame.min.x - anchor.x) / self->side) * self->side;
    self->z = anchor.z + floor((frame.min.z - anchor.z) / self->side) * self->side;
    self->across = (int)((frame.max.x - self->x) / self->side) + 1;
    self->down = (int)((frame.max.z - self->z) / self->side) + 1;
    self->count = (size_t)self->across * (size_t)self->down;
    self->headroom = surfaces ? 0.8 * surfaces->profile.height : BLOCK_HEADROOM;
    self->margin = surfaces ? surfaces->profile.radius + 0.75 * spacing : 0;
}

size_t columns_index(const place_columns *self, nav_vec3 point)
{
    double x = (point.x - self->x) / self->side, z = (point.z - self->z) / self->side;
    int column = x >= self->across ? self->across - 1 : x > 0 ? (int)x : 0;
    int row = z >= self->down ? self->down - 1 : z > 0 ? (int)z : 0;
    return (size_t)row * (size_t)self->across + (size_t)column;
}

nav_vec3 columns_centre(const place_columns *self, size_t index)
{
    size_t column = index % (size_t)self->across, row = index / (size_t)self->across;
    return (nav_vec3){self->x + ((double)column + 0.5) * self->side, 0,
                      self->z + ((double)row + 0.5) * self->side};
}

/* A counting sort. Until there are `heights` it counts; then it fills each column from its end. */
static void take_places(place_columns *self, nav_box frame, map_places places)
{
    for (size_t i = 0; i < places.count; i++) {
        if (!box_holds(frame, places.items[i]))
            continue;
        uint32_t *first = &self->firsts[columns_index(self, places.items[i])];
        if (self->heights)
            self->heights[--*first] = (float)places.items[i].y;
        else
            ++*first;
    }
}

static void take_all(place_columns *self, const level_map *map, nav_box frame)
{
    take_places(self, frame, map->ground);
    take_places(self, frame, map->starts);
    for (size_t i = 0; i < map->spot_count; i++) {
        take_places(self, frame, (map_places){&map->spots[i].at, 1});
        take_places(self, frame, map->spots[i].places);
    }
}

static int lowest_first(const void *first, const void *second)
{
    const float *a = first, *b = second;
    return (*a > *b) - (*a < *b);
}

place_columns columns_make(const level_map *map, nav_box frame)
{
    place_columns self = {.lowest = INFINITY, .highest = -INFINITY};
    lay_out(&self, map, frame);
    self.firsts = allocate(self.count + 1, sizeof *self.firsts);
    take_all(&self, map, frame);
    for (size_t i = 0; i < self.count; i++)
        self.firsts[i + 1] += self.firsts[i];
    self.heights = allocate((size_t)self.firsts[self.count] + 1, sizeof *self.heights);
    take_all(&self, map, frame);
    for (size_t i = 0; i < self.count; i++) {
        float *heights = &self.heights[self.firsts[i]];
        size_t count = self.firsts[i + 1] - self.firsts[i];
        if (count == 0)
            continue;
        qsort(heights, count, sizeof *heights, lowest_first);
        self.lowest = fminf(self.lowest, heights[0]);
        self.highest = fmaxf(self.highest, heights[count - 1]);
    }
    return self;
}

void columns_free(place_columns *self)
{
    free(self->firsts);
    free(self->heights);
}

double columns_cover(const place_columns *self, nav_vec3 place)
{
    size_t index = columns_index(self, place);
    double gap = fmax(self->headroom, 1.5 * self->side); /* a slope rises within a wide column */
    double top = place.y;
    for (uint32_t at = self->firsts[index]; at < self->firsts[index + 1]; at++) {
        if (self->heights[at] > top + gap)
            return self->heights[at];
        top = fmax(top, self->heights[at]);
    }
    return INFINITY;
}

float columns_floor(const place_columns *self, size_t index, double level)
{
    for (uint32_t at = self->firsts[index + 1]; at > self->firsts[index]; at--)
        if (self->heights[at - 1] <= level)
            return self->heights[at - 1];
    return NAN;
}
