/* The play button, the scrub bar and the clock. */
#include "replay/draw/actors.h"
#include "replay/draw/panels.h"

#include <stdlib.h>

static double x_of(const render_pass *pass, uint32_t tick)
{
    rectangle bar = pass->panels.timeline;
    return bar.x + bar.width * (double)tick / fmax(pass->recording->last_tick, 1);
}

static void fill_triangle(const render_pass *pass, screen_point tip, double across, double down,
                          color hue)
{
    screen_point corners[] = {
        tip, screen_overlay(tip.x + across - down * 0.6, tip.y + down + across * 0.6),
        screen_overlay(tip.x + across + down * 0.6, tip.y + down - across * 0.6)};
    raster_polygon(pass->image, corners, 3, &(paint){hue, .transparency = 1.0 / COLOR_WHOLE});
}

static void draw_play_button(const render_pass *pass)
{
    rectangle button = pass->panels.play_button;
    int unit = pass_pixels(pass, 2), x = button.x + button.width / 2,
        y = button.y + button.height / 2;
    if (pass->view->playing)
        for (int bar = -3; bar < 3; bar += 4)
            canvas_fill(pass->image, (rectangle){x + bar * unit, y - 4 * unit, 2 * unit, 8 * unit},
                        THEME_INK, 1);
    else
        fill_triangle(pass, screen_overlay(x + 4 * unit, y), -7 * unit, 0, THEME_INK);
}

/* The selected agent's status through time. */
static void draw_band(const render_pass *pass, rectangle band)
{
    const history *past = &pass->scene->past;
    canvas_fill(pass->image, band, THEME_INSET, 1);
    for (int x = 0; past->samples.count && x < band.width; x++) {
        size_t index = (size_t)lround((double)x / band.width * (double)(past->samples.count - 1));
        bool is_past = band.x + x <= x_of(pass, pass->view->tick);
        canvas_fill(pass->image, (rectangle){band.x + x, band.y, 1, band.height},
                    status_color(past->samples.items[index].status), is_past ? 1 : 0.45);
    }
}

static bool shows_failure(const replay_event *event)
{
    if (event->type == REPLAY_EVENT_ACTION)
        return event->answer == REPLAY_ANSWER_REFUSED;
    if (event->type != REPLAY_EVENT_AGENT)
        return event->type == REPLAY_EVENT_FAILURE;
    return event->detail.kind == NAV_EVENT_STALLED ||
           (event->detail.kind == NAV_EVENT_FINISHED &&
            status_color(event->detail.status) == HUE_VERMILION);
}

bool view_marks_event(const view *seen, const replay_event *event)
{
    return shows_failure(event) || event->actor == seen->agent || event->actor == REPLAY_NO_ACTOR;
}

/* A failure, a stall or a refusal is a wedge above the band, for any agent; the selected one's
 * other events are ticks. */
static void draw_event_marks(const render_pass *pass, rectangle band)
{
    double unit = pass->view->ui_scale;
    for (size_t i = 0; i < pass->recording->events.count; i++) {
        const replay_event *event = &pass->recording->events.items[i];
        double x = x_of(pass, event->tick);
        if (shows_failure(event))
            fill_triangle(pass, screen_overlay(x, band.y - unit), 0, -9 * unit, HUE_VERMILION);
        else if (view_marks_event(pass->view, event))
            canvas_fill(pass->image,
                        (rectangle){(int)(x - unit), band.y + band.height + pass_pixels(pass, 2),
                                    pass_pixels(pass, 2), pass_pixels(pass, 6)},
                        THEME_FAINT_INK, 1);
    }
}

static void draw_clock(const render_pass *pass)
{
    const view *seen = pass->view;
    rectangle bar = pass->panels.timeline;
    font *face = pass->scene->fonts.small;
    text words = {0};
    text_printf(&words, "%.2f s of %.2f s\ntick %u", seen->tick / pass->recording->tick_rate,
                pass->recording->last_tick / pass->recording->tick_rate, seen->tick);
    if (seen->speed != 1)
        text_printf(&words, ", speed %g×", seen->speed);
    int left = bar.x + bar.width + pass_pixels(pass, 18), height = 2 * font_line_height(face);
    font_draw_wrapped(
        face, pass->image,
        (rectangle){left, bar.y + (bar.height - height) / 2, seen->width - left, height},
        text_string(&words), THEME_INK);
    free(words.bytes);
}

void scrub_bar_draw(const render_pass *pass)
{
    canvas_clip(pass->image, pass->panels.scrub_bar);
    canvas_clear(pass->image, THEME_PANEL, THEME_PANEL);
    rectangle bar = pass->panels.timeline;
    int thickness = pass_pixels(pass, 10);
    rectangle band = {bar.x, bar.y + (bar.height - thickness) / 2, bar.width, thickness};
    draw_play_button(pass);
    draw_band(pass, band);
    draw_event_marks(pass, band);
    double x = x_of(pass, pass->view->tick);
    raster_line(pass->image, screen_overlay(x, band.y - thickness * 0.4),
                screen_overlay(x, band.y + thickness * 1.4),
                &(stroke){HUE_WHITE, 4 * pass->view->ui_scale, 1, 1, 0});
    draw_clock(pass);
    canvas_unclip(pass->image);
}
