/* Boxes that change often, and can be found by where they are.
 *
 * The ground is cut into strips along each level axis, and a strip has a bit for each box that lies
 * on it. So a query reads a few words for every 64 boxes and follows no list, which up to tens of
 * thousands of boxes is quicker than a box_index. The strips repeat, so any world fits. */
#ifndef NAV_CROWD_STRIPS_H
#define NAV_CROWD_STRIPS_H

#include "nav/base/geometry.h"
#include "nav/base/memory.h"
#include "nav/base/table.h"

typedef struct {
    uint16_t first, count;
} strip_range;

typedef struct {
    nav_box box;
    strip_range along[2]; /* x and z. Empty if the box is absent */
} stripped_box;

/* Empty when zeroed. Its arrays come from a pool, and go with that. */
typedef struct {
    stripped_box *boxes; /* by id */
    uint64_t *bits;      /* by axis, then strip, then id */
    uint32_t words;      /* in a strip */
} strip_index;

/* False when memory runs out. */
bool strips_reserve(strip_index *index, const nav_allocator *pool, uint32_t id_count);

/* Adds a box or moves it. There must be room for the id. */
void strips_put(strip_index *index, uint32_t id, nav_box box);
void strips_remove(strip_index *index, uint32_t id);

enum { WORDS_AT_ONCE = 8 };

typedef struct {
    uint64_t words[WORDS_AT_ONCE];
} id_set;

/* A query, and how far it has got. */
typedef struct {
    const strip_index *index;
    nav_box region;
    uint32_t words_read;
    uint32_t filled; /* a bit for each word of `near` that is not 0 */
    id_set near;     /* the ids in the latest words that are yet to be tested */
} strip_query;

/* The id of the next box that meets the region, from the least; or NO_INDEX. */
uint32_t strips_next(strip_query *query);

#endif
