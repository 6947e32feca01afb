#include "tests/support/ledger.h"

#include <stdlib.h>

void *counted_resize(void *user, void *memory, size_t size)
{
    ledger *book = user;
    if (size == 0) {
        book->live--;
        free(memory);
        return NULL;
    }
    if (book->calls++ >= book->allowed)
        return NULL;
    book->live += memory == NULL;
    return realloc(memory, size);
}
