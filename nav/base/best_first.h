/* The best-first loop, written once. A search brings its open list and says what an entry means.
 * The loop is always inlined and its parts are constants, so each search is compiled with direct
 * calls to its own. */
#ifndef NAV_BASE_BEST_FIRST_H
#define NAV_BASE_BEST_FIRST_H

#include "nav/base/geometry.h"
#include "nav/base/memory.h"

typedef struct {
    nav_cost priority;
    uint32_t item; /* a node, or whatever else the search queues */
} open_entry;

typedef struct {
    /* Gives the best entry and returns the queue that holds it, or NULL if there is none. */
    void *(*peek)(void *list, open_entry *best);
    void (*pop)(void *queue); /* removes that entry */
    void *list;
} open_list;

typedef bool entry_function(void *context, open_entry entry);

typedef struct {
    open_list open;

    /* No queue here lowers a priority: an item is queued again, and its older entries go stale.
     * NULL if the open list or `expand` passes over those. */
    entry_function *is_stale;
    entry_function *is_goal; /* may be NULL */
    entry_function *expand;  /* queues the item's successors. False when memory runs out */
    void *context;
} best_first;

/* Expands entries until the best is a goal, which stays queued; or there is none with a priority
 * within `limit`; or `*work`, which `expand` counts, has reached `until`. It can be run again. */
static ALWAYS_INLINE nav_search_status best_first_run(best_first search, nav_cost limit,
                                                      const uint64_t *work, uint64_t until)
{
    open_entry best;
    for (void *queue; (queue = search.open.peek(search.open.list, &best));) {
        if (search.is_stale && search.is_stale(search.context, best)) {
            search.open.pop(queue);
            continue;
        }
        if (best.priority > limit)
            break;
        if (search.is_goal && search.is_goal(search.context, best))
            return NAV_SEARCH_FOUND;
        if (*work >= until)
            return NAV_SEARCH_RUNNING;
        search.open.pop(queue);
        if (!search.expand(search.context, best))
            return NAV_SEARCH_OUT_OF_MEMORY;
    }
    return NAV_SEARCH_UNREACHABLE;
}

/* Runs it with no limit and no budget. False when memory runs out. */
static ALWAYS_INLINE bool best_first_flood(best_first search)
{
    const uint64_t work = 0;
    return best_first_run(search, NAV_COST_UNLIMITED, &work, 1) != NAV_SEARCH_OUT_OF_MEMORY;
}

#endif
