#include "replay/draw/png.h"

#include "replay/base/memory.h"
#include "replay/base/output.h"

#include <stdlib.h>
#include <zlib.h>

enum { CHANNELS = 3, WORD_SIZE = 4, EFFORT = 4 /* of zlib's, from 1 to 9 */ };

static void add_chunk(text *out, const char type[WORD_SIZE], const void *bytes, size_t size)
{
    text_add_big_endian(out, size, WORD_SIZE);
    size_t start = out->size;
    text_append(out, type, WORD_SIZE);
    text_append(out, bytes, size);
    uLong sum = crc32_z(0, (const uint8_t *)out->bytes + start, out->size - start);
    text_add_big_endian(out, sum, WORD_SIZE);
}

static void add_header(text *out, const canvas *image)
{
    static const uint8_t eight_bit_colour[] = {8, 2, 0, 0, 0};
    text header = {0};
    text_add_big_endian(&header, (uint64_t)image->width, WORD_SIZE);
    text_add_big_endian(&header, (uint64_t)image->height, WORD_SIZE);
    text_append(&header, eight_bit_colour, sizeof eight_bit_colour);
    add_chunk(out, "IHDR", header.bytes, header.size);
    free(header.bytes);
}

/* Each row starts with a zero, for no filter: flat colours pack as well without one. */
static void add_pixels(text *out, const canvas *image)
{
    size_t width = (size_t)image->width, height = (size_t)image->height;
    size_t size = height * (1 + CHANNELS * width);
    uint8_t *rows = allocate(size, 1), *at = rows;
    for (size_t y = 0; y < height; y++) {
        at++;
        for (size_t x = 0; x < width; x++)
            for (int channel = CHANNELS - 1; channel >= 0; channel--)
                *at++ = (uint8_t)(image->pixels[y * width + x] >> 8 * channel);
    }
    uLongf packed_size = compressBound(size);
    uint8_t *packed = allocate(packed_size, 1);
    if (compress2(packed, &packed_size, rows, size, EFFORT) != Z_OK)
        out_of_memory();
    add_chunk(out, "IDAT", packed, packed_size);
    free(rows);
    free(packed);
}

void png_encode(const canvas *image, text *out)
{
    static const char comment[] = "Comment\0" OUTPUT_SIGNATURE;
    text_add(out, "\x89PNG\r\n\x1a\n");
    add_header(out, image);
    add_chunk(out, "tEXt", comment, sizeof comment - 1);
    add_pixels(out, image);
    add_chunk(out, "IEND", NULL, 0);
}
