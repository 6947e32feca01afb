#include "replay/draw/canvas.h"

#include "replay/base/memory.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

void canvas_resize(canvas *image, int width, int height)
{
    if (width != image->width || height != image->height) {
        size_t count = (size_t)width * (size_t)height;
        image->pixels = reallocate(image->pixels, count, sizeof *image->pixels);
        image->depths = reallocate(image->depths, count, sizeof *image->depths);
        image->width = width;
        image->height = height;
    }
    canvas_unclip(image);
}

void canvas_free(canvas *image)
{
    free(image->pixels);
    free(image->depths);
    *image = (canvas){0};
}

void canvas_unclip(canvas *image)
{
    image->clip = (rectangle){0, 0, image->width, image->height};
}

void canvas_clip(canvas *image, rectangle area)
{
    canvas_unclip(image);
    image->clip = rectangle_overlap(image->clip, area);
}

void canvas_clear(canvas *image, color top, color bottom)
{
    rectangle area = image->clip;
    for (int row = 0; row < area.height; row++) {
        color fill = color_mix(top, bottom, color_share((double)row / area.height));
        int start = (area.y + row) * image->width + area.x;
        for (int at = start; at < start + area.width; at++) {
            image->pixels[at] = fill;
            image->depths[at] = INFINITY;
        }
    }
}

void canvas_fill(canvas *image, rectangle area, color fill, double opacity)
{
    area = rectangle_overlap(area, image->clip);
    uint32_t share = color_share(opacity);
    for (int y = area.y; y < area.y + area.height; y++) {
        color *pixels = &image->pixels[y * image->width + area.x];
        for (int x = 0; x < area.width; x++)
            pixels[x] = share == COLOR_WHOLE ? fill : color_mix(pixels[x], fill, share);
    }
}

void canvas_paste(canvas *image, const canvas *part, int x, int y)
{
    rectangle area = rectangle_overlap((rectangle){x, y, part->width, part->height}, image->clip);
    for (int row = area.y; row < area.y + area.height; row++)
        memcpy(&image->pixels[row * image->width + area.x],
               &part->pixels[(row - y) * part->width + area.x - x],
               (size_t)area.width * sizeof(color));
}

void canvas_halve(const canvas *full, canvas *half)
{
    canvas_resize(half, full->width / 2, full->height / 2);
    for (int y = 0; y < half->height; y++)
        for (int x = 0; x < half->width; x++) {
            int corner = 2 * (y * full->width + x);
            const color *upper = &full->pixels[corner], *lower = upper + full->width;
            half->pixels[y * half->width + x] =
                color_mix(color_mix(upper[0], upper[1], COLOR_WHOLE / 2),
                          color_mix(lower[0], lower[1], COLOR_WHOLE / 2), COLOR_WHOLE / 2);
        }
}

rectangle rectangle_overlap(rectangle a, rectangle b)
{
    int left = a.x > b.x ? a.x : b.x;
    int top = a.y > b.y ? a.y : b.y;
    int right = a.x + a.width < b.x + b.width ? a.x + a.width : b.x + b.width;
    int bottom = a.y + a.height < b.y + b.height ? a.y + a.height : b.y + b.height;
    if (right <= left || bottom <= top)
        return (rectangle){0};
    return (rectangle){left, top, right - left, bottom - top};
}

rectangle rectangle_inset(rectangle area, int margin)
{
    return (rectangle){area.x + margin, area.y + margin, area.width - 2 * margin,
                       area.height - 2 * margin};
}

bool rectangle_holds(rectangle area, int x, int y)
{
    return x >= area.x && x < area.x + area.width && y >= area.y && y < area.y + area.height;
}
