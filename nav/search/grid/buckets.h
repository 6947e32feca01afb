/* The open list of A* on a plain grid. There a step raises the priority by one of only a few
 * amounts, and cells are taken in order of priority. So those that rose by the same amount arrive
 * already sorted, and a first-in, first-out bucket for each amount serves in place of a heap. */
#ifndef NAV_SEARCH_GRID_BUCKETS_H
#define NAV_SEARCH_GRID_BUCKETS_H

#include "nav/search/grid/plain_grid.h"

enum {
    BUCKET_LEVEL, /* of the cells whose priority did not rise. These are taken newest first */
    BUCKET_LIMIT = 10,
    BUCKET_FIRST_CAPACITY = 64
};

typedef struct {
    nav_cost priority;
    grid_visit visit;
} bucket_entry;

/* Zero it, then clear it. */
typedef struct {
    bucket_entry *first, *end; /* those that wait. At `end` is one of unlimited priority */
    bucket_entry *items, *last;
    nav_cost rise;
} bucket;

/* Moves the entries to the front, and grows unless that frees most of the room. Like the two that
 * follow, it is false when memory runs out. */
static inline bool bucket_make_room(bucket *self, const nav_allocator *allocator)
{
    uint32_t capacity = self->items ? (uint32_t)(self->last - self->items) + 1 : 0;
    size_t count = self->items ? (size_t)(self->end - self->first) : 0;
    memory_move(self->items, self->first, count * sizeof *self->items);
    size_t wanted = 3 * count + BUCKET_FIRST_CAPACITY;
    bool room = wanted <= capacity ||
                array_grow(allocator, &self->items, &capacity, wanted, sizeof *self->items);
    if (self->items) {
        *self = (bucket){self->items, self->items + count, self->items, self->items + capacity - 1,
                         self->rise};
        self->end->priority = NAV_COST_UNLIMITED;
    }
    return room;
}

static inline bool bucket_clear(bucket *self, const nav_allocator *allocator, nav_cost rise)
{
    self->rise = rise;
    self->first = self->end;
    return bucket_make_room(self, allocator);
}

static inline bool bucket_push(bucket *self, const nav_allocator *allocator, bucket_entry entry)
{
    NAV_ASSERT(self->first == self->end || self->end[-1].priority <= entry.priority);
    if (self->end == self->last && !bucket_make_room(self, allocator))
        return false;
    *self->end++ = entry;
    self->end->priority = NAV_COST_UNLIMITED;
    return true;
}

/* Of the first `count` buckets but the level one, that whose turn it is. Empty only if all are. */
static ALWAYS_INLINE bucket *buckets_best(bucket *buckets, uint32_t count)
{
    uint32_t best = 1;
    nav_cost least = buckets[best].first->priority;
#pragma GCC unroll 8
    for (uint32_t i = 2; i < count; i++) {
        nav_cost priority = buckets[i].first->priority;
        best = priority < least ? i : best;
        least = priority < least ? priority : least;
    }
    return &buckets[best];
}

#endif
