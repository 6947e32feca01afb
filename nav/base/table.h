/* A map from 64-bit keys to array indices. No key is removed alone, and it has no order. */
#ifndef NAV_BASE_TABLE_H
#define NAV_BASE_TABLE_H

#include "nav/base/hash.h"

#define NO_INDEX UINT32_MAX

typedef struct {
    uint64_t key;
    uint32_t index_plus_one; /* 0 marks a free slot */
} table_slot;

/* Empty when zeroed. Release it by freeing `slots`. */
typedef struct {
    table_slot *slots;
    uint32_t count, mask;
} index_table;

static inline table_slot *table_slot_for(const index_table *table, uint64_t key)
{
    uint32_t at = (uint32_t)((key ^ key >> 29) * GOLDEN_RATIO_64 >> 40);
    for (;; at++) {
        table_slot *slot = &table->slots[at & table->mask];
        if (slot->key == key || !slot->index_plus_one)
            return slot;
    }
}

/* NO_INDEX if the key is absent. */
static inline uint32_t table_find(const index_table *table, uint64_t key)
{
    return table->slots ? table_slot_for(table, key)->index_plus_one - 1 : NO_INDEX;
}

/* The key must be absent. False when memory runs out. */
bool table_insert(const nav_allocator *allocator, index_table *table, uint64_t key, uint32_t index);

/* The same, for a key that may be present. */
static inline bool table_set(const nav_allocator *allocator, index_table *table, uint64_t key,
                             uint32_t index)
{
    if (table_find(table, key) == NO_INDEX)
        return table_insert(allocator, table, key, index);
    table_slot_for(table, key)->index_plus_one = index + 1;
    return true;
}

/* Empties it, and keeps its memory. */
void table_clear(index_table *table);

#endif
