#include "replay/draw/map/panel.h"
#include "replay/draw/theme.h"

#include <stdlib.h>

enum { TICK = 5, LABEL_SPACING = 75, BAR_LENGTH = 85 }; /* pixels */

/* The largest of 1, 2 and 5 times a power of ten that is no more than `most`. */
static double round_length(double most)
{
    double power = 0.001;
    while (10 * power <= most)
        power *= 10;
    return power * (5 * power <= most ? 5 : 2 * power <= most ? 2 : 1);
}

static void draw_coordinate(const map_panel *panel, bool is_x, double value, bool is_first)
{
    canvas *image = &panel->sheet->image;
    font *face = panel->sheet->fonts.small;
    rectangle area = panel->area;
    screen_point at = camera_project(&panel->eye, (nav_vec3){value, 0, value});
    char *words = text_format("%s%.10g", !is_first ? "" : is_x ? "x " : "z ", value + 0.0);
    int width = font_width(face, words), bottom = area.y + area.height;
    if (is_x) {
        canvas_fill(image, (rectangle){(int)at.x, bottom, 1, TICK}, THEME_FAINT_INK, 1);
        font_draw(face, image, (int)at.x - width / 2, bottom + TICK, width, words, THEME_FAINT_INK);
    } else {
        /* One that is too long for the margin lies over the ground. */
        int x = width + 2 * TICK > PANEL_LEFT + 16 ? area.x + TICK : area.x - 2 * TICK - width;
        rectangle label = {x, (int)at.y - font_line_height(face) / 2, width,
                           font_line_height(face)};
        canvas_fill(image, (rectangle){area.x - TICK, (int)at.y, TICK, 1}, THEME_FAINT_INK, 1);
        canvas_fill(image, label, THEME_PANEL, 0.8);
        font_draw(face, image, label.x, label.y, width, words, THEME_FAINT_INK);
    }
    free(words);
}

static void draw_axis(const map_panel *panel, bool is_x, double step)
{
    rectangle area = rectangle_inset(panel->area, 2);
    nav_vec3 low = camera_unproject(&panel->eye, area.x, area.y);
    nav_vec3 high = camera_unproject(&panel->eye, area.x + area.width, area.y + area.height);
    int64_t first = (int64_t)ceil((is_x ? low.x : low.z) / step);
    for (int64_t i = first; (double)i * step <= (is_x ? high.x : high.z); i++)
        draw_coordinate(panel, is_x, (double)i * step, i == first);
}

/* At the right of the heading, where it hides nothing. */
static void draw_scale_bar(const map_panel *panel)
{
    map_sheet *sheet = panel->sheet;
    double length = round_length(BAR_LENGTH / panel->eye.scale);
    nav_world_kind kind = nav_world_kind_of(sheet->map->world);
    const char *unit = kind == NAV_WORLD_BLOCKS ? "block"
                       : kind == NAV_WORLD_GRID ? "cell"
                                                : "unit";
    char *words = text_format("%.10g %s%s", length, unit, fabs(length - 1) < 0.1 ? "" : "s");
    int pixels = (int)lround(length * panel->eye.scale),
        width = font_width(sheet->fonts.small, words);
    int x = panel->area.x + panel->area.width - pixels, y = panel->area.y - PANEL_TOP + 7;
    canvas_fill(&sheet->image, (rectangle){x, y + 13, pixels, 2}, THEME_INK, 1);
    canvas_fill(&sheet->image, (rectangle){x, y + 7, 2, 6}, THEME_INK, 1);
    canvas_fill(&sheet->image, (rectangle){x + pixels - 2, y + 7, 2, 6}, THEME_INK, 1);
    font_draw(sheet->fonts.small, &sheet->image, x - width - 8, y, width, words, THEME_FAINT_INK);
    free(words);
}

void axes_draw(const map_panel *panel)
{
    double step = round_length(2.5 * LABEL_SPACING / panel->eye.scale);
    draw_axis(panel, true, step);
    draw_axis(panel, false, step);
    draw_scale_bar(panel);
}
