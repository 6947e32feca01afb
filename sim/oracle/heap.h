/* A binary heap for the oracles' searches. They do not use libnav's, since they judge it. */
#ifndef SIM_ORACLE_HEAP_H
#define SIM_ORACLE_HEAP_H

#include "replay/base/memory.h"

typedef struct {
    double rank;
    size_t index; /* in a table of the caller's */
} heap_entry;

/* Zeroed, it is empty. The caller frees `items`. */
typedef LIST(heap_entry) rank_heap;

static inline void heap_push(rank_heap *self, heap_entry added)
{
    size_t at = self->count;
    LIST_ADD(self);
    heap_entry *heap = self->items;
    for (; at > 0 && heap[(at - 1) / 2].rank > added.rank; at = (at - 1) / 2)
        heap[at] = heap[(at - 1) / 2];
    heap[at] = added;
}

/* Takes the entry of the least rank, and gives its index. The heap must not be empty. */
static inline size_t heap_pop(rank_heap *self)
{
    heap_entry *heap = self->items;
    size_t count = --self->count, at = 0;
    heap_entry top = heap[0], last = heap[count];
    for (size_t child = 1; child < count; at = child, child = 2 * at + 1) {
        child += child + 1 < count && heap[child + 1].rank < heap[child].rank;
        if (heap[child].rank >= last.rank)
            break;
        heap[at] = heap[child];
    }
    heap[at] = last;
    return top.index;
}

#endif
