#include "sim/import/compression.h"

#include "replay/base/memory.h"
#include "replay/base/output.h"

#include <stdlib.h>

#define ZLIB_CONST
#include <zlib.h>

enum { FIRST_TRY_SIZE = 1 << 18, GZIP_HEADER = MAX_WBITS + 16, EITHER_HEADER = MAX_WBITS + 32 };

static bool is_gzip(const uint8_t *bytes, size_t size)
{
    return size >= 2 && bytes[0] == 0x1F && bytes[1] == 0x8B;
}

bool is_compressed(byte_span data)
{
    return is_gzip(data.bytes, data.size) ||
           (data.size >= 2 && (data.bytes[0] & 0x0F) == Z_DEFLATED &&
            (data.bytes[0] << 8 | data.bytes[1]) % 31 == 0);
}

/* Measures the whole, starting `out` over whenever it is full. */
static bool inflate_into(byte_span packed, uint8_t *out, size_t capacity, size_t size_limit,
                         size_t *size, problem *why)
{
    z_stream stream = {.next_in = packed.bytes, .avail_in = (uInt)packed.size};
    if (inflateInit2(&stream, EITHER_HEADER) != Z_OK)
        out_of_memory();
    int status = Z_OK;
    *size = 0;
    while (status == Z_OK && *size <= size_limit) {
        if (stream.avail_out == 0) {
            stream.next_out = out;
            stream.avail_out = (uInt)capacity;
        }
        size_t room = stream.avail_out;
        status = inflate(&stream, Z_NO_FLUSH);
        *size += room - stream.avail_out;
        if (status == Z_STREAM_END && is_gzip(stream.next_in, stream.avail_in))
            status = inflateReset(&stream);
    }
    const char *fault = status == Z_BUF_ERROR ? "it is cut short" : stream.msg;
    inflateEnd(&stream);
    if (*size > size_limit)
        return FAIL(why, "it unpacks to more than the limit of %zu MiB", size_limit >> 20);
    return status == Z_STREAM_END ||
           FAIL(why, "damaged compressed data: %s", fault ? fault : zError(status));
}

uint8_t *inflate_bytes(byte_span packed, size_t size_limit, size_t *size, problem *why)
{
    uint8_t *out = reallocate(NULL, FIRST_TRY_SIZE, 1);
    bool ok = inflate_into(packed, out, FIRST_TRY_SIZE, size_limit, size, why);
    if (ok && *size > FIRST_TRY_SIZE) {
        out = reallocate(out, *size, 1);
        ok = inflate_into(packed, out, *size, size_limit, size, why);
    }
    if (ok)
        return out;
    free(out);
    return NULL;
}

void gzip_bytes(text *out, const void *bytes, size_t size)
{
    z_stream stream = {.next_in = bytes, .avail_in = (uInt)size};
    if (deflateInit2(&stream, Z_DEFAULT_COMPRESSION, Z_DEFLATED, GZIP_HEADER, MAX_MEM_LEVEL,
                     Z_DEFAULT_STRATEGY) != Z_OK)
        out_of_memory();
    gz_header header = {.comment = (Bytef[]){OUTPUT_SIGNATURE}};
    deflateSetHeader(&stream, &header);
    int status = Z_OK;
    while (status == Z_OK) {
        uint8_t block[16384];
        stream.next_out = block;
        stream.avail_out = sizeof block;
        status = deflate(&stream, Z_FINISH);
        text_append(out, block, sizeof block - stream.avail_out);
    }
    deflateEnd(&stream);
}
