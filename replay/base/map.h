/* Hash maps, from stb_ds. A map is a pointer to entries that have a `key` and a `value`, and is
 * empty when NULL. Its sh* macros take strings, which they borrow, and its hm* macros other keys.
 * Even a look-up may allocate, so release every map, with shfree or hmfree. */
#ifndef REPLAY_BASE_MAP_H
#define REPLAY_BASE_MAP_H

#include "nav/nav.h"

#define typeof __typeof__ /* stb_ds uses the GNU spelling, which -std=c11 lacks */
#include <stb_ds.h>
#include <xxhash.h>

typedef struct {
    const char *key;
    size_t value;
} index_by_name;

typedef struct {
    XXH128_hash_t key; /* from point_key */
    size_t value;
} index_by_point;

/* A digest, because stb_ds's own hash drops the high half of many doubles, and whole rows of
 * points such as 0.3, 1.3, 2.3 would collide. */
static inline XXH128_hash_t point_key(nav_vec3 point)
{
    return XXH3_128bits(&point, sizeof point);
}

#endif
