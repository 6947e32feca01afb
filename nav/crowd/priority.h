/* Who goes first. */
#ifndef NAV_CROWD_PRIORITY_H
#define NAV_CROWD_PRIORITY_H

#include "nav/base/memory.h"

typedef struct member member;

/* Who has been under way longest goes first, and among those, who has the longest way. */
typedef struct {
    uint64_t since; /* a tick */
    uint32_t way, index;
} priority;

typedef ARRAY(uint32_t) index_list;

static inline bool outranks(priority a, priority b)
{
    if (a.since != b.since)
        return a.since < b.since;
    return a.way != b.way ? a.way > b.way : a.index < b.index;
}

void priority_note_goal(member *self);
void priority_note_route(member *self);

/* Behind all that are under way now; or behind all that ever will be. */
void priority_go_to_the_back(member *self);
void priority_give_up(member *self);

/* Sorts the indices of all the crowd's members, for which `queue` has room. */
void priority_sort(const nav_crowd *crowd, index_list *queue);

#endif
