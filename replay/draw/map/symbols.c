#include "replay/draw/map/symbols.h"

#include "replay/base/elementary.h"
#include "replay/base/memory.h"
#include "replay/draw/raster.h"
#include "replay/draw/theme.h"

#include <math.h>
#include <string.h>

enum { FAINT_OUTLINE = 0x4d5563 };

const symbol START_SYMBOL = {HUE_WHITE, SHAPE_TRIANGLE, false};

/* Seven hues and five shapes, so counting through both at once meets every pair. */
static symbol nth_symbol(size_t index)
{
    static const color hues[] = {HUE_VERMILION, HUE_PURPLE, HUE_SKY,   HUE_YELLOW,
                                 HUE_BLUE,      HUE_GREEN,  HUE_ORANGE};
    return (symbol){hues[index % COUNT_OF(hues)], (symbol_shape)(index % SHAPE_TRIANGLE), false};
}

/* The usual kinds look the same on every map. KIND_LIMIT for any other. */
static size_t usual_symbol(const char *name)
{
    static const char *const names[][5] = {{"snag", "trap", "missed", "cut", "leak"},
                                           {"stuck", "harmed", "declined", "timeout", "fell"}};
    for (size_t row = 0; row < COUNT_OF(names); row++)
        for (size_t i = 0; i < COUNT_OF(names[0]); i++)
            if (strcmp(names[row][i], name) == 0)
                return i;
    return KIND_LIMIT;
}

static void choose_symbols(kind_list *kinds)
{
    bool is_taken[KIND_LIMIT] = {false}, has_symbol[KIND_LIMIT] = {false};
    for (size_t i = 0; i < kinds->count; i++) {
        size_t usual = usual_symbol(kinds->items[i].name);
        if (usual < KIND_LIMIT && !is_taken[usual]) {
            kinds->items[i].sign = nth_symbol(usual);
            is_taken[usual] = has_symbol[i] = true;
        }
    }
    for (size_t i = 0, next = 0; i < kinds->count; i++) {
        if (has_symbol[i])
            continue;
        while (is_taken[next])
            next++;
        kinds->items[i].sign = nth_symbol(next++);
    }
}

size_t kind_index(const kind_list *kinds, const char *name)
{
    size_t index = 0;
    while (index < kinds->count && index < KIND_LIMIT - 1 &&
           strcmp(kinds->items[index].name, name) != 0)
        index++;
    return index;
}

kind_list kinds_of(const level_map *map)
{
    kind_list kinds = {0};
    for (size_t i = 0; i < map->spot_count; i++) {
        const map_spot *spot = &map->spots[i];
        spot_kind *kind = &kinds.items[kind_index(&kinds, spot->kind)];
        kinds.count += !kind->name;
        kind->name =
            !kind->name || strcmp(kind->name, spot->kind) == 0 ? spot->kind : "other kinds";
        kind->count++;
        kind->accepted += spot->is_accepted;
    }
    choose_symbols(&kinds);
    return kinds;
}

symbol symbol_of(const kind_list *kinds, const map_spot *spot)
{
    symbol sign = kinds->items[kind_index(kinds, spot->kind)].sign;
    sign.is_faint = spot->is_accepted;
    return sign;
}

/* ---- Drawing --------------------------------------------------------------------------------- */

/* A regular polygon, whose halves are moved apart to suit a wide area. */
static int outline_of(symbol_shape shape, rectangle area, screen_point *corners)
{
    static const struct {
        int corners;
        double turn, size; /* degrees from north to the first; radius, in half heights */
    } shapes[] = {
        [SHAPE_CIRCLE] = {16, 11.25, 1.05}, [SHAPE_SQUARE] = {4, 45, 1.3},
        [SHAPE_DIAMOND] = {4, 0, 1.32},     [SHAPE_HEXAGON] = {6, 30, 1.15},
        [SHAPE_PENTAGON] = {5, 180, 1.18},  [SHAPE_TRIANGLE] = {3, 0, 1.3},
    };
    int count = shapes[shape].corners;
    double radius = shapes[shape].size * area.height / 2, apart = (area.width - area.height) / 2.0;
    for (int i = 0; i < count; i++) {
        angle toward = angle_of_degrees(shapes[shape].turn + 360.0 * i / count);
        double shift = toward.sine > 0 ? apart : toward.sine < 0 ? -apart : 0;
        corners[i] = screen_overlay(area.x + area.width / 2.0 + radius * toward.sine + shift,
                                    area.y + area.height / 2.0 - radius * toward.cosine);
    }
    return count;
}

static void trace(canvas *image, const screen_point *corners, int count, color hue, double width)
{
    for (int i = 0; i < count; i++)
        raster_line(image, corners[i], corners[(i + 1) % count], &(stroke){hue, width, 1, 1, 0});
}

/* A faint one is greyed. The rims smooth the polygon's edge. */
void symbol_draw(canvas *image, symbol sign, rectangle area)
{
    screen_point corners[RASTER_CORNER_LIMIT] = {0};
    int count = outline_of(sign.shape, area, corners);
    color hue = sign.is_faint ? color_mix(sign.hue, THEME_FAINT_INK, color_share(0.75)) : sign.hue;
    trace(image, corners, count, sign.is_faint ? FAINT_OUTLINE : THEME_OUTLINE,
          area.height > 12 ? 4.5 : 3.5);
    raster_polygon(image, corners, count, &(paint){hue, .transparency = 1e-9}); /* so no depth */
    trace(image, corners, count, hue, 1.3);
}

color symbol_ink(symbol sign)
{
    return sign.is_faint                                       ? FAINT_OUTLINE
           : sign.hue == HUE_BLUE || sign.hue == HUE_VERMILION ? HUE_WHITE
                                                               : THEME_OUTLINE;
}
