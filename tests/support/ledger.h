/* An allocator that counts, and that refuses once it has been called `allowed` times. */
#ifndef TESTS_SUPPORT_LEDGER_H
#define TESTS_SUPPORT_LEDGER_H

#include <stddef.h>

typedef struct {
    size_t calls, allowed, live;
} ledger;

/* For a nav_allocator whose `user` is a ledger. */
void *counted_resize(void *user, void *memory, size_t size);

#endif
