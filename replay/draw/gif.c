#include "replay/draw/gif.h"

#include "replay/base/memory.h"

#include <cgif.h>
#include <math.h>
#include <stdlib.h>

/* One index is left for cgif to mark the pixels that have not changed. */
enum { PALETTE_SIZE = 255, BIN_COUNT = 1 << 18 };

struct gif_writer {
    text *out;
    CGIF *encoder;
    uint8_t *indices;
    uint8_t palette[PALETTE_SIZE][3];
    int palette_count;

    /* By bin: the top six bits of each channel. */
    uint32_t counts[BIN_COUNT];
    color examples[BIN_COUNT];
    uint8_t nearest[BIN_COUNT]; /* an index plus 1, or 0 until it is needed */
};

static uint32_t bin_of(color pixel)
{
    return (pixel >> 6 & 0x3f000) | (pixel >> 4 & 0xfc0) | (pixel >> 2 & 0x3f);
}

gif_writer *gif_create(text *out)
{
    gif_writer *writer = allocate(1, sizeof *writer);
    writer->out = out;
    return writer;
}

void gif_sample(gif_writer *writer, const canvas *image)
{
    for (int at = 0; at < image->width * image->height; at++) {
        uint32_t bin = bin_of(image->pixels[at]);
        writer->counts[bin]++;
        writer->examples[bin] = image->pixels[at];
    }
}

static int squared_difference(color pixel, const uint8_t entry[3])
{
    int red = (int)(pixel >> 16) - entry[0], green = (int)(pixel >> 8 & 0xff) - entry[1];
    int blue = (int)(pixel & 0xff) - entry[2];
    return 2 * red * red + 3 * green * green + blue * blue;
}

typedef struct {
    color pixel;
    double weight, error;
} candidate;

/* Repeatedly adds the colour that is farthest from any in the palette. Weighing by the root of its
 * area keeps the small, bright marks that matter most. */
static void choose_palette(gif_writer *writer)
{
    LIST(candidate) seen = {0};
    for (uint32_t bin = 0; bin < BIN_COUNT; bin++)
        if (writer->counts[bin])
            *LIST_ADD(&seen) = (candidate){writer->examples[bin], sqrt(writer->counts[bin]), 1e9};
    const candidate *worst = seen.items;
    while (worst && worst->error > 0 && writer->palette_count < PALETTE_SIZE) {
        uint8_t *entry = writer->palette[writer->palette_count++];
        for (int channel = 0; channel < 3; channel++)
            entry[channel] = (uint8_t)(worst->pixel >> (16 - 8 * channel));
        worst = seen.items;
        for (candidate *each = seen.items; each < seen.items + seen.count; each++) {
            each->error = fmin(each->error, each->weight * squared_difference(each->pixel, entry));
            worst = each->error > worst->error ? each : worst;
        }
    }
    free(seen.items);
}

static uint8_t index_of(gif_writer *writer, color pixel)
{
    uint8_t *known = &writer->nearest[bin_of(pixel)];
    if (!*known) {
        int best = 0;
        for (int i = 1; i < writer->palette_count; i++)
            if (squared_difference(pixel, writer->palette[i]) <
                squared_difference(pixel, writer->palette[best]))
                best = i;
        *known = (uint8_t)(best + 1);
    }
    return (uint8_t)(*known - 1);
}

static int append_bytes(void *out, const uint8_t *bytes, const size_t size)
{
    text_append(out, bytes, size);
    return 0;
}

static void start(gif_writer *writer, const canvas *image)
{
    gif_sample(writer, image);
    choose_palette(writer);
    writer->indices = allocate((size_t)image->width, (size_t)image->height);
    writer->encoder = must(cgif_newgif(&(CGIF_Config){
        .pGlobalPalette = writer->palette[0],
        .numGlobalPaletteEntries = (uint16_t)writer->palette_count,
        .attrFlags = CGIF_ATTR_IS_ANIMATED,
        .width = (uint16_t)image->width,
        .height = (uint16_t)image->height,
        .pWriteFn = append_bytes,
        .pContext = writer->out,
    }));
}

void gif_add(gif_writer *writer, const canvas *image, uint16_t hundredths)
{
    if (!writer->encoder)
        start(writer, image);
    for (int at = 0; at < image->width * image->height; at++)
        writer->indices[at] = index_of(writer, image->pixels[at]);
    /* cgif_close reports whatever goes wrong here. */
    cgif_addframe(writer->encoder,
                  &(CGIF_FrameConfig){
                      .pImageData = writer->indices,
                      .genFlags = CGIF_FRAME_GEN_USE_TRANSPARENCY | CGIF_FRAME_GEN_USE_DIFF_WINDOW,
                      .delay = hundredths,
                  });
}

bool gif_finish(gif_writer *writer, problem *why)
{
    int result = writer->encoder ? cgif_close(writer->encoder) : CGIF_ERROR;
    free(writer->indices);
    free(writer);
    return result == CGIF_OK || FAIL(why, "the GIF could not be encoded (cgif error %d)", result);
}
