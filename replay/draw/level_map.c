/* Lays the picture out. Its parts are in map/. */
#include "replay/draw/level_map.h"

#include "replay/draw/map/panel.h"
#include "replay/draw/png.h"
#include "replay/draw/theme.h"

#include <stdlib.h>

/* In pixels. The panels share MOST_WIDTH and a height that grows with their count. */
enum {
    MARGIN = 24,
    LEAST_WIDTH = 900,
    MOST_WIDTH = 1600,
    ONE_PANEL_HEIGHT = 960,
    HEIGHT_A_PANEL = 130
};
enum { LEAST_PANEL_WIDTH = 380, LEAST_PANEL_HEIGHT = 200, TITLE_SIZE = 26, CAPTION_LINES = 6 };

static const double UI_SCALE = 1.25;

typedef struct {
    int across, down;  /* panels */
    int width, height; /* of each one's ground */
} panel_grid;

/* The one in which the level is largest, with few places left empty. */
static panel_grid arrange(const storey_list *storeys)
{
    nav_box frame = storeys->items[storeys->count - 1].frame;
    nav_vec3 size = vec3_subtract(frame.max, frame.min);
    int count = (int)storeys->count, room = ONE_PANEL_HEIGHT + (count - 1) * HEIGHT_A_PANEL;
    panel_grid best = {1, count, LEAST_PANEL_WIDTH, LEAST_PANEL_HEIGHT};
    double best_merit = 0;
    for (int across = 1; across <= count; across++) {
        int down = (count + across - 1) / across;
        int width = (MOST_WIDTH - 2 * MARGIN) / across - PANEL_LEFT;
        int height = (int)fmin((double)room / down, ONE_PANEL_HEIGHT) - PANEL_TOP - PANEL_BOTTOM;
        double scale = fmin(width / size.x, height / size.z);
        double merit = scale * count / (across * down);
        if (width < LEAST_PANEL_WIDTH || merit <= best_merit)
            continue;
        best_merit = merit;
        int least_width =
            (int)fmax((LEAST_WIDTH - 2.0 * MARGIN) / across - PANEL_LEFT, LEAST_PANEL_WIDTH);
        best = (panel_grid){across, down, (int)fmax(scale * size.x, least_width),
                            (int)fmax(scale * size.z, LEAST_PANEL_HEIGHT)};
    }
    return best;
}

/* Returns the height that it takes. With no `image` it only measures. */
static int draw_header(const map_sheet *sheet, canvas *image, int width)
{
    const level_map *map = sheet->map;
    font *heading = font_create(TITLE_SIZE, true), *body = sheet->fonts.body;
    int y = MARGIN * 2 / 3;
    if (map->title && image)
        font_draw(heading, image, MARGIN, y, width, map->title, THEME_INK);
    y += map->title ? font_line_height(heading) : 0;
    font_destroy(heading);
    rectangle area = {MARGIN, y, width, CAPTION_LINES * font_line_height(body)};
    return y +
           font_draw_wrapped(body, image, area, map->caption ? map->caption : "", THEME_FAINT_INK);
}

static void draw_panels(map_sheet *sheet, panel_grid grid, int top)
{
    for (int i = 0; i < (int)sheet->storeys.count; i++) {
        int column = i % grid.across, row = i / grid.across;
        rectangle area = {MARGIN + PANEL_LEFT + column * (PANEL_LEFT + grid.width),
                          top + PANEL_TOP + row * (PANEL_TOP + grid.height + PANEL_BOTTOM),
                          grid.width, grid.height};
        panel_draw(sheet, (size_t)i, area);
    }
}

/* Whether it is needed is known only once the panels are drawn, so its line is cut off if not. */
static void draw_footnote(map_sheet *sheet, int y, int width)
{
    if (sheet->numbered == sheet->map->spot_count) {
        sheet->image.height -= font_line_height(sheet->fonts.small);
        return;
    }
    char *words =
        text_format("%zu of the %zu spots are numbered, the worst that fit. The rest are dots.",
                    sheet->numbered, sheet->map->spot_count);
    font_draw(sheet->fonts.small, &sheet->image, MARGIN, y, width, words, THEME_INK);
    free(words);
}

static void draw_sheet(map_sheet *sheet)
{
    panel_grid grid = arrange(&sheet->storeys);
    int width = grid.across * (PANEL_LEFT + grid.width), top = draw_header(sheet, NULL, width);
    rectangle legend = {MARGIN, top + grid.down * (PANEL_TOP + grid.height + PANEL_BOTTOM) + 4,
                        width, 0};
    int foot = legend.y + legend_draw(sheet, NULL, legend);
    canvas_resize(&sheet->image, width + 2 * MARGIN,
                  foot + font_line_height(sheet->fonts.small) + MARGIN / 2);
    canvas_clear(&sheet->image, THEME_PANEL, THEME_PANEL);
    draw_header(sheet, &sheet->image, width);
    draw_panels(sheet, grid, top);
    legend_draw(sheet, &sheet->image, legend);
    draw_footnote(sheet, foot, width);
}

void level_map_encode_png(const level_map *map, text *out)
{
    map_sheet sheet = {.map = map, .storeys = storeys_choose(map), .kinds = kinds_of(map)};
    font_set_scale(&sheet.fonts, UI_SCALE);
    draw_sheet(&sheet);
    storeys_free(&sheet.storeys);
    font_set_free(&sheet.fonts);
    png_encode(&sheet.image, out);
    canvas_free(&sheet.image);
}
