/* Text in the embedded typeface. Strings are UTF-8; other bytes and controls show as U+FFFD. */
#ifndef REPLAY_DRAW_FONT_H
#define REPLAY_DRAW_FONT_H

#include "replay/draw/canvas.h"

#include <stddef.h>

/* One weight at one size, with the glyphs that it has drawn so far. */
typedef struct font font;

font *font_create(double pixels_per_em, bool bold);
void font_destroy(font *face); /* accepts NULL */

int font_line_height(const font *face);
int font_width(font *face, const char *string);

/* `y` is the top of the line. What would pass `width` gives way to an ellipsis. Returns the x at
 * which it ended. */
int font_draw(font *face, canvas *image, int x, int y, int width, const char *string, color ink);

/* Breaks lines at spaces and at '\n' to fit `area`, and returns the height used. With no `image`
 * it only measures. */
int font_draw_wrapped(font *face, canvas *image, rectangle area, const char *string, color ink);

/* The faces of the interface. Empty when zeroed. */
typedef struct {
    double ui_scale;
    font *small, *body, *strong, *title;
} font_set;

void font_set_scale(font_set *fonts, double ui_scale);
void font_set_free(font_set *fonts);

#endif
