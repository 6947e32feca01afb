/* The outside of the file: a signature, then compressed chunks that each carry a checksum. */
#ifndef REPLAY_FORMAT_CONTAINER_H
#define REPLAY_FORMAT_CONTAINER_H

#include "replay/base/output.h"
#include "replay/format/bytes.h"

#include <zstd.h>

enum { MAGIC_SIZE = 8, VERSION_SIZE = 4, OFFSET_SIZE = 8 };

typedef enum { CHUNK_RECORDS = 1, CHUNK_FRAMES = 2, CHUNK_INDEX = 3 } chunk_kind;

typedef struct {
    uint32_t kind;
    uint32_t first_tick, frame_count; /* of CHUNK_FRAMES */
    uint32_t size;                    /* unpacked */
    uint32_t packed_size;
    const uint8_t *packed;
} chunk;

/* Appends `contents` to `out`, under the kind and ticks of `header`. */
void chunk_write(text *out, ZSTD_CCtx *compressor, chunk header, const text *contents);

/* False if it is cut, which sets `in->failed`, or if its checksum is wrong. */
bool chunk_read(cursor *in, chunk *found);

/* Replaces `contents`, and gives a cursor on them, which has failed if they would not unpack. */
cursor chunk_unpack(const chunk *found, text *contents);

/* Appends the entry of a chunk of frames that starts `offset` bytes into the file. */
void index_add(text *index, uint32_t first_tick, uint64_t offset);

#endif
