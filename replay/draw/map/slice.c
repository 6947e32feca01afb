#include "replay/draw/map/slice.h"

#include "replay/base/memory.h"
#include "replay/base/vector.h"

#include <stdlib.h>

static const double OPENING_RADIUS = 2.5; /* in headrooms */

/* Takes away what lies over a spot that no storey shows. */
static void open_over(slice *self, nav_vec3 at)
{
    const place_columns *columns = self->columns;
    int reach = (int)fmin(OPENING_RADIUS * columns->headroom / columns->side, 64);
    for (int z = -reach; z <= reach; z++)
        for (int x = -reach; x <= reach; x++) {
            nav_vec3 offset = {x * columns->side, 0, z * columns->side};
            size_t index = columns_index(columns, vec3_add(at, offset));
            if (x * x + z * z <= reach * (reach + 1))
                self->floors[index] = columns_floor(columns, index, at.y + columns->headroom);
        }
}

static void tag_places(slice *self, nav_box frame, map_places places, uint8_t tag)
{
    for (size_t i = 0; i < places.count; i++) {
        nav_vec3 place = places.items[i];
        size_t index = columns_index(self->columns, place);
        if (box_holds(frame, place) && self->tags[index] >= TAG_REACHED &&
            (float)place.y <= self->floors[index] &&
            self->floors[index] < columns_cover(self->columns, place))
            self->tags[index] = tag;
    }
}

/* The worst come last, and so lie on top. */
static void show_spots(slice *self, const level_map *map, const kind_list *kinds,
                       const storey_list *storeys, size_t index)
{
    nav_box frame = storeys->items[index].frame;
    for (size_t i = map->spot_count; i-- > 0;) {
        nav_vec3 at = map->spots[i].at;
        if (box_holds(frame, at) && storey_of(storeys, at) == index &&
            !storey_shows(storeys, index, at))
            open_over(self, at);
    }
    double base = storey_base(storeys, index);
    for (size_t i = 0; i < self->columns->count; i++)
        self->tags[i] = self->floors[i] > base    ? TAG_REACHED
                        : self->floors[i] <= base ? TAG_BELOW
                                                  : TAG_UNREACHED;
    for (size_t i = map->spot_count; i-- > 0;) {
        const map_spot *spot = &map->spots[i];
        tag_places(self, frame, spot->places,
                   (uint8_t)(TAG_SPOT + 2 * kind_index(kinds, spot->kind) + spot->is_accepted));
    }
}

static void measure_floors(slice *self, nav_box frame)
{
    double count = 0, sum = 0, squares = 0;
    self->lowest = INFINITY;
    self->highest = -INFINITY;
    for (size_t i = 0; i < self->columns->count; i++) {
        nav_vec3 place = vec3_raised(columns_centre(self->columns, i), self->floors[i]);
        if (self->tags[i] < TAG_REACHED || !box_holds(frame, place))
            continue;
        range_include(&self->lowest, &self->highest, place.y);
        count++;
        sum += place.y;
        squares += place.y * place.y;
    }
    self->mean = count > 0 ? sum / count : box_centre(frame).y;
    self->deviation = count > 0 ? sqrt(fmax(squares / count - self->mean * self->mean, 0))
                                : (frame.max.y - frame.min.y) / 4;
}

/* ---- Ceilings -------------------------------------------------------------------------------- */

/* Ground ends a margin past its last place, so the ceiling over a bridge must be that much wider.
 */
static void raise_ceilings(slice *self)
{
    const place_columns *columns = self->columns;
    int reach = (int)fmin(ceil(columns->margin / columns->side), 8);
    for (size_t i = 0; i < columns->count; i++)
        self->ceilings[i] = NAN;
    for (size_t i = 0; i < columns->count; i++) {
        if (isnan(self->floors[i]))
            continue;
        nav_vec3 centre = columns_centre(columns, i);
        for (int z = -reach; z <= reach; z++)
            for (int x = -reach; x <= reach; x++) {
                nav_vec3 offset = {x * columns->side, 0, z * columns->side};
                float *ceiling = &self->ceilings[columns_index(columns, vec3_add(centre, offset))];
                *ceiling = fmaxf(*ceiling, self->floors[i] + (float)columns->headroom);
            }
    }
}

/* Breadth first, so that each column takes the nearest. */
static void spread_ceilings(slice *self)
{
    size_t count = self->columns->count, across = (size_t)self->columns->across, end = 0;
    uint32_t *queue = allocate(count, sizeof *queue);
    for (size_t i = 0; i < count; i++)
        if (!isnan(self->ceilings[i]))
            queue[end++] = (uint32_t)i;
    for (size_t next = 0; next < end; next++) {
        size_t at = queue[next];
        size_t neighbours[] = {at % across ? at - 1 : at, (at + 1) % across ? at + 1 : at,
                               at >= across ? at - across : at, at + across};
        for (size_t i = 0; i < COUNT_OF(neighbours); i++)
            if (neighbours[i] < count && isnan(self->ceilings[neighbours[i]])) {
                self->ceilings[neighbours[i]] = self->ceilings[at];
                queue[end++] = (uint32_t)neighbours[i];
            }
    }
    for (size_t i = 0; end == 0 && i < count; i++)
        self->ceilings[i] = INFINITY;
    free(queue);
}

slice slice_make(const level_map *map, const kind_list *kinds, const storey_list *storeys,
                 size_t index)
{
    const place_columns *columns = &storeys->columns;
    slice self = {.columns = columns,
                  .is_top = index == storeys->count - 1,
                  .tags = allocate(columns->count, sizeof *self.tags),
                  .floors = allocate(columns->count, sizeof *self.floors),
                  .ceilings = allocate(columns->count, sizeof *self.ceilings)};
    for (size_t i = 0; i < columns->count; i++)
        self.floors[i] = columns_floor(columns, i, storeys->items[index].level);
    show_spots(&self, map, kinds, storeys, index);
    measure_floors(&self, storeys->items[index].frame);
    raise_ceilings(&self);
    spread_ceilings(&self);
    return self;
}

void slice_free(slice *self)
{
    free(self->tags);
    free(self->floors);
    free(self->ceilings);
}
