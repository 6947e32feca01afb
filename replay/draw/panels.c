#include "replay/draw/panels.h"

#include "replay/draw/actors.h"
#include "replay/draw/layers.h"

#include <stdlib.h>

/* In units of the interface. */
enum {
    MARGIN = 12,
    SIDEBAR_WIDTH = 250,
    WIDTH_FOR_SIDEBAR = 800,
    TRANSPORT_HEIGHT = 40,
    CLOCK_WIDTH = 170,
    CHIP_HEIGHT = 22,
    COMPASS_SIDE = 48,
    SWATCH_WIDTH = 18
};

enum { BANNER_LINE_LIMIT = 4 };

/* ---- The banner ------------------------------------------------------------------------------ */

static void tell_uneventful(const shot *frame, text *out)
{
    const replay *recording = frame->recording;
    int32_t agent = frame->view->agent;
    nav_status status = frame->scene->past.last_status;
    if (nav_status_is_final(status))
        text_printf(out, "%s %s%s after %g s. ", recording->actors.items[agent].id,
                    status == NAV_STATUS_ARRIVED ? "" : "ended ", nav_status_name(status),
                    frame->scene->past.last_status_tick / recording->tick_rate);
    text_add(out, recording->actors.count == 0    ? "There are no agents."
                  : frame->scene->incidents.count ? "Another agent ran into trouble."
                                                  : "Nothing went wrong.");
}

/* The caller frees its bytes. */
static text banner_text(const shot *frame)
{
    text out = {0};
    if (frame->view->caption)
        text_add(&out, frame->view->caption);
    else if (frame->story)
        explain_briefly(frame->recording, frame->story, &out);
    else
        tell_uneventful(frame, &out);
    if (frame->recording->damaged)
        text_printf(&out, "\n%s", frame->recording->warning.text);
    return out;
}

static rectangle banner_text_area(const shot *frame)
{
    const font_set *fonts = &frame->scene->fonts;
    int margin = shot_pixels(frame, MARGIN);
    return (rectangle){margin * 3 / 2, margin / 2 + font_line_height(fonts->title),
                       frame->view->width - margin * 5 / 2,
                       BANNER_LINE_LIMIT * font_line_height(fonts->body)};
}

static void draw_banner(const shot *frame)
{
    const font_set *fonts = &frame->scene->fonts;
    rectangle area = frame->panels.banner, words = banner_text_area(frame);
    canvas_fill(frame->image, area, THEME_PANEL, 1);
    area.width = shot_pixels(frame, 6);
    color verdict = frame->story ? (frame->story->recovered ? HUE_ORANGE : HUE_VERMILION)
                                 : status_color(frame->scene->past.last_status);
    canvas_fill(frame->image, area, verdict, 1);

    int top = words.y - font_line_height(fonts->title), room = words.width;
    if (frame->view->interactive) {
        const char *hint = "? lists the keys";
        room -= font_width(fonts->small, hint);
        font_draw(fonts->small, frame->image, words.x + room, top, words.width, hint,
                  THEME_FAINT_INK);
    }
    font_draw(fonts->title, frame->image, words.x, top, room, frame->recording->name, THEME_INK);
    text story = banner_text(frame);
    font_draw_wrapped(fonts->body, frame->image, words, text_string(&story), THEME_INK);
    free(story.bytes);
}

/* ---- The legend ------------------------------------------------------------------------------ */

/* The caller frees it. In a window it starts with the layer's key. */
static char *chip_text(const shot *frame, size_t index, int place)
{
    const char *legend = layer_legend(frame->recording, &layer_table[index]);
    return frame->view->interactive && place < 10 ? text_format("%d %s", (place + 1) % 10, legend)
                                                  : copy_text(legend);
}

/* Sets the chips in rows from y = 0, and returns the height that they take. */
static int lay_out_chips(shot *frame)
{
    int margin = shot_pixels(frame, MARGIN), height = shot_pixels(frame, CHIP_HEIGHT);
    int x = margin, y = 0, place = 0;
    for (size_t i = 0; i < layer_count; i++) {
        bool is_wanted = frame->view->interactive || (frame->view->layers >> i & 1);
        if (!is_wanted || !layer_table[i].has_content(frame->scene, &layer_table[i]))
            continue;
        char *words = chip_text(frame, i, place++);
        int width =
            font_width(frame->scene->fonts.small, words) + shot_pixels(frame, SWATCH_WIDTH + 20);
        free(words);
        if (x > margin && x + width > frame->view->width) {
            x = margin;
            y += height;
        }
        frame->panels.chips[i] = (rectangle){x, y, width, height};
        x += width;
    }
    return place ? y + height : 0;
}

static void draw_swatch(const shot *frame, swatch shape, color hue, rectangle chip)
{
    double unit = frame->view->ui_scale, half = 5.5 * unit;
    double x = chip.x + SWATCH_WIDTH * unit / 2, y = chip.y + chip.height / 2.0;
    if (shape == SWATCH_SQUARE || shape == SWATCH_DIAMOND) {
        double turn = shape == SWATCH_SQUARE ? half : 0,
               reach = shape == SWATCH_SQUARE ? half : 7 * unit;
        screen_point corners[] = {
            screen_overlay(x - reach, y - turn), screen_overlay(x + turn, y - reach),
            screen_overlay(x + reach, y + turn), screen_overlay(x - turn, y + reach)};
        raster_polygon(frame->image, corners, 4, &(paint){.color = hue});
        return;
    }
    double reach = shape == SWATCH_DOT ? 0 : 7 * unit;
    stroke pen = {hue, (shape == SWATCH_DOT ? 9 : 3) * unit, 1, 1,
                  shape == SWATCH_DASHES ? 4.7 * unit : 0};
    raster_line(frame->image, screen_overlay(x - reach, y), screen_overlay(x + reach, y), &pen);
}

static void draw_legend(const shot *frame)
{
    font *face = frame->scene->fonts.small;
    canvas_clip(frame->image, frame->panels.legend);
    canvas_clear(frame->image, THEME_PANEL, THEME_PANEL);
    int place = 0;
    for (size_t i = 0; i < layer_count; i++) {
        rectangle chip = frame->panels.chips[i];
        if (!chip.width)
            continue;
        uint32_t strength = frame->view->layers >> i & 1 ? COLOR_WHOLE : COLOR_WHOLE * 2 / 5;
        draw_swatch(frame, layer_table[i].swatch,
                    color_mix(THEME_PANEL, layer_table[i].color, strength), chip);
        char *words = chip_text(frame, i, place++);
        font_draw(face, frame->image, chip.x + shot_pixels(frame, SWATCH_WIDTH + 4),
                  chip.y + (chip.height - font_line_height(face)) / 2, chip.width, words,
                  color_mix(THEME_PANEL, THEME_INK, strength));
        free(words);
    }
    canvas_unclip(frame->image);
}

/* ---- The whole ------------------------------------------------------------------------------- */

void panels_lay_out(shot *frame)
{
    const view *seen = frame->view;
    layout *panels = &frame->panels;
    int margin = shot_pixels(frame, MARGIN);

    text story = banner_text(frame);
    rectangle words = banner_text_area(frame);
    int top = words.y + margin * 2 / 3 +
              font_draw_wrapped(frame->scene->fonts.body, NULL, words, text_string(&story), 0);
    free(story.bytes);
    panels->banner = (rectangle){0, 0, seen->width, top};

    int transport_height = seen->still ? 0 : shot_pixels(frame, TRANSPORT_HEIGHT);
    int bottom = seen->height - transport_height;
    panels->transport = (rectangle){0, bottom, seen->width, transport_height};
    panels->play_button = (rectangle){0, bottom, transport_height, transport_height};
    panels->timeline = (rectangle){transport_height, bottom,
                                   seen->width - transport_height - shot_pixels(frame, CLOCK_WIDTH),
                                   transport_height};

    int legend_height = lay_out_chips(frame) + margin / 2;
    bottom -= legend_height;
    panels->legend = (rectangle){0, bottom, seen->width, legend_height};
    for (size_t i = 0; i < layer_count; i++)
        panels->chips[i].y += bottom + margin / 4;

    bool has_sidebar = !seen->still && seen->width >= shot_pixels(frame, WIDTH_FOR_SIDEBAR);
    int right = seen->width - (has_sidebar ? shot_pixels(frame, SIDEBAR_WIDTH) : 0);
    int height = bottom > top ? bottom - top : 1;
    panels->sidebar = (rectangle){right, top, seen->width - right, height};
    panels->world = (rectangle){0, top, right, height};
    int dial = shot_pixels(frame, COMPASS_SIDE);
    panels->compass = (rectangle){margin / 2, top + height - dial - margin / 2, dial, dial};
}

/* Which way the axes run, and where the slice is. */
static void draw_compass(const shot *frame)
{
    double unit = frame->view->ui_scale;
    rectangle world = frame->panels.world;
    rectangle dial = frame->panels.compass;
    screen_point centre = screen_overlay(dial.x + dial.width / 2.0, dial.y + dial.height / 2.0);
    raster_line(frame->image, centre, centre, &(stroke){THEME_PANEL, dial.width, 0.75, 0.75, 0});
    font *face = frame->scene->fonts.strong;
    nav_vec3 ahead = {frame->eye.right.z, 0, -frame->eye.right.x};
    static const struct {
        const char *name;
        nav_vec3 along;
    } axes[] = {{"x", {1, 0, 0}}, {"z", {0, 0, 1}}};
    for (size_t i = 0; i < COUNT_OF(axes); i++) {
        double right = vec3_dot(axes[i].along, frame->eye.right) * unit;
        double down = -vec3_dot(axes[i].along, ahead) * unit;
        raster_line(frame->image, centre,
                    screen_overlay(centre.x + 11 * right, centre.y + 11 * down),
                    &(stroke){THEME_FAINT_INK, 2 * unit, 1, 1, 0});

        font_draw(face, frame->image, (int)(centre.x + 17 * right - 4 * unit),
                  (int)(centre.y + 17 * down - 9.5 * unit), world.width, axes[i].name, THEME_INK);
    }
    if (frame->view->has_slice) {
        char *note = text_format("sliced above y = %d", frame->view->slice);
        font_draw(face, frame->image, (int)(centre.x + 32 * unit), (int)centre.y, world.width, note,
                  HUE_WHITE);
        free(note);
    }
}

void panels_draw(const shot *frame)
{
    draw_compass(frame);
    if (frame->panels.sidebar.width)
        sidebar_draw(frame);
    draw_legend(frame);
    draw_banner(frame);
    if (frame->panels.transport.height)
        transport_draw(frame);
    if (frame->view->shows_help)
        help_draw(frame);
}

pick panels_pick(const shot *frame, int x, int y)
{
    const layout *panels = &frame->panels;
    double along = (x - panels->timeline.x) / fmax(panels->timeline.width, 1);
    pick found = {.tick = (uint32_t)llround(fmin(fmax(along, 0), 1) * frame->recording->last_tick)};
    if (rectangle_holds(panels->play_button, x, y))
        found.kind = PICK_PLAY_BUTTON;
    else if (rectangle_holds(panels->timeline, x, y))
        found.kind = PICK_TIMELINE;
    else if (!rectangle_holds(panels->world, x, y))
        found.kind = PICK_PANEL;
    for (size_t i = 0; i < layer_count; i++)
        if (rectangle_holds(panels->chips[i], x, y))
            found = (pick){PICK_LAYER, (int32_t)i, .tick = found.tick};
    return found;
}
