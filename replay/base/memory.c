#include "replay/base/memory.h"

#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void out_of_memory(void)
{
    fputs("wayproof: out of memory\n", stderr);
    exit(2);
}

void *must(void *allocated)
{
    if (!allocated)
        out_of_memory();
    return allocated;
}

void *allocate(size_t count, size_t item_size)
{
    return must(calloc(count ? count : 1, item_size ? item_size : 1));
}

void *reallocate(void *memory, size_t count, size_t item_size)
{
    if (item_size && count > SIZE_MAX / item_size)
        out_of_memory();
    size_t size = count * item_size;
    return must(realloc(memory, size ? size : 1));
}

void *copy_bytes(const void *bytes, size_t size)
{
    void *copy = reallocate(NULL, size, 1);
    return size ? memcpy(copy, bytes, size) : copy;
}

char *copy_text(const char *text)
{
    return copy_bytes(text, strlen(text) + 1);
}

void *list_make_room(void *items, size_t count, size_t *capacity, size_t item_size)
{
    if (count >= *capacity) {
        *capacity = count < 4 ? 8 : count * 2;
        items = reallocate(items, *capacity, item_size);
    }
    memset((char *)items + count * item_size, 0, item_size);
    return items;
}

void string_list_free(string_list *list)
{
    for (size_t i = 0; i < list->count; i++)
        free(list->items[i]);
    free(list->items);
}
