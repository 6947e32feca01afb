/* Pixels with a depth each, and the flat shapes of panels. Everything is clipped to `clip`. */
#ifndef REPLAY_DRAW_CANVAS_H
#define REPLAY_DRAW_CANVAS_H

#include <stdbool.h>
#include <stdint.h>

typedef uint32_t color; /* 0xRRGGBB */

typedef struct {
    int x, y, width, height;
} rectangle;

/* Empty when zeroed. */
typedef struct {
    int width, height;
    color *pixels; /* row by row, from the top */
    float *depths; /* less is nearer */
    rectangle clip;
} canvas;

/* Leaves the contents undefined, and `clip` the whole. */
void canvas_resize(canvas *image, int width, int height);
void canvas_free(canvas *image);

/* Sets `clip` to the part of `area` that is on the canvas. */
void canvas_clip(canvas *image, rectangle area);
void canvas_unclip(canvas *image);

/* Fills `clip` with a gradient that is infinitely far away. */
void canvas_clear(canvas *image, color top, color bottom);
void canvas_fill(canvas *image, rectangle area, color fill, double opacity);

/* Copies the pixels of `part`, with its corner at x,y. */
void canvas_paste(canvas *image, const canvas *part, int x, int y);

/* Makes `half` half as wide and high as `full`, averaging each four pixels. */
void canvas_halve(const canvas *full, canvas *half);

rectangle rectangle_overlap(rectangle a, rectangle b); /* of no size if there is none */
rectangle rectangle_inset(rectangle area, int margin);
bool rectangle_holds(rectangle area, int x, int y);

enum { COLOR_WHOLE = 256 };

/* `share` of `over`, out of COLOR_WHOLE. Red and blue share one multiplication. */
static inline color color_mix(color under, color over, uint32_t share)
{
    uint32_t rest = COLOR_WHOLE - share;
    uint32_t red_blue = (under & 0xff00ff) * rest + (over & 0xff00ff) * share;
    uint32_t green = (under & 0x00ff00) * rest + (over & 0x00ff00) * share;
    return ((red_blue & 0xff00ff00) | (green & 0x00ff0000)) >> 8;
}

static inline color color_dim(color bright, uint32_t share)
{
    return color_mix(0, bright, share);
}

static inline uint32_t color_share(double fraction)
{
    return (uint32_t)(fraction * COLOR_WHOLE);
}

#endif
