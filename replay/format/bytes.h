/* Numbers as the format stores them. Inline, since every actor of every frame passes through. */
#ifndef REPLAY_FORMAT_BYTES_H
#define REPLAY_FORMAT_BYTES_H

#include "replay/base/memory.h"
#include "replay/base/text.h"

#include <string.h>

enum {
    VARINT_SIZE_LIMIT = 10,
    STEPS_PER_UNIT = 4096, /* of positions and velocities */
    MAGNITUDE_LIMIT =
        1 << 28 /* every real number read is clamped to this, so that it fits an int */
};

/* Where the next `size` bytes of `out` may go. bytes_commit then says where they ended. */
static inline uint8_t *bytes_reserve(text *out, size_t size)
{
    if (out->size + size >= out->capacity) {
        out->capacity = 2 * (out->size + size);
        out->bytes = reallocate(out->bytes, out->capacity, 1);
    }
    return (uint8_t *)out->bytes + out->size;
}

static inline void bytes_commit(text *out, uint8_t *end)
{
    *end = 0;
    out->size = (size_t)(end - (uint8_t *)out->bytes);
}

/* Each put returns the end of what it wrote. */
static inline uint8_t *put_fixed(uint8_t *at, uint64_t value, unsigned size)
{
    for (unsigned i = 0; i < size; i++)
        *at++ = (uint8_t)(value >> 8 * i);
    return at;
}

static inline uint8_t *put_varint(uint8_t *at, uint64_t value)
{
    for (; value >= 0x80; value >>= 7)
        *at++ = (uint8_t)(value | 0x80);
    *at++ = (uint8_t)value;
    return at;
}

/* Reading past the end gives zeros and sets `failed`. */
typedef struct {
    const uint8_t *at;
    size_t left;
    bool failed;
} cursor;

/* NULL if there are not that many. */
static inline const uint8_t *take_bytes(cursor *in, uint64_t size)
{
    if (size > in->left) {
        in->failed = true;
        in->left = 0;
        return NULL;
    }
    const uint8_t *bytes = in->at;
    in->at += size;
    in->left -= size;
    return bytes;
}

static inline uint64_t take_fixed(cursor *in, unsigned size)
{
    const uint8_t *bytes = take_bytes(in, size);
    uint64_t value = 0;
    for (unsigned i = 0; bytes && i < size; i++)
        value |= (uint64_t)bytes[i] << 8 * i;
    return value;
}

static inline uint64_t take_varint(cursor *in)
{
    uint64_t value = 0;
    for (unsigned shift = 0; shift < 64; shift += 7) {
        uint64_t byte = take_fixed(in, 1);
        value |= (byte & 0x7F) << shift;
        if (byte < 0x80)
            return value;
    }
    in->failed = true;
    return 0;
}

/* Differences wrap, so they are unsigned. Zigzag makes the small negative ones small. */
static inline uint64_t zigzag(uint64_t value)
{
    return value << 1 ^ (0 - (value >> 63));
}

static inline uint64_t unzigzag(uint64_t value)
{
    return value >> 1 ^ (0 - (value & 1));
}

/* NaN becomes the lower limit. */
static inline double clamp_magnitude(double value)
{
    double above = value > -MAGNITUDE_LIMIT ? value : -MAGNITUDE_LIMIT;
    return above < MAGNITUDE_LIMIT ? above : MAGNITUDE_LIMIT;
}

/* Rounds to the nearest step, with no branch: between 2^52 and 2^53 doubles are whole numbers, and
 * their bits count up by one. A value that is absurdly large gives one that dequantise clamps. */
static inline uint64_t quantise(double value, double steps_per_unit)
{
    const double shifted = value * steps_per_unit + 0x1.8p52;
    uint64_t bits;
    memcpy(&bits, &shifted, sizeof bits);
    return bits - UINT64_C(0x4338000000000000);
}

static inline double dequantise(uint64_t steps, double steps_per_unit)
{
    return clamp_magnitude((double)(int64_t)steps / steps_per_unit);
}

#endif
