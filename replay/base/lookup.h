/* A map from short keys, such as names, to numbers. It has no order, and nothing is removed. */
#ifndef REPLAY_BASE_LOOKUP_H
#define REPLAY_BASE_LOOKUP_H

#include <stdint.h>
#include <string.h>

#define LOOKUP_ABSENT SIZE_MAX

/* Keys are borrowed. */
typedef struct {
    const void *bytes;
    size_t size;
} lookup_key;

typedef struct {
    lookup_key key;
    size_t value;
} lookup_slot;

/* Empty when zeroed. Release it with free(slots). */
typedef struct {
    lookup_slot *slots;
    size_t count, capacity;
} lookup;

static inline lookup_key key_of_name(const char *name)
{
    return (lookup_key){name, strlen(name)};
}

/* Returns the key's value, which is `value` unless it had one already. */
size_t lookup_add(lookup *self, lookup_key key, size_t value);
size_t lookup_find(const lookup *self, lookup_key key);

#endif
