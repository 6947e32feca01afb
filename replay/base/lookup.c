#include "replay/base/lookup.h"

#include "replay/base/memory.h"

#include <stdlib.h>
#include <xxhash.h>

enum { FIRST_CAPACITY = 16 };

static lookup_slot *slot_for(const lookup *self, lookup_key key)
{
    for (size_t at = (size_t)XXH3_64bits(key.bytes, key.size);; at++) {
        lookup_slot *slot = &self->slots[at & (self->capacity - 1)];
        if (!slot->key.bytes ||
            (slot->key.size == key.size && memcmp(slot->key.bytes, key.bytes, key.size) == 0))
            return slot;
    }
}

static void grow(lookup *self)
{
    lookup old = *self;
    self->capacity = old.capacity ? 2 * old.capacity : FIRST_CAPACITY;
    self->slots = allocate(self->capacity, sizeof *self->slots);
    for (size_t i = 0; i < old.capacity; i++)
        if (old.slots[i].key.bytes)
            *slot_for(self, old.slots[i].key) = old.slots[i];
    free(old.slots);
}

size_t lookup_add(lookup *self, lookup_key key, size_t value)
{
    if (2 * self->count >= self->capacity)
        grow(self);
    lookup_slot *slot = slot_for(self, key);
    if (!slot->key.bytes) {
        *slot = (lookup_slot){key, value};
        self->count++;
    }
    return slot->value;
}

size_t lookup_find(const lookup *self, lookup_key key)
{
    const lookup_slot *slot = self->count ? slot_for(self, key) : NULL;
    return slot && slot->key.bytes ? slot->value : LOOKUP_ABSENT;
}
