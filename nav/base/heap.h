/* A binary heap, for queues whose keys may fall as well as rise. */
#ifndef NAV_BASE_HEAP_H
#define NAV_BASE_HEAP_H

#include "nav/base/memory.h"

typedef struct {
    int64_t key;
    uint32_t item;
} heap_entry;

/* Empty when zeroed. Release it by freeing `items`. */
typedef ARRAY(heap_entry) min_heap;

/* False when memory runs out. */
static inline bool heap_push(const nav_allocator *allocator, min_heap *heap, heap_entry entry)
{
    if (!ARRAY_RESERVE(allocator, heap, (size_t)heap->count + 1))
        return false;
    uint32_t hole = heap->count++;
    for (; hole > 0 && entry.key < heap->items[(hole - 1) / 2].key; hole = (hole - 1) / 2)
        heap->items[hole] = heap->items[(hole - 1) / 2];
    heap->items[hole] = entry;
    return true;
}

/* The heap must not be empty. */
static inline heap_entry heap_pop(min_heap *heap)
{
    heap_entry *items = heap->items;
    heap_entry least = items[0];
    heap_entry last = items[--heap->count];
    uint32_t hole = 0;
    for (uint32_t child = 1; child < heap->count; child = 2 * hole + 1) {
        child += child + 1 < heap->count && items[child + 1].key < items[child].key;
        if (items[child].key >= last.key)
            break;
        items[hole] = items[child];
        hole = child;
    }
    items[hole] = last;
    return least;
}

#endif
