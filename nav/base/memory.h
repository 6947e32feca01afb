/* Memory from the caller's allocator, and growable arrays on top of it. */
#ifndef NAV_BASE_MEMORY_H
#define NAV_BASE_MEMORY_H

#include "nav/base/assert.h"
#include "nav/nav.h"

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

/* Empty when zeroed. */
#define ARRAY(type)                                                                                \
    struct {                                                                                       \
        type *items;                                                                               \
        uint32_t count, capacity;                                                                  \
    }

/* Each is false when memory runs out, and then leaves the array as it was. */
#define ARRAY_RESERVE(allocator, array, wanted)                                                    \
    ((wanted) <= (array)->capacity ||                                                              \
     array_grow(allocator, &(array)->items, &(array)->capacity, wanted, sizeof *(array)->items))
#define ARRAY_PUSH(allocator, array, item)                                                         \
    (ARRAY_RESERVE(allocator, array, (size_t)(array)->count + 1) &&                                \
     ((array)->items[(array)->count] = (item), (array)->count++, true))
#define ARRAY_ASSIGN(allocator, array, source, length)                                             \
    (ARRAY_RESERVE(allocator, array, length) &&                                                    \
     (memory_move((array)->items, source, (length) * sizeof *(array)->items),                      \
      (array)->count = (length), true))

/* `items` is the address of the array's pointer. */
bool array_grow(const nav_allocator *allocator, void *items, uint32_t *capacity, size_t wanted,
                size_t item_size);

nav_allocator allocator_or_default(const nav_allocator *allocator);
void *memory_zeroed(const nav_allocator *allocator, size_t size);
void *memory_copy(const nav_allocator *allocator, const void *source, size_t size);
void memory_free(const nav_allocator *allocator, const void *memory);

/* A pool is a zeroed struct that begins with a nav_allocator of its own, which draws on `parent`.
 * Destroying the pool also frees all that is still held from that allocator. `parent` may be NULL,
 * and so may the pool to destroy. */
void *pool_create(const nav_allocator *parent, size_t size);
void pool_destroy(void *pool);

/* memmove, but the pointers may be NULL when `size` is 0. */
void memory_move(void *to, const void *from, size_t size);

#endif
