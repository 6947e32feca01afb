/* A radix heap: the open list of a search whose least priority never falls. An entry is filed under
 * the highest digit in which it differs from that, and is sorted further only when its turn is
 * near. Among equals the order follows from the order of the pushes, and never from the items. */
#ifndef NAV_BASE_RADIX_HEAP_H
#define NAV_BASE_RADIX_HEAP_H

#include "nav/base/best_first.h"
#include "nav/base/table.h"

enum { DIGIT_BITS = 6, DIGIT_VALUES = 1 << DIGIT_BITS, PRIORITY_DIGITS = 11 };

typedef struct {
    nav_cost priority;
    uint32_t item;
    uint32_t next; /* in its list, or NO_INDEX */
} radix_entry;

typedef struct {
    uint64_t filled; /* a bit for each bucket that has entries */
    uint32_t first[DIGIT_VALUES];
    uint64_t least[DIGIT_VALUES]; /* in both, all ones while the bucket is empty */
} radix_row;

/* Zero it, then clear it. Its memory is left for a pool to free. */
typedef struct {
    ARRAY(radix_entry) entries;
    nav_cost least;   /* priority */
    uint32_t ready;   /* the entries that have it, newest first */
    uint32_t spare;   /* the entries that are free */
    double least_tie; /* given to radix_break_tie since the last pop */
    radix_row rows[PRIORITY_DIGITS];
} radix_heap;

void radix_clear(radix_heap *heap);

/* Once none are ready, makes ready the entries of the next priority. False if there are none. */
bool radix_refill(radix_heap *heap);

static inline void radix_file(radix_heap *heap, uint32_t index)
{
    radix_entry *entry = &heap->entries.items[index];
    NAV_ASSERT(entry->priority >= heap->least);
    uint64_t difference = (uint64_t)(entry->priority ^ heap->least);
    if (!difference) {
        entry->next = heap->ready;
        heap->ready = index;
        return;
    }
    uint32_t place = (uint32_t)(63 - __builtin_clzll(difference)) / DIGIT_BITS;
    uint32_t digit = (uint32_t)(entry->priority >> place * DIGIT_BITS) % DIGIT_VALUES;
    radix_row *row = &heap->rows[place];
    entry->next = row->first[digit];
    row->first[digit] = index;
    uint64_t priority = (uint64_t)entry->priority;
    row->least[digit] = priority < row->least[digit] ? priority : row->least[digit];
    row->filled |= UINT64_C(1) << digit;
}

/* A priority below the least so far counts as equal to it. False when memory runs out. */
static inline bool radix_push(const nav_allocator *allocator, radix_heap *heap, nav_cost priority,
                              uint32_t item)
{
    uint32_t index = heap->spare;
    if (index != NO_INDEX)
        heap->spare = heap->entries.items[index].next;
    else if (ARRAY_RESERVE(allocator, &heap->entries, (size_t)heap->entries.count + 1))
        index = heap->entries.count++;
    else
        return false;

    heap->entries.items[index].priority = priority > heap->least ? priority : heap->least;
    heap->entries.items[index].item = item;
    radix_file(heap, index);
    return true;
}

/* Call it after a push at the least priority. Of the items so pushed between one pop and the next,
 * the one with the least `tie` comes out first. */
static inline void radix_break_tie(radix_heap *heap, double tie)
{
    NAV_ASSERT(heap->ready != NO_INDEX);
    radix_entry *newest = &heap->entries.items[heap->ready];
    if (tie < heap->least_tie) {
        heap->least_tie = tie;
    } else if (newest->next != NO_INDEX) {
        radix_entry *rival = &heap->entries.items[newest->next];
        uint32_t better = rival->item;
        rival->item = newest->item;
        newest->item = better;
    }
}

static inline void *radix_peek(void *queue, open_entry *best)
{
    radix_heap *heap = queue;
    if (heap->ready == NO_INDEX && !radix_refill(heap))
        return NULL;
    *best = (open_entry){heap->least, heap->entries.items[heap->ready].item};
    return heap;
}

static inline void radix_pop(void *queue)
{
    radix_heap *heap = queue;
    uint32_t index = heap->ready;
    NAV_ASSERT(index != NO_INDEX);
    heap->ready = heap->entries.items[index].next;
    heap->entries.items[index].next = heap->spare;
    heap->spare = index;
    heap->least_tie = INFINITY;
}

#define RADIX_LIST(heap) ((open_list){radix_peek, radix_pop, heap})

#endif
