/* The obstacles as a crowd's searches see them.
 *
 * Searches take many ticks, and need a world that holds still meanwhile. So the changes since the
 * last time are noted in a snapshot, which costs a unit of work for each change and is
 * published whole once the budget has covered that. What moves during that waits for the next
 * snapshot, and never sets the work back. */
#ifndef NAV_AGENT_REBUILD_H
#define NAV_AGENT_REBUILD_H

#include "nav/world/world.h"

enum { NEWS_REMEMBERED = 64 };

/* What may matter to a route. An obstacle that keeps moving makes no news: it will be elsewhere by
 * the time that anyone gets there. */
typedef struct {
    nav_box box;
    uint32_t tag;
    bool vacated; /* it has left the box; otherwise it has come to rest there */
} obstacle_news;

typedef struct {
    indexed_box obstacle;
    bool present;
} obstacle_change;

typedef struct {
    nav_box rested_at;
    bool moving;
    bool overlaps; /* it is not yet clear of `rested_at` */
} obstacle_history;

typedef struct {
    box_index published;
    uint64_t revision; /* of the world's solids, as published */

    ARRAY(obstacle_change) snapshot; /* empty between rebuilds */
    uint64_t snapshot_revision;
    uint32_t paid_for; /* changes of the snapshot */

    ARRAY(obstacle_history) histories; /* by id */
    bool any_moving;
    obstacle_news news[NEWS_REMEMBERED]; /* a ring, indexed by the count before each */
    uint64_t news_count;
} rebuilder;

/* Call once a tick. Takes a snapshot, unless one is in hand. False when memory runs out. */
bool rebuild_begin(rebuilder *self, const nav_allocator *pool, const nav_world *world);

/* Does up to `budget` units of work, one for each change, and returns how many. */
uint64_t rebuild_advance(rebuilder *self, uint64_t budget);

static inline bool rebuild_is_under_way(const rebuilder *self)
{
    return self->snapshot.count > 0;
}

#endif
