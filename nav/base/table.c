#include "nav/base/table.h"

#include "nav/base/memory.h"

static bool grow(const nav_allocator *allocator, index_table *table)
{
    index_table grown = {.count = table->count, .mask = table->slots ? table->mask * 2 + 1 : 31};
    grown.slots = memory_zeroed(allocator, ((size_t)grown.mask + 1) * sizeof *grown.slots);
    if (!grown.slots)
        return false;
    for (uint32_t i = 0; table->slots && i <= table->mask; i++) {
        if (table->slots[i].index_plus_one)
            *table_slot_for(&grown, table->slots[i].key) = table->slots[i];
    }
    memory_free(allocator, table->slots);
    *table = grown;
    return true;
}

bool table_insert(const nav_allocator *allocator, index_table *table, uint64_t key, uint32_t index)
{
    NAV_ASSERT(index != NO_INDEX && table_find(table, key) == NO_INDEX);
    if ((!table->slots || table->count > table->mask / 2) && !grow(allocator, table))
        return false;
    *table_slot_for(table, key) = (table_slot){key, index + 1};
    table->count++;
    return true;
}

void table_clear(index_table *table)
{
    if (table->count)
        memset(table->slots, 0, ((size_t)table->mask + 1) * sizeof *table->slots);
    table->count = 0;
}
