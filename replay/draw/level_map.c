#include "replay/draw/level_map.h"

#include "replay/draw/camera.h"
#include "replay/draw/font.h"
#include "replay/draw/png.h"
#include "replay/draw/theme.h"

#include <stdlib.h>

enum { SIDE = 900 };

static void draw_places(canvas *image, const camera *eye, map_places places, double width,
                        color hue)
{
    for (size_t i = 0; i < places.count; i++) {
        screen_point at = camera_project(eye, places.items[i]);
        raster_line(image, at, at, &(stroke){hue, width, 1, 1, 0});
    }
}

void level_map_encode_png(const level_map *map, text *out)
{
    canvas image = {0};
    canvas_resize(&image, SIDE, SIDE);
    canvas_clear(&image, THEME_PANEL, THEME_PANEL);
    camera_pose pose = {.pitch = 90};
    camera_fit(&pose, box_grown(nav_world_bounds(map->world), 1), 1);
    camera eye = camera_at(pose, image.clip);
    draw_places(&image, &eye, map->ground, map->spacing * eye.scale, THEME_FAINT_INK);
    font *face = font_create(14, true);
    for (size_t i = 0; i < map->spot_count; i++) {
        screen_point at = camera_project(&eye, map->spots[i].at);
        char *number = text_format("%zu", i + 1);
        font_draw(face, &image, (int)at.x, (int)at.y, SIDE, number, HUE_ORANGE);
        free(number);
    }
    font_destroy(face);
    png_encode(&image, out);
    canvas_free(&image);
}
