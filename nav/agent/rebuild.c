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
    self->snapshot.items[self->snapshot.count++] = (obstacle_change){*obstacle, present};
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
        NAV_ASSERT(now->registered.boxes.items);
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

static void publish_change(rebuilder *self, const indexed_box *now, bool present)
{
    const indexed_box *before = box_index_find(&self->published, now->id);
    obstacle_history *past = &self->histories.items[now->id];
    if (before && present && before->tag == now->tag && !same_box(before->box, now->box)) {
        if (past->overlaps && !boxes_meet(past->rested_at, now->box)) {
            announce(self, past->rested_at, before->tag, true);
            past->overlaps = false;
        }
        past->moving = self->any_moving = true;
    } else {
        if (before)
            announce(self, box_union(past->rested_at, before->box), before->tag, true);
        if (present)
            announce(self, now->box, now->tag, false);
        *past = (obstacle_history){now->box, .overlaps = true};
    }
    if (present)
        box_index_put(&self->published, now->id, now->box, now->tag);
    else
        box_index_remove(&self->published, now->id);
}

uint64_t rebuild_advance(rebuilder *self, uint64_t budget)
{
    uint32_t left = self->snapshot.count - self->paid_for;
    uint32_t work = budget < left ? (uint32_t)budget : left;
    self->paid_for += work;
    if (work == 0 || work < left)
        return work;

    NAV_ASSERT(self->revision <= self->snapshot_revision);
    self->revision = self->snapshot_revision;
    self->any_moving = false;
    for (uint32_t i = 0; i < self->snapshot.count; i++)
        publish_change(self, &self->snapshot.items[i].obstacle, self->snapshot.items[i].present);
    self->snapshot.count = self->paid_for = 0;
    return work;
}
