#include "replay/draw/raster.h"

#include <assert.h>
#include <math.h>

/* Polygons grow by this much, so that rounding opens no crack between neighbours. */
static const float SEAM = 1.0f / 256;
static const float FAR_AHEAD = -1e30f;

screen_point screen_overlay(double x, double y)
{
    return (screen_point){(float)x, (float)y, FAR_AHEAD};
}

static inline float least(float a, float b)
{
    return a < b ? a : b;
}

static inline float most(float a, float b)
{
    return a > b ? a : b;
}

/* The first pixel whose centre is past `edge`, kept within low..high. */
static inline int pixel_past(float edge, int low, int high)
{
    return (int)(least(most(edge, (float)low), (float)high) + 0.5f);
}

/* ---- Polygons -------------------------------------------------------------------------------- */

/* How a value changes across the screen. */
typedef struct {
    float across, down;
} gradient;

typedef struct {
    float x, y, slope;
} edge;

typedef struct {
    screen_point origin;
    gradient u, v, depth;
    edge lefts[RASTER_CORNER_LIMIT], rights[RASTER_CORNER_LIMIT];
    int left_count, right_count;
    int top, bottom;
} polygon;

typedef struct {
    int start, length; /* of the canvas's pixels */
    float u, v, depth; /* at the first */
} span;

/* False if it covers no pixel. */
static inline bool polygon_prepare(polygon *shape, rectangle clip, const screen_point *corners,
                                   int count)
{
    assert(count >= 3 && count <= RASTER_CORNER_LIMIT);
    screen_point origin = corners[0], low = origin, high = origin;
    for (int i = 1; i < count; i++) {
        low = (screen_point){least(low.x, corners[i].x), least(low.y, corners[i].y), 0};
        high = (screen_point){most(high.x, corners[i].x), most(high.y, corners[i].y), 0};
    }
    shape->top = pixel_past(low.y - SEAM, clip.y, clip.y + clip.height);
    shape->bottom = pixel_past(high.y + SEAM, clip.y, clip.y + clip.height);
    if (shape->top == shape->bottom || pixel_past(low.x - SEAM, clip.x, clip.x + clip.width) ==
                                           pixel_past(high.x + SEAM, clip.x, clip.x + clip.width))
        return false;

    screen_point next = corners[1], last = corners[count - 1];
    screen_point u = {next.x - origin.x, next.y - origin.y, next.depth - origin.depth};
    screen_point v = {last.x - origin.x, last.y - origin.y, last.depth - origin.depth};
    float area = u.x * v.y - u.y * v.x;
    if (!(fabsf(area) > 1e-4f))
        return false;
    float inverse = 1 / area;
    shape->origin = origin;
    shape->u = (gradient){v.y * inverse, -v.x * inverse};
    shape->v = (gradient){-u.y * inverse, u.x * inverse};
    shape->depth = (gradient){shape->u.across * u.depth + shape->v.across * v.depth,
                              shape->u.down * u.depth + shape->v.down * v.depth};

    shape->left_count = shape->right_count = 0;
    for (int i = 0; i < count; i++) {
        screen_point to = corners[i];
        float rise = to.y - last.y;
        if (fabsf(rise) > SEAM) {
            edge side = {last.x, last.y, (to.x - last.x) / rise};
            if ((rise > 0) == (area > 0))
                shape->rights[shape->right_count++] = side;
            else
                shape->lefts[shape->left_count++] = side;
        }
        last = to;
    }
    return shape->left_count && shape->right_count;
}

/* Being convex, it lies between the tightest of its edges, however far they are prolonged. */
static inline span polygon_span(const polygon *shape, const canvas *image, int row)
{
    float y = (float)row + 0.5f, left = -INFINITY, right = INFINITY;
    for (const edge *side = shape->lefts; side < shape->lefts + shape->left_count; side++)
        left = most(left, side->x + (y - side->y) * side->slope);
    for (const edge *side = shape->rights; side < shape->rights + shape->right_count; side++)
        right = least(right, side->x + (y - side->y) * side->slope);
    rectangle clip = image->clip;
    int first = pixel_past(left - SEAM, clip.x, clip.x + clip.width);
    int end = pixel_past(right + SEAM, clip.x, clip.x + clip.width);
    float across = (float)first + 0.5f - shape->origin.x, down = y - shape->origin.y;
    return (span){row * image->width + first, end - first,
                  across * shape->u.across + down * shape->u.down,
                  across * shape->v.across + down * shape->v.down,
                  shape->origin.depth + across * shape->depth.across + down * shape->depth.down};
}

/* How many pixels at its start are hidden. Most spans are hidden whole, so it tests them in groups,
 * which compilers turn into vector instructions. */
static inline int hidden_length(const canvas *image, const polygon *shape, span run)
{
    enum { GROUP = 8 };
    const float *depths = image->depths + run.start;
    float step = shape->depth.across;
    int at = 0;
    for (; at + GROUP <= run.length; at += GROUP) {
        int shown = 0;
        for (int i = 0; i < GROUP; i++)
            shown += run.depth + (float)(at + i) * step < depths[at + i];
        if (shown)
            break;
    }
    while (at < run.length && !(run.depth + (float)at * step < depths[at]))
        at++;
    return at;
}

static inline void fill_plain(canvas *image, const polygon *shape, span run, color fill)
{
    color *pixels = image->pixels + run.start;
    float *depths = image->depths + run.start, step = shape->depth.across;
    for (int i = 0; i < run.length; i++) {
        float depth = run.depth + (float)i * step;
        if (depth < depths[i]) {
            depths[i] = depth;
            pixels[i] = fill;
        }
    }
}

static inline void fill_textured(canvas *image, const polygon *shape, span run, const paint *fill)
{
    color *pixels = image->pixels + run.start, base = fill->color;
    float *depths = image->depths + run.start, step = shape->depth.across;
    const uint8_t *texels = fill->texture.texels;
    int bits = fill->texture.side_bits, wrap = (1 << bits) - 1;
    float side = (float)(1 << bits);
    float length = side * (float)(fill->texture.repeats + 1);
    float u = run.u * length, u_step = shape->u.across * length;
    float v = run.v * side, v_step = shape->v.across * side;
    for (int i = hidden_length(image, shape, run); i < run.length; i++) {
        float depth = run.depth + (float)i * step;
        if (!(depth < depths[i]))
            continue;
        int column = (int)(u + (float)i * u_step) & wrap, row = (int)(v + (float)i * v_step) & wrap;
        uint8_t brightness = texels[row << bits | column];
        if (brightness) {
            depths[i] = depth;
            pixels[i] = color_dim(base, brightness);
        }
    }
}

static inline void fill_clear(canvas *image, const polygon *shape, span run, const paint *fill)
{
    uint32_t share = color_share(1 - fill->transparency);
    color *pixels = image->pixels + run.start;
    for (int i = 0; i < run.length; i++)
        if (run.depth + (float)i * shape->depth.across < image->depths[run.start + i])
            pixels[i] = color_mix(pixels[i], fill->color, share);
}

void raster_polygon(canvas *image, const screen_point *corners, int count, const paint *fill)
{
    polygon shape;
    if (!polygon_prepare(&shape, image->clip, corners, count))
        return;
    for (int row = shape.top; row < shape.bottom; row++) {
        span run = polygon_span(&shape, image, row);
        if (fill->transparency > 0)
            fill_clear(image, &shape, run, fill);
        else if (fill->texture.texels)
            fill_textured(image, &shape, run, fill);
        else
            fill_plain(image, &shape, run, fill->color);
    }
}

bool raster_would_show(const canvas *image, const screen_point *corners, int count)
{
    polygon shape;
    if (!polygon_prepare(&shape, image->clip, corners, count))
        return false;
    for (int row = shape.top; row < shape.bottom; row++) {
        span run = polygon_span(&shape, image, row);
        if (hidden_length(image, &shape, run) < run.length)
            return true;
    }
    return false;
}

void raster_visit(const canvas *image, const screen_point *corners, int count,
                  pixel_function *visit, void *user)
{
    polygon shape;
    if (!polygon_prepare(&shape, image->clip, corners, count))
        return;
    for (int row = shape.top; row < shape.bottom; row++) {
        span run = polygon_span(&shape, image, row);
        for (int i = 0; i < run.length; i++)
            visit(user, run.start - row * image->width + i, row,
                  run.depth + (float)i * shape.depth.across);
    }
}

/* ---- Lines ----------------------------------------------------------------------------------- */

void raster_line(canvas *image, screen_point from, screen_point to, const stroke *pen)
{
    rectangle clip = image->clip;
    float reach = (float)pen->width / 2 + 0.5f, dash = (float)pen->dash;
    float run = to.x - from.x, rise = to.y - from.y, length = sqrtf(run * run + rise * rise);
    float inverse_square = length > SEAM ? 1 / (length * length) : 0;
    float shown = (float)pen->opacity * COLOR_WHOLE;
    float hidden = (float)pen->hidden_opacity * COLOR_WHOLE;
    int top = pixel_past(least(from.y, to.y) - reach, clip.y, clip.y + clip.height);
    int bottom = pixel_past(most(from.y, to.y) + reach, clip.y, clip.y + clip.height);

    for (int row = top; row < bottom; row++) {
        float down = (float)row + 0.5f - from.y;
        float left = least(0, run) - reach, right = most(0, run) + reach;
        if (fabsf(rise) > 1) {
            float middle = down * run / rise, half = reach * length / fabsf(rise);
            left = most(left, middle - half);
            right = least(right, middle + half);
        }
        int end = pixel_past(from.x + right, clip.x, clip.x + clip.width);
        for (int x = pixel_past(from.x + left, clip.x, clip.x + clip.width); x < end; x++) {
            float across = (float)x + 0.5f - from.x;
            float along = least(most((across * run + down * rise) * inverse_square, 0), 1);
            float off_x = across - along * run, off_y = down - along * rise;
            float cover = least(reach - sqrtf(off_x * off_x + off_y * off_y), 1);
            if (!(cover > 0) || (dash > 0 && fmodf(along * length, 2 * dash) > dash))
                continue;
            int at = row * image->width + x;
            bool in_front = from.depth + along * (to.depth - from.depth) < image->depths[at];
            image->pixels[at] = color_mix(image->pixels[at], pen->color,
                                          (uint32_t)(cover * (in_front ? shown : hidden)));
        }
    }
}
