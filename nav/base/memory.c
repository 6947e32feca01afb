#include "nav/base/memory.h"

#include <stdlib.h>
#include <string.h>

static void *resize(const nav_allocator *allocator, void *memory, size_t size)
{
    if (allocator->resize)
        return allocator->resize(allocator->user, memory, size);
    if (size)
        return realloc(memory, size);
    free(memory);
    return NULL;
}

nav_allocator allocator_or_default(const nav_allocator *allocator)
{
    return allocator ? *allocator : (nav_allocator){0};
}

void *memory_zeroed(const nav_allocator *allocator, size_t size)
{
    void *memory = resize(allocator, NULL, size ? size : 1);
    return memory ? memset(memory, 0, size) : NULL;
}

void *memory_copy(const nav_allocator *allocator, const void *source, size_t size)
{
    void *memory = resize(allocator, NULL, size ? size : 1);
    if (memory)
        memory_move(memory, source, size);
    return memory;
}

void memory_free(const nav_allocator *allocator, const void *memory)
{
    if (memory)
        resize(allocator, (void *)memory, 0);
}

void memory_move(void *to, const void *from, size_t size)
{
    if (size)
        memmove(to, from, size);
}

bool array_grow(const nav_allocator *allocator, void *items, uint32_t *capacity, size_t wanted,
                size_t item_size)
{
    size_t grown = (size_t)*capacity + *capacity / 2 + 8;
    if (grown < wanted)
        grown = wanted;
    if (grown > UINT32_MAX || grown > SIZE_MAX / item_size)
        return false;
    void *memory;
    memcpy(&memory, items, sizeof memory);
    memory = resize(allocator, memory, grown * item_size);
    if (!memory)
        return false;
    memcpy(items, &memory, sizeof memory);
    *capacity = (uint32_t)grown;
    return true;
}
