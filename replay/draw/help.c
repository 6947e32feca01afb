#include "replay/draw/panels.h"

static const struct {
    const char *keys, *action;
} entries[] = {
    {"Space", "play or pause"},
    {"← →", "step a tick; with Shift, a second"},
    {"↑ ↓", "faster, slower"},
    {"Home, End", "go to the start, the end"},
    {"N, P", "next, previous event"},
    {"], [", "next, previous spot of a folder"},
    {"R", "return to the failure"},
    {"Tab", "next agent"},
    {"click", "an agent, a block, the legend"},
    {"1 to 9, 0", "show or hide a layer"},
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
    {"Q, Esc", "quit"},
};

enum { ROWS = (COUNT_OF(entries) + 1) / 2, COLUMN_WIDTH = 320, KEYS_WIDTH = 95, PADDING = 16 };

void help_draw(const render_pass *pass)
{
    const font_set *fonts = &pass->scene->fonts;
    int line = font_line_height(fonts->body), padding = pass_pixels(pass, PADDING);
    int width = (int)fmin(pass_pixels(pass, COLUMN_WIDTH), pass->view->width / 2.0 - padding);
    int indent = pass_pixels(pass, KEYS_WIDTH);
    rectangle table = {pass->view->width / 2 - width, (pass->view->height - ROWS * line) / 2,
                       2 * width, ROWS * line};
    canvas_fill(pass->image, pass->image->clip, THEME_OUTLINE, 0.5);
    canvas_fill(pass->image, rectangle_inset(table, -padding), THEME_INSET, 1);
    for (int i = 0; i < (int)COUNT_OF(entries); i++) {
        int x = table.x + i / ROWS * width, y = table.y + i % ROWS * line;
        font_draw(fonts->strong, pass->image, x, y, indent, entries[i].keys, HUE_YELLOW);
        font_draw(fonts->small, pass->image, x + indent, y, width - indent, entries[i].action,
                  THEME_INK);
    }
    if (pass->view->position) /* in the row that the second column has to spare */
        font_draw(fonts->strong, pass->image, table.x + width, table.y + (ROWS - 1) * line, width,
                  pass->view->position, THEME_INK);
}
