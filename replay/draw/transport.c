/* The play button, the scrub bar and the clock. */
#include "replay/draw/actors.h"
#include "replay/draw/panels.h"

#include <stdlib.h>

static double x_of(const shot *frame, uint32_t tick)
{
    rectangle bar = frame->panels.timeline;
    return bar.x + bar.width * (double)tick / fmax(frame->recording->last_tick, 1);
}

static void fill_triangle(const shot *frame, screen_point tip, double across, double down,
                          color hue)
{
    screen_point corners[] = {
        tip, screen_overlay(tip.x + across - down * 0.6, tip.y + down + across * 0.6),
        screen_overlay(tip.x + across + down * 0.6, tip.y + down - across * 0.6)};
    raster_polygon(frame->image, corners, 3, &(paint){hue, .transparency = 1.0 / COLOR_WHOLE});
}

static void draw_play_button(const shot *frame)
{
    rectangle button = frame->panels.play_button;
    int unit = shot_pixels(frame, 2), x = button.x + button.width / 2,
        y = button.y + button.height / 2;
    if (frame->view->playing)
        for (int bar = -3; bar < 3; bar += 4)
            canvas_fill(frame->image, (rectangle){x + bar * unit, y - 4 * unit, 2 * unit, 8 * unit},
                        THEME_INK, 1);
    else
        fill_triangle(frame, screen_overlay(x + 4 * unit, y), -7 * unit, 0, THEME_INK);
}

/* The selected agent's status through time. */
static void draw_band(const shot *frame, rectangle band)
{
    const history *past = &frame->scene->past;
    canvas_fill(frame->image, band, THEME_WELL, 1);
    for (int x = 0; past->samples.count && x < band.width; x++) {
        size_t index = (size_t)lround((double)x / band.width * (double)(past->samples.count - 1));
        bool is_past = band.x + x <= x_of(frame, frame->view->tick);
        canvas_fill(frame->image, (rectangle){band.x + x, band.y, 1, band.height},
                    status_color(past->samples.items[index].status), is_past ? 1 : 0.45);
    }
}

static bool is_trouble(const replay_event *event)
{
    if (event->type != REPLAY_EVENT_AGENT)
        return event->type == REPLAY_EVENT_FAILURE;
    return event->detail.kind == NAV_EVENT_STALLED ||
           (event->detail.kind == NAV_EVENT_FINISHED &&
            status_color(event->detail.status) == HUE_VERMILION);
}

bool view_marks_event(const view *seen, const replay_event *event)
{
    return is_trouble(event) || event->actor == seen->agent || event->actor == REPLAY_NO_ACTOR;
}

/* Trouble is a wedge above the band, for any agent; the selected one's other events are ticks. */
static void draw_event_marks(const shot *frame, rectangle band)
{
    double unit = frame->view->ui_scale;
    for (size_t i = 0; i < frame->recording->events.count; i++) {
        const replay_event *event = &frame->recording->events.items[i];
        double x = x_of(frame, event->tick);
        if (is_trouble(event))
            fill_triangle(frame, screen_overlay(x, band.y - unit), 0, -9 * unit, HUE_VERMILION);
        else if (view_marks_event(frame->view, event))
            canvas_fill(frame->image,
                        (rectangle){(int)(x - unit), band.y + band.height + shot_pixels(frame, 2),
                                    shot_pixels(frame, 2), shot_pixels(frame, 6)},
                        THEME_FAINT_INK, 1);
    }
}

static void draw_clock(const shot *frame)
{
    const view *seen = frame->view;
    rectangle bar = frame->panels.timeline;
    font *face = frame->scene->fonts.small;
    text words = {0};
    text_printf(&words, "%.2f s of %.2f s\ntick %u", seen->tick / frame->recording->tick_rate,
                frame->recording->last_tick / frame->recording->tick_rate, seen->tick);
    if (seen->speed != 1)
        text_printf(&words, ", speed %g×", seen->speed);
    int left = bar.x + bar.width + shot_pixels(frame, 18), height = 2 * font_line_height(face);
    font_draw_wrapped(
        face, frame->image,
        (rectangle){left, bar.y + (bar.height - height) / 2, seen->width - left, height},
        text_string(&words), THEME_INK);
    free(words.bytes);
}

void transport_draw(const shot *frame)
{
    canvas_clip(frame->image, frame->panels.transport);
    canvas_clear(frame->image, THEME_PANEL, THEME_PANEL);
    rectangle bar = frame->panels.timeline;
    int thickness = shot_pixels(frame, 10);
    rectangle band = {bar.x, bar.y + (bar.height - thickness) / 2, bar.width, thickness};
    draw_play_button(frame);
    draw_band(frame, band);
    draw_event_marks(frame, band);
    double x = x_of(frame, frame->view->tick);
    raster_line(frame->image, screen_overlay(x, band.y - thickness * 0.4),
                screen_overlay(x, band.y + thickness * 1.4),
                &(stroke){HUE_WHITE, 4 * frame->view->ui_scale, 1, 1, 0});
    draw_clock(frame);
    canvas_unclip(frame->image);
}
