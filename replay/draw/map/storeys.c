#include "replay/draw/map/storeys.h"

#include "replay/base/vector.h"
#include "replay/draw/scenery.h"

enum { LEVELS = 1024 }; /* that are weighed, from the lowest place to the highest */

/* The least that is shown: of a level, of one with no ground to go by, and in a close-up. */
static const double LEVEL_SIDE = 64, BARE_SIDE = 256, CLOSE_SIDE = 24;

/* In shares of the ground: what earns a second panel, and what all the spots together count for. */
static const double LEAST_GAIN = 0.03, SPOTS_GAIN = 0.6;

static const nav_box NOWHERE = {{INFINITY, INFINITY, INFINITY}, {-INFINITY, -INFINITY, -INFINITY}};

/* ---- Frames ---------------------------------------------------------------------------------- */

static double longer_side(nav_box box)
{
    return fmax(box.max.x - box.min.x, box.max.z - box.min.z);
}

static nav_box box_around(nav_box box, map_places places)
{
    static const nav_box anywhere = {
        {-NAV_COORDINATE_LIMIT, -NAV_COORDINATE_LIMIT, -NAV_COORDINATE_LIMIT},
        {NAV_COORDINATE_LIMIT, NAV_COORDINATE_LIMIT, NAV_COORDINATE_LIMIT}};
    for (size_t i = 0; i < places.count; i++)
        if (box_holds(anywhere, places.items[i]))
            box = box_including(box, places.items[i]);
    return box;
}

/* The part with some of its surroundings; or the whole, if that is not much more. Its heights are
 * those of the whole. */
static nav_box crop(nav_box whole, nav_box part, double least_side)
{
    if (longer_side(whole) <= least_side)
        return whole;
    double side = longer_side(part);
    part = box_shared(whole, box_grown(part, fmax(0.08 * side, (least_side - side) / 2)));
    part.min.y = whole.min.y;
    part.max.y = whole.max.y;
    return longer_side(part) > 0.7 * longer_side(whole) ? whole : part;
}

/* A block world's own bounds take in the unseen walls round missing chunks. */
static nav_box visible_bounds(const nav_world *world)
{
    if (nav_world_kind_of(world) != NAV_WORLD_BLOCKS)
        return nav_world_bounds(world);
    scenery *land = scenery_create(world);
    nav_box bounds = scenery_bounds(land);
    scenery_destroy(land);
    return bounds;
}

/* A body that fell out of the world is on no storey, so the frame stops just below the world. */
static nav_box choose_frame(const level_map *map)
{
    nav_box used = box_around(box_around(NOWHERE, map->ground), map->starts);
    for (size_t i = 0; i < map->spot_count; i++)
        used =
            box_around(box_around(used, (map_places){&map->spots[i].at, 1}), map->spots[i].places);
    nav_box world = visible_bounds(map->world), whole = world;
    if (used.min.x <= used.max.x) {
        whole = box_including(box_including(world, used.min), used.max);
        whole = crop(whole, used, map->ground.count ? LEVEL_SIDE : BARE_SIDE);
    }
    whole = box_grown(whole, fmax(0.015 * longer_side(whole), 0.5));
    whole.min.y = world.min.y - 1;
    return whole;
}

/* ---- Levels ---------------------------------------------------------------------------------- */

static bool level_shows(double level, double height, double cover)
{
    return (float)height <= level && (level < cover || isinf(cover));
}

/* Each panel makes the others smaller, so each must earn more than the last. */
static double least_gain(const storey_list *self)
{
    return LEAST_GAIN * (double)self->count;
}

/* A pass over all that no storey shows so far. */
typedef struct {
    const storey_list *storeys;
    double step;                /* between levels */
    double changes[LEVELS + 1]; /* in what a level would show, from the one below */
    double level;
    nav_box shown; /* around what `level` would show */
} tally;

static double level_at(const tally *self, double index)
{
    return self->storeys->columns.lowest + index * self->step;
}

static size_t first_level_from(const tally *self, double height)
{
    return (size_t)fmin(fmax(ceil((height - level_at(self, 0)) / self->step), 0), LEVELS);
}

static void count_if_hidden(tally *self, nav_vec3 place, double cover, double weight)
{
    for (size_t i = 0; i < self->storeys->count; i++)
        if (level_shows(self->storeys->items[i].level, place.y, cover))
            return;
    self->changes[first_level_from(self, place.y)] += weight;
    self->changes[first_level_from(self, cover)] -= weight;
    if (level_shows(self->level, place.y, cover))
        self->shown = box_including(self->shown, place);
}

static tally count_hidden(const storey_list *storeys, const level_map *map, double level)
{
    const place_columns *columns = &storeys->columns;
    tally self = {storeys, (columns->highest - columns->lowest) / (LEVELS - 1.0), .level = level,
                  .shown = NOWHERE};
    size_t used = 0;
    for (size_t i = 0; i < columns->count; i++)
        used += columns->firsts[i] < columns->firsts[i + 1];
    for (size_t i = 0; i < columns->count; i++) {
        if (columns->firsts[i + 1] - columns->firsts[i] < 2)
            continue;
        nav_vec3 place = columns_centre(columns, i);
        for (place.y = columns->heights[columns->firsts[i]]; !isinf(place.y);) {
            double cover = columns_cover(columns, place);
            count_if_hidden(&self, place, cover, 1 / (double)used);
            place.y = cover;
        }
    }
    for (size_t i = 0; i < map->spot_count; i++) {
        nav_vec3 at = map->spots[i].at;
        if (box_holds(storeys->items[0].frame, at))
            count_if_hidden(&self, at, columns_cover(columns, at),
                            fmin(least_gain(storeys), SPOTS_GAIN / (double)map->spot_count));
    }
    return self;
}

/* Midway among those that show the most, which is between two floors. NAN if that is too little. */
static double best_level(const tally *self)
{
    double gains[LEVELS], sum = 0;
    int best = 0;
    for (int i = 0; i < LEVELS; i++) {
        gains[i] = sum += self->changes[i];
        best = gains[i] > gains[best] ? i : best;
    }
    if (gains[best] < 0.999 * least_gain(self->storeys))
        return NAN;
    int last = best;
    while (last + 1 < LEVELS && gains[last + 1] >= 0.999 * gains[best])
        last++;
    return level_at(self, (best + last) / 2.0);
}

/* While they are being chosen, the first is the view from the sky. */
static bool add_storey(storey_list *self, const level_map *map)
{
    tally hidden = count_hidden(self, map, NAN);
    double level = best_level(&hidden);
    if (isnan(level))
        return false;
    nav_box shown = count_hidden(self, map, level).shown;
    if (shown.min.x > shown.max.x)
        return false;
    size_t at = self->count++;
    for (; self->items[at - 1].level < level; at--)
        self->items[at] = self->items[at - 1];
    self->items[at] = (storey_view){level, crop(self->items[0].frame, shown, CLOSE_SIDE)};
    return true;
}

storey_list storeys_choose(const level_map *map)
{
    nav_box frame = choose_frame(map);
    storey_list self = {columns_make(map, frame), {{INFINITY, frame}}, 1};
    bool may_overlap = self.columns.highest > self.columns.lowest;
    while (may_overlap && self.count < STOREY_LIMIT)
        may_overlap = add_storey(&self, map);
    for (size_t low = 0, high = self.count - 1; low < high; low++, high--) {
        storey_view upper = self.items[low];
        self.items[low] = self.items[high];
        self.items[high] = upper;
    }
    return self;
}

void storeys_free(storey_list *self)
{
    columns_free(&self->columns);
}

bool storey_is_cropped(const storey_list *self, size_t index)
{
    return longer_side(self->items[index].frame) < longer_side(self->items[self->count - 1].frame);
}

double storey_base(const storey_list *self, size_t index)
{
    for (size_t i = index; i-- > 0;)
        if (!storey_is_cropped(self, i))
            return self->items[i].level;
    return -INFINITY;
}

bool storey_shows(const storey_list *self, size_t index, nav_vec3 place)
{
    const storey_view *each = &self->items[index];
    return box_holds(each->frame, place) &&
           level_shows(each->level, place.y, columns_cover(&self->columns, place));
}

size_t storey_of(const storey_list *self, nav_vec3 place)
{
    for (size_t i = 0; i < self->count; i++)
        if (storey_shows(self, i, place))
            return i;
    for (size_t i = 0; i < self->count; i++)
        if (box_holds(self->items[i].frame, place) && place.y <= self->items[i].level)
            return i;
    return self->count - 1;
}
