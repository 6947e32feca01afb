/* What is drawn of spots: their map, and an animation of each. */
#include "replay/draw/font.h"
#include "replay/draw/picture.h"
#include "replay/draw/png.h"
#include "replay/draw/scene.h"
#include "replay/draw/theme.h"
#include "replay/explain/explain.h"
#include "sim/cli/report/spot_parts.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#define LEAD_IN_SECONDS 2.0
#define CLOSE_SPAN 4.0 /* in heights of the body */

enum { TILE_WIDTH = 560, TILE_HEIGHT = 360, TILE_GAP = 4, TILE_LIMIT = 64 };

static void encode_map(const spot_report *found, text *out)
{
    map_spot *marks = allocate(found->spots.count, sizeof *marks);
    for (size_t i = 0; i < found->spots.count; i++) {
        const spot *each = &found->spots.items[i];
        marks[i] = (map_spot){
            each->kind, each->at, {each->places.items, each->places.count}, each->standing != NULL};
    }
    char *title = text_format("wayproof %s %s", found->command, found->file ? found->file : "");
    char *caption = text_format("%.*s", (int)strcspn(found->summary, "\n"), found->summary);
    level_map_encode_png(&(level_map){found->world, title, caption, found->ground, found->spacing,
                                      found->starts, marks, found->spots.count},
                         out);
    free(title);
    free(caption);
    free(marks);
}

/* ---- A sheet, for spots that share no level ---- */

/* False if there is no replay to draw. */
static bool draw_failure(const char *path, const char *caption, canvas *tile)
{
    problem why;
    replay *recording = path ? replay_open(path, &why) : NULL;
    if (!recording)
        return false;
    scene *source = scene_create(recording);
    view seen;
    view_request request = {TILE_WIDTH, TILE_HEIGHT, .caption = caption, .still = true};
    bool opened = scene_open(source, &request, &seen, &why);
    if (opened)
        scene_draw_finely(source, &seen, tile);
    scene_destroy(source);
    replay_close(recording);
    return opened;
}

static void draw_words(const char *words, rectangle area, canvas *sheet)
{
    font *face = font_create(16, false);
    font_draw_wrapped(face, sheet, rectangle_inset(area, 16), words, THEME_INK);
    font_destroy(face);
}

static void draw_tile(const spot_report *found, size_t index, rectangle area, canvas *sheet)
{
    const spot *shown = &found->spots.items[index];
    char *caption = text_format("%zu. %s", index + 1, shown->explanation);
    canvas tile = {0};
    if (!draw_failure(shown->replay, caption, &tile))
        draw_words(caption, area, sheet);
    for (ptrdiff_t y = 0; y < tile.height; y++)
        memcpy(&sheet->pixels[(area.y + y) * sheet->width + area.x], &tile.pixels[y * tile.width],
               sizeof(color) * (size_t)tile.width);
    canvas_free(&tile);
    free(caption);
}

static void encode_sheet(const spot_report *found, text *out)
{
    int count = (int)fmin((double)found->spots.count, TILE_LIMIT);
    int columns = (int)ceil(sqrt(fmax(count, 1))), rows = (int)ceil(fmax(count, 1) / columns);
    int across = TILE_WIDTH + TILE_GAP, down = TILE_HEIGHT + TILE_GAP;
    canvas sheet = {0};
    canvas_resize(&sheet, columns * across - TILE_GAP, rows * down - TILE_GAP);
    canvas_clear(&sheet, THEME_PANEL, THEME_PANEL);
    if (count == 0)
        draw_words(found->summary, sheet.clip, &sheet);
    for (int i = 0; i < count; i++)
        draw_tile(found, (size_t)i,
                  (rectangle){i % columns * across, i / columns * down, TILE_WIDTH, TILE_HEIGHT},
                  &sheet);
    png_encode(&sheet, out);
    canvas_free(&sheet);
}

text spots_as_png(const spot_report *found)
{
    text out = {0};
    (found->world ? encode_map : encode_sheet)(found, &out);
    return out;
}

/* ---- One spot ---- */

static uint32_t opening_tick(const replay *recording, const incident *failure)
{
    double lead_in = incident_origin(failure) - LEAD_IN_SECONDS * recording->tick_rate;
    double latest = recording->last_tick - CLIP_SECONDS * recording->tick_rate;
    return (uint32_t)fmax(0, ceil(fmin(lead_in, latest)));
}

/* The viewer shows a small level whole, which in so small a picture would hide a failed move. */
static double closing_zoom(const replay *recording, const incident *failure,
                           const view_request *request)
{
    if (failure->move.kind == NAV_MOVE_NONE || !nav_world_surfaces(recording->world))
        return 0;
    scene *source = scene_create(recording);
    view seen;
    problem why;
    double wanted = CLOSE_SPAN * recording->actors.items[failure->actor].size.y;
    double zoom = scene_open(source, request, &seen, &why) ? fmax(1, seen.pose.span / wanted) : 0;
    scene_destroy(source);
    return zoom;
}

bool spot_write_clip(const spot *shown, const replay *recording, const char *path, problem *why)
{
    view_request request = {CLIP_WIDTH, CLIP_HEIGHT, .has_tick = true,
                            .caption = shown->explanation};
    incident failure;
    if (explain_first_failure(recording, &failure) && failure.actor != REPLAY_NO_ACTOR) {
        request.tick = opening_tick(recording, &failure);
        request.zoom = closing_zoom(recording, &failure, &request);
    }
    return picture_write_clip(recording, &request, path, why);
}

bool spot_write_plan(const replay *recording, const char *path, problem *why)
{
    view_request request = {CLIP_WIDTH,
                            CLIP_HEIGHT,
                            .top_down = true,
                            .whole_world = true,
                            .caption = "Its world, from above",
                            .still = true};
    return picture_write_png(recording, &request, path, why);
}
