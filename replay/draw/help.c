#include "replay/draw/panels.h"

static const struct {
    const char *keys, *action;
} entries[] = {
    {"Space", "play or pause"},
    {"← →", "step a tick; with Shift, a second"},
    {"↑ ↓", "faster, slower"},
    {"Home, End", "go to the start, the end"},
    {"N, P", "next, previous event"},
    {"R", "return to the failure"},
    {"Tab", "next agent"},
    {"click", "an agent, a block, the legend"},
    {"1 to 9, 0", "show or hide a layer"},
    {"Q, Esc", "quit"},
    {"drag", "orbit; on the bar, scrub"},
    {"right drag", "pan; so does Shift and drag"},
    {"wheel, + −", "zoom"},
    {"F", "follow the agent"},
    {"T", "top-down view"},
    {"W", "the whole world"},
    {"C", "cutaway"},
    {"H", "height slice"},
    {"PgUp, PgDn", "move the slice"},
    {"?", "these keys"},
};

enum { ROWS = COUNT_OF(entries) / 2, COLUMN_WIDTH = 320, KEYS_WIDTH = 95, PADDING = 16 };

void help_draw(const shot *frame)
{
    const font_set *fonts = &frame->scene->fonts;
    int line = font_line_height(fonts->body), padding = shot_pixels(frame, PADDING);
    int width = (int)fmin(shot_pixels(frame, COLUMN_WIDTH), frame->view->width / 2.0 - padding);
    int indent = shot_pixels(frame, KEYS_WIDTH);
    rectangle table = {frame->view->width / 2 - width, (frame->view->height - ROWS * line) / 2,
                       2 * width, ROWS * line};
    canvas_fill(frame->image, frame->image->clip, THEME_OUTLINE, 0.5);
    canvas_fill(frame->image, rectangle_inset(table, -padding), THEME_WELL, 1);
    for (int i = 0; i < (int)COUNT_OF(entries); i++) {
        int x = table.x + i / ROWS * width, y = table.y + i % ROWS * line;
        font_draw(fonts->strong, frame->image, x, y, indent, entries[i].keys, HUE_YELLOW);
        font_draw(fonts->small, frame->image, x + indent, y, width - indent, entries[i].action,
                  THEME_INK);
    }
}
