/* The stances that a breadth-first flood has come to. Zeroed, it is empty. */
#ifndef SIM_JUDGE_FLOOD_H
#define SIM_JUDGE_FLOOD_H

#include "replay/base/map.h"
#include "replay/base/memory.h"

#include <stdlib.h>

typedef struct {
    LIST(nav_stance) queue;
    index_by_point *seen;
} stance_flood;

/* Unless it has been there. */
static inline void flood_add(stance_flood *self, nav_stance stance)
{
    hmput(self->seen, point_key(stance.position), 0);
    if (hmlenu(self->seen) > self->queue.count)
        *LIST_ADD(&self->queue) = stance;
}

static inline void flood_free(stance_flood *self)
{
    free(self->queue.items);
    hmfree(self->seen);
}

#endif
