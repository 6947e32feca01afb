#include "replay/draw/font.h"

#include "replay/base/embed.h"
#include "replay/base/memory.h"
#include "replay/base/text.h"

#include <math.h>
#include <stb_truetype.h>
#include <stdlib.h>
#include <string.h>

#define FONT_FOLDER "/usr/share/fonts/truetype/dejavu"

EMBED(unsigned char, regular_typeface, FONT_FOLDER "/DejaVuSans.ttf");
EMBED(unsigned char, bold_typeface, FONT_FOLDER "/DejaVuSans-Bold.ttf");

enum {
    PHASES = 4,
    /* places within a pixel at which a glyph can start */ GLYPH_SLOTS = 128 * PHASES,
    REPLACEMENT = 0xfffd,
    ELLIPSIS = 0x2026
};

typedef struct {
    uint32_t key; /* its code point and phase */
    uint8_t *cover;
    rectangle area; /* from the pen, on the baseline */
    float advance;
} glyph;

struct font {
    stbtt_fontinfo typeface;
    float scale;
    int baseline, line_height;
    glyph glyphs[GLYPH_SLOTS];
};

font *font_create(double pixels_per_em, bool bold)
{
    font *face = allocate(1, sizeof *face);
    stbtt_InitFont(&face->typeface, bold ? bold_typeface : regular_typeface, 0);
    face->scale = stbtt_ScaleForMappingEmToPixels(&face->typeface, (float)pixels_per_em);
    face->line_height = (int)lround(pixels_per_em * 1.4);
    face->baseline = (int)lround(pixels_per_em * 1.05);
    return face;
}

void font_destroy(font *face)
{
    if (!face)
        return;
    for (size_t i = 0; i < GLYPH_SLOTS; i++)
        stbtt_FreeBitmap(face->glyphs[i].cover, NULL);
    free(face);
}

int font_line_height(const font *face)
{
    return face->line_height;
}

static const glyph *glyph_of(font *face, uint32_t code_point, uint32_t phase)
{
    uint32_t key = code_point * PHASES + phase;
    glyph *slot = &face->glyphs[key % GLYPH_SLOTS];
    if (slot->key != key) {
        stbtt_FreeBitmap(slot->cover, NULL);
        rectangle *area = &slot->area;
        int advance;
        stbtt_GetCodepointHMetrics(&face->typeface, (int)code_point, &advance, NULL);
        slot->key = key;
        slot->advance = (float)advance * face->scale;
        slot->cover = stbtt_GetCodepointBitmapSubpixel(
            &face->typeface, face->scale, face->scale, (float)phase / PHASES, 0, (int)code_point,
            &area->width, &area->height, &area->x, &area->y);
    }
    return slot;
}

static float advance_of(font *face, uint32_t code_point)
{
    return glyph_of(face, code_point, 0)->advance;
}

static uint32_t next_character(const char **string)
{
    uint32_t code_point = 0;
    size_t size = utf8_decode(*string, &code_point);
    *string += size ? size : 1;
    return size && code_point >= ' ' ? code_point : REPLACEMENT;
}

int font_width(font *face, const char *string)
{
    float width = 0;
    while (*string)
        width += advance_of(face, next_character(&string));
    return (int)ceilf(width);
}

/* The end of as much of the first line as fits. */
static const char *fitting_end(font *face, const char *string, float width)
{
    while (*string && *string != '\n') {
        const char *next = string;
        width -= advance_of(face, next_character(&next));
        if (width < 0)
            break;
        string = next;
    }
    return string;
}

static float draw_character(font *face, canvas *image, float x, int y, uint32_t code_point,
                            color ink)
{
    const glyph *shape = glyph_of(face, code_point, (uint32_t)((x - floorf(x)) * PHASES) % PHASES);
    rectangle area = shape->area;
    area.x += (int)floorf(x);
    area.y += y + face->baseline;
    rectangle seen = rectangle_overlap(area, image->clip);
    for (int row = seen.y; shape->cover && row < seen.y + seen.height; row++)
        for (int column = seen.x; column < seen.x + seen.width; column++) {
            color *pixel = &image->pixels[row * image->width + column];
            uint32_t cover = shape->cover[(row - area.y) * area.width + column - area.x];
            *pixel = color_mix(*pixel, ink, cover + cover / 128);
        }
    return x + shape->advance;
}

static float draw_run(font *face, canvas *image, int x, int y, const char *string, const char *end,
                      color ink)
{
    float pen = (float)x;
    while (string < end)
        pen = draw_character(face, image, pen, y, next_character(&string), ink);
    return pen;
}

int font_draw(font *face, canvas *image, int x, int y, int width, const char *string, color ink)
{
    const char *end = fitting_end(face, string, (float)width + 0.5f);
    if (*end)
        end = fitting_end(face, string, (float)width - advance_of(face, ELLIPSIS));
    float pen = draw_run(face, image, x, y, string, end, ink);
    if (*end && width > 0)
        pen = draw_character(face, image, pen, y, ELLIPSIS, ink);
    return (int)ceilf(pen);
}

static const char *line_end(font *face, const char *string, int width)
{
    const char *end = fitting_end(face, string, (float)width);
    if (!*end || *end == '\n')
        return end;
    for (const char *space = end; space > string; space--)
        if (*space == ' ')
            return space;
    return end;
}

int font_draw_wrapped(font *face, canvas *image, rectangle area, const char *string, color ink)
{
    int used = 0;
    for (; *string && used + face->line_height <= area.height; used += face->line_height) {
        const char *end = line_end(face, string, area.width);
        bool is_last = used + 2 * face->line_height > area.height;
        if (image && is_last)
            font_draw(face, image, area.x, area.y + used, area.width, string, ink);
        else if (image)
            draw_run(face, image, area.x, area.y + used, string, end, ink);
        string = *end == ' ' || *end == '\n' ? end + 1 : end;
    }
    return used;
}

void font_set_free(font_set *fonts)
{
    font_destroy(fonts->small);
    font_destroy(fonts->body);
    font_destroy(fonts->strong);
    font_destroy(fonts->title);
}

void font_set_scale(font_set *fonts, double ui_scale)
{
    if (fonts->ui_scale == ui_scale)
        return;
    font_set_free(fonts);
    *fonts =
        (font_set){ui_scale, font_create(12 * ui_scale, false), font_create(14 * ui_scale, false),
                   font_create(12 * ui_scale, true), font_create(15 * ui_scale, true)};
}
