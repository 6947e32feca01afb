/* Mixing values into 64 bits, for tables and for the memo's keys. */
#ifndef NAV_BASE_HASH_H
#define NAV_BASE_HASH_H

#include "nav/nav.h"

#include <string.h>

#define GOLDEN_RATIO_64 UINT64_C(0x9E3779B97F4A7C15)

/* The finaliser of Steele, Lea and Flood's SplitMix64. */
static inline uint64_t hash_scramble(uint64_t value)
{
    value = (value ^ value >> 30) * UINT64_C(0xBF58476D1CE4E5B9);
    value = (value ^ value >> 27) * UINT64_C(0x94D049BB133111EB);
    return value ^ value >> 31;
}

static inline uint64_t hash_add(uint64_t hash, uint64_t value)
{
    return hash_scramble(hash + GOLDEN_RATIO_64 + value * UINT64_C(0xD1342543DE82EF95));
}

/* Quicker, for long runs of values. Finish with hash_add, which spreads the last of them. */
static inline uint64_t hash_stir(uint64_t hash, uint64_t value)
{
    hash = (hash + value) * GOLDEN_RATIO_64;
    return hash ^ hash >> 29;
}

static inline uint64_t hash_add_double(uint64_t hash, double value)
{
    uint64_t bits;
    memcpy(&bits, &value, sizeof bits);
    return hash_add(hash, hash_scramble(bits));
}

static inline uint64_t hash_add_point(uint64_t hash, nav_vec3 point)
{
    return hash_add_double(hash_add_double(hash_add_double(hash, point.x), point.y), point.z);
}

static inline uint64_t hash_add_text(uint64_t hash, const char *text)
{
    for (; *text; text++)
        hash = (hash ^ (unsigned char)*text) * GOLDEN_RATIO_64;
    return hash_add(hash, 0);
}

#endif
