#include "replay/draw/map/panel.h"

#include "replay/draw/map/relief.h"
#include "replay/draw/theme.h"

#include <stdlib.h>

/* It is drawn at twice the size and shrunk, for smooth edges. */
static void draw_ground(const map_panel *panel, const slice *storey, camera_pose pose)
{
    map_sheet *sheet = panel->sheet;
    rectangle area = panel->area;
    relief fine = relief_make(sheet->map->world, storey, pose, 2 * area.width, 2 * area.height);
    relief_shade(&fine, &sheet->kinds, sheet->map->ground.count > 0);
    canvas half = {0};
    canvas_halve(&fine.image, &half);
    relief_free(&fine);
    canvas_paste(&sheet->image, &half, area.x, area.y);
    canvas_free(&half);
}

static double to_tenths(double value)
{
    return round(10 * value) / 10 + 0.0; /* never -0 */
}

static void draw_heading(const map_panel *panel, const slice *storey)
{
    map_sheet *sheet = panel->sheet;
    int x = panel->area.x, y = panel->area.y - PANEL_TOP + 7;
    text name = {0}, heights = {0};
    if (sheet->storeys.count > 1)
        text_printf(&name, "Storey %zu of %zu  ", panel->storey + 1, sheet->storeys.count);
    double low = to_tenths(storey->lowest), high = to_tenths(storey->highest);
    if (sheet->map->ground.count && !nav_world_grid(sheet->map->world) && low <= high) {
        text_printf(&heights, "y %g", low);
        if (low < high)
            text_printf(&heights, " to %g", high);
    }
    if (storey_is_cropped(&sheet->storeys, panel->storey))
        text_add(&heights, heights.size ? ", in part" : "in part");
    int end = x + panel->area.width - SCALE_BAR_ROOM;
    x = font_draw(sheet->fonts.strong, &sheet->image, x, y, end - x, text_string(&name), THEME_INK);
    font_draw(sheet->fonts.small, &sheet->image, x, y, end - x, text_string(&heights),
              THEME_FAINT_INK);
    free(name.bytes);
    free(heights.bytes);
}

void panel_draw(map_sheet *sheet, size_t storey, rectangle area)
{
    nav_box frame = sheet->storeys.items[storey].frame;
    frame.min.y = frame.max.y = 0;
    camera_pose pose = {.pitch = 90};
    camera_fit(&pose, frame, (double)area.width / area.height);
    map_panel panel = {sheet, storey, area, camera_at(pose, area)};
    slice cut = slice_make(sheet->map, &sheet->kinds, &sheet->storeys, storey);
    draw_ground(&panel, &cut, pose);
    draw_heading(&panel, &cut);
    slice_free(&cut);
    axes_draw(&panel);
    markers_draw(&panel);
}
