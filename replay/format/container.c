#include "replay/format/container.h"

#include <xxhash.h>

enum { WORD_SIZE = 4, HEADER_SIZE = 5 * WORD_SIZE, CHECKSUM_SIZE = 8, COMPRESSION_LEVEL = 1 };

void chunk_write(text *out, ZSTD_CCtx *compressor, chunk header, const text *contents)
{
    const size_t room = ZSTD_compressBound(contents->size);
    uint8_t *start = bytes_reserve(out, HEADER_SIZE + room + CHECKSUM_SIZE);
    size_t packed_size = ZSTD_compressCCtx(compressor, start + HEADER_SIZE, room, contents->bytes,
                                           contents->size, COMPRESSION_LEVEL);
    if (ZSTD_isError(packed_size))
        out_of_memory(); /* with that much room, nothing else can go wrong */
    uint8_t *at = put_fixed(start, header.kind, WORD_SIZE);
    at = put_fixed(at, header.first_tick, WORD_SIZE);
    at = put_fixed(at, header.frame_count, WORD_SIZE);
    at = put_fixed(at, contents->size, WORD_SIZE);
    at = put_fixed(at, packed_size, WORD_SIZE) + packed_size;
    bytes_commit(out, put_fixed(at, XXH3_64bits(start, HEADER_SIZE + packed_size), CHECKSUM_SIZE));
}

bool chunk_read(cursor *in, chunk *found)
{
    const uint8_t *start = in->at;
    found->kind = (uint32_t)take_fixed(in, WORD_SIZE);
    found->first_tick = (uint32_t)take_fixed(in, WORD_SIZE);
    found->frame_count = (uint32_t)take_fixed(in, WORD_SIZE);
    found->size = (uint32_t)take_fixed(in, WORD_SIZE);
    found->packed_size = (uint32_t)take_fixed(in, WORD_SIZE);
    found->packed = take_bytes(in, found->packed_size);
    uint64_t checksum = take_fixed(in, CHECKSUM_SIZE);
    return !in->failed && checksum == XXH3_64bits(start, HEADER_SIZE + (size_t)found->packed_size);
}

cursor chunk_unpack(const chunk *found, text *contents)
{
    contents->size = 0;
    uint8_t *start = bytes_reserve(contents, (size_t)found->size + 1);
    bool whole =
        ZSTD_decompress(start, found->size, found->packed, found->packed_size) == found->size;
    bytes_commit(contents, start + (whole ? found->size : 0));
    return (cursor){start, contents->size, !whole};
}

void index_add(text *index, uint32_t first_tick, uint64_t offset)
{
    uint8_t *at = put_fixed(bytes_reserve(index, WORD_SIZE + OFFSET_SIZE), first_tick, WORD_SIZE);
    bytes_commit(index, put_fixed(at, offset, OFFSET_SIZE));
}
