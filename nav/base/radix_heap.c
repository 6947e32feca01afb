#include "nav/base/radix_heap.h"

#include <string.h>

static void empty_lowest_bucket(radix_row *row)
{
    int digit = __builtin_ctzll(row->filled);
    row->first[digit] = NO_INDEX;
    row->least[digit] = UINT64_MAX;
    row->filled &= row->filled - 1;
}

void radix_clear(radix_heap *heap)
{
    bool is_new = heap->rows[0].least[0] == 0; /* no entry is ever filed in that bucket */
    for (radix_row *row = heap->rows; row < heap->rows + PRIORITY_DIGITS; row++) {
        if (is_new) {
            memset(row, UINT8_MAX, sizeof *row);
            row->filled = 0;
        }
        while (row->filled)
            empty_lowest_bucket(row);
    }
    heap->entries.count = 0;
    heap->least = 0;
    heap->ready = heap->spare = NO_INDEX;
    heap->least_tie = INFINITY;
}

bool radix_refill(radix_heap *heap)
{
    NAV_ASSERT(heap->ready == NO_INDEX);
    radix_row *row = heap->rows;
    while (!row->filled) {
        if (++row == heap->rows + PRIORITY_DIGITS)
            return false;
    }
    int digit = __builtin_ctzll(row->filled);
    uint32_t index = row->first[digit];
    heap->least = (nav_cost)row->least[digit];
    empty_lowest_bucket(row);
    while (index != NO_INDEX) {
        uint32_t next = heap->entries.items[index].next;
        radix_file(heap, index);
        index = next;
    }
    return true;
}
