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

/* It comes just before each block of a pool, and joins them in a ring. */
typedef struct pool_link {
    struct pool_link *previous, *next;
} pool_link;

/* It comes just before the pool. */
typedef struct {
    nav_allocator parent;
    pool_link ring;
} pool_header;

static void *pool_resize(void *user, void *memory, size_t size)
{
    pool_header *header = user;
    pool_link *old = memory ? (pool_link *)memory - 1 : NULL;
    pool_link link = old ? *old : (pool_link){&header->ring, header->ring.next};
    if (size > SIZE_MAX - sizeof link)
        return NULL;
    pool_link *block = resize(&header->parent, old, size ? sizeof link + size : 0);
    if (!size) {
        link.previous->next = link.next;
        link.next->previous = link.previous;
    }
    if (!size || !block)
        return NULL;
    *block = link;
    link.previous->next = link.next->previous = block;
    return block + 1;
}

void *pool_create(const nav_allocator *parent, size_t size)
{
    nav_allocator chosen = allocator_or_default(parent);
    pool_header *header = memory_zeroed(&chosen, sizeof *header + size);
    if (!header)
        return NULL;
    *header = (pool_header){chosen, {&header->ring, &header->ring}};
    *(nav_allocator *)(header + 1) = (nav_allocator){pool_resize, header};
    return header + 1;
}

void pool_destroy(void *pool)
{
    if (!pool)
        return;
    pool_header *header = (pool_header *)pool - 1;
    nav_allocator parent = header->parent;
    for (pool_link *block = header->ring.next, *next; block != &header->ring; block = next) {
        next = block->next;
        memory_free(&parent, block);
    }
    memory_free(&parent, header);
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
