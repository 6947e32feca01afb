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

static void describe_without_incident(const render_pass *pass, text *out)
{
    const replay *recording = pass->recording;
    int32_t agent = pass->view->agent;
    nav_status status = pass->scene->past.last_status;
    if (nav_status_is_final(status))
        text_printf(out, "%s %s%s after %g s. ", recording->actors.items[agent].id,
                    status == NAV_STATUS_ARRIVED ? "" : "ended ", nav_status_name(status),
                    pass->scene->past.last_status_tick / recording->tick_rate);
    text_add(out, recording->actors.count == 0   ? "There are no agents."
                  : pass->scene->incidents.count ? "Another agent ran into trouble."
                                                 : "Nothing went wrong.");
}

/* The caller frees its bytes. */
static text banner_text(const render_pass *pass)
{
    text out = {0};
    if (pass->view->caption)
        text_add(&out, pass->view->caption);
    else if (pass->headline)
        explain_briefly(pass->recording, pass->headline, &out);
    else
        describe_without_incident(pass, &out);
    if (pass->recording->damaged)
        text_printf(&out, "\n%s", pass->recording->warning.text);
    return out;
}

static rectangle banner_text_area(const render_pass *pass)
{
    const font_set *fonts = &pass->scene->fonts;
    int margin = pass_pixels(pass, MARGIN);
    return (rectangle){margin * 3 / 2, margin / 2 + font_line_height(fonts->title),
                       pass->view->width - margin * 5 / 2,
                       BANNER_LINE_LIMIT * font_line_height(fonts->body)};
}

static void draw_banner(const render_pass *pass)
{
    const font_set *fonts = &pass->scene->fonts;
    rectangle area = pass->panels.banner, words = banner_text_area(pass);
    canvas_fill(pass->image, area, THEME_PANEL, 1);
    area.width = pass_pixels(pass, 6);
    color verdict = pass->headline ? (pass->headline->recovered ? HUE_ORANGE : HUE_VERMILION)
                                   : status_color(pass->scene->past.last_status);
    canvas_fill(pass->image, area, verdict, 1);

    int top = words.y - font_line_height(fonts->title), room = words.width;
    if (pass->view->interactive) {
        const char *hint =
            pass->view->position ? "[ ] other spots    ? lists the keys" : "? lists the keys";
        room -= font_width(fonts->small, hint);
        font_draw(fonts->small, pass->image, words.x + room, top, words.width, hint,
                  THEME_FAINT_INK);
    }
    int x = words.x;
    if (pass->view->position)
        x = font_draw(fonts->title, pass->image, x, top, room, pass->view->position, HUE_YELLOW) +
            pass_pixels(pass, MARGIN);
    font_draw(fonts->title, pass->image, x, top, words.x + room - x, pass->recording->name,
              THEME_INK);
    text headline = banner_text(pass);
    font_draw_wrapped(fonts->body, pass->image, words, text_string(&headline), THEME_INK);
    free(headline.bytes);
}

/* ---- The legend ------------------------------------------------------------------------------ */

/* The caller frees it. In a window it starts with the layer's key. */
static char *chip_text(const render_pass *pass, size_t index, int place)
{
    const char *legend = layer_legend(pass->recording, &layer_table[index]);
    return pass->view->interactive && place < 10 ? text_format("%d %s", (place + 1) % 10, legend)
                                                 : copy_text(legend);
}

/* Sets the chips in rows from y = 0, and returns the height that they take. */
static int lay_out_chips(render_pass *pass)
{
    int margin = pass_pixels(pass, MARGIN), height = pass_pixels(pass, CHIP_HEIGHT);
    int x = margin, y = 0, place = 0;
    for (size_t i = 0; i < layer_count; i++) {
        bool is_wanted = pass->view->interactive || (pass->view->layers >> i & 1);
        if (!is_wanted || !layer_table[i].has_content(pass->scene, &layer_table[i]))
            continue;
        char *words = chip_text(pass, i, place++);
        int width =
            font_width(pass->scene->fonts.small, words) + pass_pixels(pass, SWATCH_WIDTH + 20);
        free(words);
        if (x > margin && x + width > pass->view->width) {
            x = margin;
            y += height;
        }
        pass->panels.chips[i] = (rectangle){x, y, width, height};
        x += width;
    }
    return place ? y + height : 0;
}

static void draw_swatch(const render_pass *pass, swatch shape, color hue, rectangle chip)
{
    double unit = pass->view->ui_scale, half = 5.5 * unit;
    double x = chip.x + SWATCH_WIDTH * unit / 2, y = chip.y + chip.height / 2.0;
    if (shape == SWATCH_SQUARE || shape == SWATCH_DIAMOND) {
        double turn = shape == SWATCH_SQUARE ? half : 0,
               reach = shape == SWATCH_SQUARE ? half : 7 * unit;
        screen_point corners[] = {
            screen_overlay(x - reach, y - turn), screen_overlay(x + turn, y - reach),
            screen_overlay(x + reach, y + turn), screen_overlay(x - turn, y + reach)};
        raster_polygon(pass->image, corners, 4, &(paint){.color = hue});
        return;
    }
    double reach = shape == SWATCH_DOT ? 0 : 7 * unit;
    stroke pen = {hue, (shape == SWATCH_DOT ? 9 : 3) * unit, 1, 1,
                  shape == SWATCH_DASHES ? 4.7 * unit : 0};
    raster_line(pass->image, screen_overlay(x - reach, y), screen_overlay(x + reach, y), &pen);
}

static void draw_legend(const render_pass *pass)
{
    font *face = pass->scene->fonts.small;
    canvas_clip(pass->image, pass->panels.legend);
    canvas_clear(pass->image, THEME_PANEL, THEME_PANEL);
    int place = 0;
    for (size_t i = 0; i < layer_count; i++) {
        rectangle chip = pass->panels.chips[i];
        if (!chip.width)
            continue;
        uint32_t strength = pass->view->layers >> i & 1 ? COLOR_WHOLE : COLOR_WHOLE * 2 / 5;
        draw_swatch(pass, layer_table[i].swatch,
                    color_mix(THEME_PANEL, layer_table[i].color, strength), chip);
        char *words = chip_text(pass, i, place++);
        font_draw(face, pass->image, chip.x + pass_pixels(pass, SWATCH_WIDTH + 4),
                  chip.y + (chip.height - font_line_height(face)) / 2, chip.width, words,
                  color_mix(THEME_PANEL, THEME_INK, strength));
        free(words);
    }
    canvas_unclip(pass->image);
}

/* ---- The whole ------------------------------------------------------------------------------- */

void panels_lay_out(render_pass *pass)
{
    const view *seen = pass->view;
    layout *panels = &pass->panels;
    int margin = pass_pixels(pass, MARGIN);

    text headline = banner_text(pass);
    rectangle words = banner_text_area(pass);
    int top = words.y + margin * 2 / 3 +
              font_draw_wrapped(pass->scene->fonts.body, NULL, words, text_string(&headline), 0);
    free(headline.bytes);
    panels->banner = (rectangle){0, 0, seen->width, top};

    int transport_height = seen->still ? 0 : pass_pixels(pass, TRANSPORT_HEIGHT);
    int bottom = seen->height - transport_height;
    panels->scrub_bar = (rectangle){0, bottom, seen->width, transport_height};
    panels->play_button = (rectangle){0, bottom, transport_height, transport_height};
    panels->timeline = (rectangle){transport_height, bottom,
                                   seen->width - transport_height - pass_pixels(pass, CLOCK_WIDTH),
                                   transport_height};

    int legend_height = lay_out_chips(pass) + margin / 2;
    bottom -= legend_height;
    panels->legend = (rectangle){0, bottom, seen->width, legend_height};
    for (size_t i = 0; i < layer_count; i++)
        panels->chips[i].y += bottom + margin / 4;

    bool has_sidebar = !seen->still && seen->width >= pass_pixels(pass, WIDTH_FOR_SIDEBAR);
    int right = seen->width - (has_sidebar ? pass_pixels(pass, SIDEBAR_WIDTH) : 0);
    int height = bottom > top ? bottom - top : 1;
    panels->sidebar = (rectangle){right, top, seen->width - right, height};
    panels->world = (rectangle){0, top, right, height};
    int dial = pass_pixels(pass, COMPASS_SIDE);
    panels->compass = (rectangle){margin / 2, top + height - dial - margin / 2, dial, dial};
}

/* Which way the axes run, and where the slice is. */
static void draw_compass(const render_pass *pass)
{
    double unit = pass->view->ui_scale;
    rectangle world = pass->panels.world;
    rectangle dial = pass->panels.compass;
    screen_point centre = screen_overlay(dial.x + dial.width / 2.0, dial.y + dial.height / 2.0);
    raster_line(pass->image, centre, centre, &(stroke){THEME_PANEL, dial.width, 0.75, 0.75, 0});
    font *face = pass->scene->fonts.strong;
    nav_vec3 ahead = {pass->eye.right.z, 0, -pass->eye.right.x};
    static const struct {
        const char *name;
        nav_vec3 along;
    } axes[] = {{"x", {1, 0, 0}}, {"z", {0, 0, 1}}};
    for (size_t i = 0; i < COUNT_OF(axes); i++) {
        double right = vec3_dot(axes[i].along, pass->eye.right) * unit;
        double down = -vec3_dot(axes[i].along, ahead) * unit;
        raster_line(pass->image, centre,
                    screen_overlay(centre.x + 11 * right, centre.y + 11 * down),
                    &(stroke){THEME_FAINT_INK, 2 * unit, 1, 1, 0});

        font_draw(face, pass->image, (int)(centre.x + 17 * right - 4 * unit),
                  (int)(centre.y + 17 * down - 9.5 * unit), world.width, axes[i].name, THEME_INK);
    }
    if (pass->view->has_slice) {
        char *note = text_format("sliced above y = %d", pass->view->slice);
        font_draw(face, pass->image, (int)(centre.x + 32 * unit), (int)centre.y, world.width, note,
                  HUE_WHITE);
        free(note);
    }
}

void panels_draw(const render_pass *pass)
{
    draw_compass(pass);
    if (pass->panels.sidebar.width)
        sidebar_draw(pass);
    draw_legend(pass);
    draw_banner(pass);
    if (pass->panels.scrub_bar.height)
        scrub_bar_draw(pass);
    if (pass->view->shows_help)
        help_draw(pass);
}

pick panels_pick(const render_pass *pass, int x, int y)
{
    const layout *panels = &pass->panels;
    double along = (x - panels->timeline.x) / fmax(panels->timeline.width, 1);
    pick found = {.tick = (uint32_t)llround(fmin(fmax(along, 0), 1) * pass->recording->last_tick)};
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
