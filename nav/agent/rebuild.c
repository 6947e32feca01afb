#include "nav/agent/rebuild.h"

/* All the room that a rebuild could need, so that it cannot fail half way. */
static bool make_room(rebuilder *self, const nav_allocator *allocator, uint32_t ids)
{
    if (!box_index_reserve(&self->published, allocator, ids) ||
        !ARRAY_RESERVE(allocator, &self->snapshot, ids) ||
        !ARRAY_RESERVE(allocator, &self->histories, ids))
        return false;
    while (self->histories.count < ids)
        self->histories.items[self->histories.count++] = (obstacle_history){.moving = false};
    return true;
}

static void note_change(rebuilder *self, const indexed_box *obstacle, bool present)
{
    NAV_ASSERT(self->snapshot.count < self->snapshot.capacity);
    self->snapshot.items[self->snapshot.count++] =
        (obstacle_change){obstacle->box, obstacle->id, obstacle->tag, present};
}

bool rebuild_begin(rebuilder *self, const nav_allocator *pool, const nav_world *world)
{
    const solid_map *now = &world->solid_map;
    if (rebuild_is_under_way(self) || (self->revision == now->revision && !self->any_moving))
        return true;
    if (!make_room(self, pool, now->registered.by_id.count))
        return false;
    for (uint32_t i = 0; i < self->published.boxes.count; i++) {
        indexed_box known = self->published.boxes.items[i];
        if (!box_index_find(&now->registered, known.id))
            note_change(self, &known, false);
    }
    /* To have stopped is a change too. */
    for (uint32_t i = 0; i < now->registered.boxes.count; i++) {
        indexed_box live = now->registered.boxes.items[i];
        const indexed_box *known = box_index_find(&self->published, live.id);
        if (!known || known->tag != live.tag || !same_box(known->box, live.box) ||
            self->histories.items[live.id].moving)
            note_change(self, &live, true);
    }
    self->snapshot_revision = now->revision;
    if (!rebuild_is_under_way(self))
        self->revision = now->revision;
    return true;
}

static void announce(rebuilder *self, nav_box box, uint32_t tag, bool vacated)
{
    self->news[self->news_count++ % NEWS_REMEMBERED] = (obstacle_news){box, tag, vacated};
}

/* `before` is the obstacle that had the same id, or NULL. */
static void announce_change(rebuilder *self, const indexed_box *before,
                            const obstacle_change *change)
{
    obstacle_history *past = &self->histories.items[change->id];
    bool stays = before && change->present && before->tag == change->tag;
    if (stays && !same_box(before->box, change->box)) {
        if (past->lingers && !boxes_meet(past->rested_at, change->box)) {
            announce(self, past->rested_at, before->tag, true);
            past->lingers = false;
        }
        past->moving = self->any_moving = true;
        return;
    }
    if (before)
        announce(self, box_union(past->rested_at, before->box), before->tag, true);
    if (change->present)
        announce(self, change->box, change->tag, false);
    *past = (obstacle_history){change->box, .lingers = true};
}

static void publish(rebuilder *self)
{
    NAV_ASSERT(self->revision <= self->snapshot_revision);
    self->revision = self->snapshot_revision;
    self->any_moving = false;
    for (uint32_t i = 0; i < self->snapshot.count; i++) {
        const obstacle_change *change = &self->snapshot.items[i];
        announce_change(self, box_index_find(&self->published, change->id), change);
        if (change->present)
            box_index_put(&self->published, change->id, change->box, change->tag);
        else
            box_index_remove(&self->published, change->id);
    }
    self->snapshot.count = self->paid_for = 0;
}

uint64_t rebuild_advance(rebuilder *self, uint64_t budget)
{
    uint32_t left = self->snapshot.count - self->paid_for;
    uint32_t work = budget < left ? (uint32_t)budget : left;
    self->paid_for += work;
    if (work > 0 && work == left)
        publish(self);
    return work;
}
