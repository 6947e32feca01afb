/* A binary heap: the open list of a search whose priorities may fall as well as rise. */
#ifndef NAV_BASE_HEAP_H
#define NAV_BASE_HEAP_H

#include "nav/base/best_first.h"

typedef struct {
    nav_cost priority; /* below NAV_COST_UNLIMITED */
    nav_cost tie;      /* of two equal priorities, that with the lesser comes first */
    uint32_t item;
} heap_entry;

/* Empty when zeroed. Release it by freeing `items`. */
typedef ARRAY(heap_entry) min_heap;

static inline bool heap_precedes(heap_entry a, heap_entry b)
{
    return a.priority < b.priority + (a.tie < b.tie);
}

/* False when memory runs out. */
static inline bool heap_push(const nav_allocator *allocator, min_heap *heap, heap_entry entry)
{
    NAV_ASSERT(entry.priority < NAV_COST_UNLIMITED);
    if (!ARRAY_RESERVE(allocator, heap, (size_t)heap->count + 1))
        return false;
    uint32_t hole = heap->count++;
    for (; hole > 0 && heap_precedes(entry, heap->items[(hole - 1) / 2]); hole = (hole - 1) / 2)
        heap->items[hole] = heap->items[(hole - 1) / 2];
    heap->items[hole] = entry;
    return true;
}

static inline void *heap_peek(void *queue, open_entry *best)
{
    min_heap *heap = queue;
    if (!heap->count)
        return NULL;
    *best = (open_entry){heap->items->priority, heap->items->item};
    return heap;
}

static inline void heap_pop(void *queue)
{
    min_heap *heap = queue;
    NAV_ASSERT(heap->count > 0);
    heap_entry *items = heap->items;
    const uint32_t count = --heap->count;
    const heap_entry last = items[count];
    uint32_t hole = 0;
    for (uint32_t child = 1; child < count; child = 2 * hole + 1) {
        child += child + 1 < count && heap_precedes(items[child + 1], items[child]);
        if (!heap_precedes(items[child], last))
            break;
        items[hole] = items[child];
        hole = child;
    }
    items[hole] = last;
}

#define HEAP_LIST(heap) ((open_list){heap_peek, heap_pop, heap})

#endif
