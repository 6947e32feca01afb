/* Allocation for the programs. Readers bound what they ask for, so running out is the machine's
 * fault and not the input's: it ends the process with a message and exit status 2. */
#ifndef REPLAY_BASE_MEMORY_H
#define REPLAY_BASE_MEMORY_H

#include <stddef.h>

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

/* A growable array, empty when zeroed. Release it with free(list.items). */
#define LIST(type)                                                                                 \
    struct {                                                                                       \
        type *items;                                                                               \
        size_t count, capacity;                                                                    \
    }

/* Appends a zeroed item and gives its address. `list` is evaluated more than once. */
#define LIST_ADD(list)                                                                             \
    ((list)->items =                                                                               \
         list_make_room((list)->items, (list)->count, &(list)->capacity, sizeof *(list)->items),   \
     &(list)->items[(list)->count++])

/* Points `each` at every item in turn, from the index `first` on. The list may not grow meanwhile.
 * An empty list has no array, and C allows no arithmetic on a null pointer. */
// NOLINTBEGIN(bugprone-macro-parentheses): a declaration takes none
#define FOR_EACH_FROM(type, each, list, first)                                                     \
    for (type *each = (list)->count > (first) ? (list)->items + (first) : NULL;                    \
         each && each < (list)->items + (list)->count; each++)
// NOLINTEND(bugprone-macro-parentheses)
#define FOR_EACH(type, each, list) FOR_EACH_FROM (type, each, list, 0)

void *list_make_room(void *items, size_t count, size_t *capacity, size_t item_size);

_Noreturn void out_of_memory(void);

/* Passes on a result that is NULL only for lack of memory. */
void *must(void *allocated);

/* All of these are released with free, and never return NULL. */
void *allocate(size_t count, size_t item_size); /* zeroed */
void *reallocate(void *memory, size_t count, size_t item_size);
void *copy_bytes(const void *bytes, size_t size);
char *copy_text(const char *text);

/* A list that owns its strings. */
typedef LIST(char *) string_list;
void string_list_free(string_list *list);

#endif
