/* Boxes that come, move and go, and can be found by where they are.
 *
 * Each box is kept once, under the square that holds its north-west corner, in the finest of a
 * series of grids whose squares are as wide as it is. The squares are hashed, so empty ground is
 * free and a move allocates nothing. */
#ifndef NAV_WORLD_BOX_INDEX_H
#define NAV_WORLD_BOX_INDEX_H

#include "nav/base/geometry.h"
#include "nav/base/memory.h"

enum { BOX_INDEX_LEVELS = 25 }; /* the coarsest holds a box as wide as any world */

typedef struct {
    int32_t level, x, z;
} index_square;

typedef struct {
    nav_box box;
    uint32_t id, tag;
    uint32_t slot; /* among those of all the shelves */
} indexed_box;

enum { SHELF_SIZE = 8 };

/* Some boxes of one square. Each has a byte in these words, so that all are tested at once. */
typedef struct {
    uint64_t used;                     /* the top bit of the byte */
    uint64_t west, east, north, south; /* its sides, roughly, from the square's corner */
    index_square square;
    uint32_t next; /* in its bucket, or among the spare ones */
    uint32_t boxes[SHELF_SIZE];
} box_shelf;

/* Empty when zeroed. Its arrays come from a pool, and go with that. Links between them are an index
 * plus one, so that 0 is none. */
typedef struct {
    ARRAY(indexed_box) boxes; /* in no order */
    ARRAY(box_shelf) shelves;
    ARRAY(uint32_t) by_id, buckets;
    uint32_t spare_shelf;
    struct {
        uint32_t count;
        int32_t widest; /* that it has held since it was empty */
    } grids[BOX_INDEX_LEVELS];
    uint32_t levels; /* a bit for each that holds a box */
} box_index;

/* False when memory runs out. Ids should be small, as they index an array. */
bool box_index_reserve(box_index *index, const nav_allocator *allocator, uint32_t id_count);

/* Adds a box or moves it. There must be room for the id. */
void box_index_put(box_index *index, uint32_t id, nav_box box, uint32_t tag);
void box_index_remove(box_index *index, uint32_t id);

/* NULL if it is absent. */
static inline const indexed_box *box_index_find(const box_index *index, uint32_t id)
{
    uint32_t link = id < index->by_id.count ? index->by_id.items[id] : 0;
    return link ? &index->boxes.items[link - 1] : NULL;
}

enum { BOX_BATCH = 64 };

/* A query keeps the first few of its finds in order, and looks again if there were more. */
typedef struct {
    const box_index *index;
    nav_box box, region;
    nav_vec3 travel;
    bool goes_far;            /* so that most of `region` may lie beside the sweep */
    const indexed_box *after; /* the last of the batch before, or NULL */
    uint32_t count, taken;
    const indexed_box *batch[BOX_BATCH];
} box_query;

/* Finds all that `box` might meet along `travel`; with no travel, just those that it meets. They
 * come by tag and then by place, whatever their history. Each is NULL when there are no more. */
const indexed_box *box_query_first(box_query *query, const box_index *index, nav_box box,
                                   nav_vec3 travel);
const indexed_box *box_query_next(box_query *query);

/* The same, as calls to `visit`. False as soon as that is. */
typedef bool box_visitor(void *context, const indexed_box *found);
bool box_index_visit(const box_index *index, nav_box box, nav_vec3 travel, box_visitor *visit,
                     void *context);

#endif
