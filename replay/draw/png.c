#include "replay/draw/png.h"

#include "replay/base/memory.h"
#include "replay/base/output.h"

#include <stb_image_write.h>
#include <stdlib.h>
#include <zlib.h>

/* stb gives the whole file at once, and knows no text chunks. One goes in after the header. */
static void append_signed_png(void *out, void *bytes, int size)
{
    enum { HEADER_SIZE = 33, TYPE_SIZE = 4 };
    static const uint8_t chunk[] = "tEXtComment\0" OUTPUT_SIGNATURE;
    text_append(out, bytes, HEADER_SIZE);
    text_add_big_endian(out, sizeof chunk - 1 - TYPE_SIZE, sizeof(uint32_t));
    text_append(out, chunk, sizeof chunk - 1);
    text_add_big_endian(out, crc32(0, chunk, sizeof chunk - 1), sizeof(uint32_t));
    text_append(out, (char *)bytes + HEADER_SIZE, (size_t)size - HEADER_SIZE);
}

void png_encode(const canvas *image, text *out)
{
    size_t count = (size_t)image->width * (size_t)image->height;
    uint8_t *channels = allocate(count, 3);
    for (size_t at = 0; at < count; at++)
        for (size_t channel = 0; channel < 3; channel++)
            channels[3 * at + channel] = (uint8_t)(image->pixels[at] >> (16 - 8 * channel));
    if (!stbi_write_png_to_func(append_signed_png, out, image->width, image->height, 3, channels,
                                0))
        out_of_memory();
    free(channels);
}
