/* Each spot is a dot. The worst also have a badge with their number, at the end of a leader. */
#include "replay/base/elementary.h"
#include "replay/base/memory.h"
#include "replay/draw/map/panel.h"
#include "replay/draw/theme.h"

#include <stdlib.h>

enum { NUMBERED_LIMIT = 60, DIRECTIONS = 16, RINGS = 6 };
enum { DOT = 7, START = 16, BADGE = 23, CLEARANCE = 4, NEAREST = 30, RING_GAP = 15 }; /* pixels */

typedef struct {
    const map_spot *spot;
    size_t number;
    rectangle dot, badge; /* the badge is of no size if it has none */
} marker;

typedef struct {
    const map_panel *panel;
    LIST(marker) markers; /* the worst first */
    LIST(rectangle) starts;
} marker_set;

/* A square round the place, if that is on this storey. */
static bool locate(const map_panel *panel, nav_vec3 place, int side, rectangle *square)
{
    screen_point at = camera_project(&panel->eye, vec3_raised(place, -place.y));
    rectangle area = panel->area;
    if (!(at.x >= (float)area.x && at.x <= (float)(area.x + area.width) && at.y >= (float)area.y &&
          at.y <= (float)(area.y + area.height)))
        return false;
    *square = (rectangle){(int)at.x - side / 2, (int)at.y - side / 2, side, side};
    return storey_of(&panel->sheet->storeys, place) == panel->storey;
}

static void gather(marker_set *self)
{
    const level_map *map = self->panel->sheet->map;
    rectangle square;
    for (size_t i = 0; i < map->starts.count; i++)
        if (locate(self->panel, map->starts.items[i], START, &square))
            *LIST_ADD(&self->starts) = square;
    for (size_t i = 0; i < map->spot_count; i++)
        if (locate(self->panel, map->spots[i].at, DOT, &square))
            *LIST_ADD(&self->markers) = (marker){&map->spots[i], i + 1, .dot = square};
}

/* ---- Placing badges -------------------------------------------------------------------------- */

static screen_point centre_of(rectangle area)
{
    return screen_overlay(area.x + area.width / 2.0, area.y + area.height / 2.0);
}

static bool meet(rectangle a, rectangle b)
{
    return rectangle_overlap(a, b).width > 0;
}

static bool leader_crosses(rectangle dot, rectangle badge, rectangle other)
{
    enum { SAMPLES = 10 };
    screen_point from = centre_of(dot), to = centre_of(badge);
    for (int i = 1; badge.width && other.width && i < SAMPLES; i++)
        if (rectangle_holds(other, (int)(from.x + (to.x - from.x) * (float)i / SAMPLES),
                            (int)(from.y + (to.y - from.y) * (float)i / SAMPLES)))
            return true;
    return false;
}

/* How much of the spot's own ground a badge would hide, from 0 to 1. */
static double share_hidden(const map_panel *panel, map_places places, rectangle badge)
{
    size_t stride = places.count / 64 + 1, hidden = 0, tried = 0;
    for (size_t i = 0; i < places.count; i += stride, tried++)
        hidden += camera_cover(&panel->eye,
                               box_grown((nav_box){places.items[i], places.items[i]}, 0.1), badge)
                      .width > 0;
    return tried ? (double)hidden / (double)tried : 0;
}

/* In rings of distance. It is infinite off the panel, and over a badge or a worse spot. */
static double cost_of(const marker_set *self, const marker *own, rectangle badge)
{
    rectangle room = rectangle_inset(badge, -CLEARANCE);
    rectangle inside = rectangle_overlap(room, self->panel->area);
    if (inside.width < room.width || inside.height < room.height)
        return INFINITY;
    double cost = 6 * share_hidden(self->panel, own->spot->places, room);
    for (size_t i = 0; i < self->starts.count; i++)
        cost += meet(room, self->starts.items[i]) ? 20 : 0;
    for (const marker *other = self->markers.items;
         other < self->markers.items + self->markers.count && !isinf(cost); other++) {
        if (other->badge.width && meet(rectangle_inset(room, -CLEARANCE), other->badge))
            return INFINITY;
        if (meet(room, other->dot))
            cost += other->number <= NUMBERED_LIMIT ? (other <= own ? INFINITY : 20) : 2;
        cost += 4 * (leader_crosses(own->dot, badge, other->badge) +
                     leader_crosses(other->dot, other->badge, room));
    }
    return cost;
}

static void place_badge(const marker_set *self, marker *own)
{
    int width = own->number < 10 ? BADGE : BADGE + 6;
    screen_point dot = centre_of(own->dot);
    rectangle best = {0};
    double least = INFINITY;
    for (int ring = 0; ring < RINGS && ring < least; ring++)
        for (int i = 0; i < DIRECTIONS; i++) {
            angle toward = angle_of_degrees(45 + 360.0 * i / DIRECTIONS);
            double distance = NEAREST + ring * RING_GAP;
            rectangle badge = {(int)(dot.x + distance * toward.sine) - width / 2,
                               (int)(dot.y - distance * toward.cosine) - BADGE / 2, width, BADGE};
            double cost = ring + cost_of(self, own, badge);
            if (cost < least) {
                least = cost;
                best = badge;
            }
        }
    own->badge = best;
}

/* ---- Drawing --------------------------------------------------------------------------------- */

static void draw_leader(map_sheet *sheet, const marker *each)
{
    screen_point from = centre_of(each->dot), to = centre_of(each->badge);
    double opacity = each->spot->is_accepted ? 0.4 : 1;
    raster_line(&sheet->image, from, to, &(stroke){THEME_OUTLINE, 3.6, opacity, opacity, 0});
    raster_line(&sheet->image, from, to, &(stroke){HUE_WHITE, 1.4, opacity, opacity, 0});
}

static void draw_badge(map_sheet *sheet, const marker *each)
{
    symbol sign = symbol_of(&sheet->kinds, each->spot);
    font *face = sheet->fonts.strong;
    char *digits = text_format("%zu", each->number);
    rectangle badge = each->badge;
    int width = font_width(face, digits);
    symbol_draw(&sheet->image, sign, badge);
    font_draw(face, &sheet->image, badge.x + (badge.width - width + 1) / 2,
              badge.y + (badge.height - font_line_height(face)) / 2, width, digits,
              symbol_ink(sign));
    free(digits);
    sheet->numbered++;
}

void markers_draw(const map_panel *panel)
{
    map_sheet *sheet = panel->sheet;
    marker_set self = {.panel = panel};
    gather(&self);
    marker *markers = self.markers.items;
    for (size_t i = 0; i < self.markers.count && markers[i].number <= NUMBERED_LIMIT; i++)
        place_badge(&self, &markers[i]);
    for (size_t i = 0; i < self.starts.count; i++)
        symbol_draw(&sheet->image, START_SYMBOL, self.starts.items[i]);
    for (size_t i = self.markers.count; i-- > 0;) {
        if (markers[i].badge.width)
            draw_leader(sheet, &markers[i]);
        symbol_draw(&sheet->image, symbol_of(&sheet->kinds, markers[i].spot), markers[i].dot);
    }
    for (size_t i = 0; i < self.markers.count; i++)
        if (markers[i].badge.width)
            draw_badge(sheet, &markers[i]);
    free(self.markers.items);
    free(self.starts.items);
}
