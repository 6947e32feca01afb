#include "nav/search/frontier.h"

void frontier_release(frontier *open, const nav_allocator *allocator)
{
    records_release(&open->records, allocator);
    memory_free(allocator, open->entries.items);
}

static void empty_lowest_bucket(bucket_row *row)
{
    int digit = __builtin_ctzll(row->filled);
    row->first[digit] = NO_INDEX;
    row->least[digit] = UINT64_MAX;
    row->filled &= row->filled - 1;
}

void frontier_clear(frontier *open)
{
    bool unused = open->records.stamp == 0;
    for (bucket_row *row = open->rows; row < open->rows + PRIORITY_DIGITS; row++) {
        if (unused) {
            memset(row, UINT8_MAX, sizeof *row);
            row->filled = 0;
        }
        while (row->filled)
            empty_lowest_bucket(row);
    }
    records_clear(&open->records);
    open->entries.count = 0;
    open->least = 0;
    open->ready = open->spare = NO_INDEX;
    open->least_drift = INFINITY;
}

bool frontier_refill(frontier *open)
{
    bucket_row *row = open->rows;
    while (!row->filled) {
        if (++row == open->rows + PRIORITY_DIGITS)
            return false;
    }
    int digit = __builtin_ctzll(row->filled);
    uint32_t index = row->first[digit];
    open->least = (nav_cost)row->least[digit];
    empty_lowest_bucket(row);
    while (index != NO_INDEX) {
        uint32_t next = open->entries.items[index].next;
        frontier_file(open, index);
        index = next;
    }
    return true;
}
