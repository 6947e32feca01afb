/* One storey's part of the picture, and what is drawn over its ground. */
#ifndef REPLAY_DRAW_MAP_PANEL_H
#define REPLAY_DRAW_MAP_PANEL_H

#include "replay/draw/camera.h"
#include "replay/draw/font.h"
#include "replay/draw/map/storeys.h"
#include "replay/draw/map/symbols.h"

/* The whole picture, in the making. */
typedef struct {
    const level_map *map;
    storey_list storeys;
    kind_list kinds;
    font_set fonts;
    canvas image;
    size_t numbered; /* how many spots have their numbers so far */
} map_sheet;

typedef struct {
    map_sheet *sheet;
    size_t storey;
    rectangle area; /* of the ground; its heading and its coordinates lie outside */
    camera eye;
} map_panel;

/* The room that those take, in pixels. */
enum { PANEL_LEFT = 58, PANEL_TOP = 32, PANEL_BOTTOM = 30, SCALE_BAR_ROOM = 170 };

void panel_draw(map_sheet *sheet, size_t storey, rectangle area);

/* The coordinates along two edges, and the scale bar. */
void axes_draw(const map_panel *panel);

/* The starts and the spots of this storey. */
void markers_draw(const map_panel *panel);

/* Returns the height that it takes. With no `image` it only measures. */
int legend_draw(const map_sheet *sheet, canvas *image, rectangle area);

#endif
