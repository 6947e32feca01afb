#include "nav/agent/rebuild.h"

void rebuild_release(rebuilder *self, const nav_allocator *allocator)
{
    box_index_release(&self->published, allocator);
    box_index_release(&self->draft, allocator);
    memory_free(allocator, self->snapshot.items);
    memory_free(allocator, self->histories.items);
}

static bool is_in(const box_index *map, uint32_t id)
{
    return id < map->by_id.count && map->by_id.items[id];
}

static bool is_unchanged(const indexed_box *known, nav_box box, uint32_t tag)
{
    return known && known->tag == tag && same_box(known->box, box);
}

/* All the room that a rebuild could need, so that it cannot fail half way. */
static bool make_room(rebuilder *self, const nav_allocator *allocator, uint32_t ids)
{
    if (!box_index_reserve(&self->published, allocator, ids) ||
        !box_index_reserve(&self->draft, allocator, ids) ||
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

bool rebuild_begin(rebuilder *self, const nav_world *world)
{
    const solid_map *now = &world->whereabouts;
    if (rebuild_is_under_way(self) || (self->revision == now->revision && !self->any_moving))
        return true;
    if (!make_room(self, &world->allocator, now->registered.by_id.count))
        return false;
    for (uint32_t i = 0; i < self->published.boxes.count; i++) {
        indexed_box known = self->published.boxes.items[i];
        if (!is_in(&now->registered, known.id))
            note_change(self, &known, false);
    }
    /* To have stopped is a change too. */
    for (uint32_t i = 0; i < now->registered.boxes.count; i++) {
        indexed_box live = now->registered.boxes.items[i];
        if (self->histories.items[live.id].moving ||
            !is_unchanged(box_index_find(&self->published, live.id), live.box, live.tag))
            note_change(self, &live, true);
    }
    self->snapshot_revision = now->revision;
    self->drafted = 0;
    if (!rebuild_is_under_way(self))
        self->revision = now->revision;
    return true;
}

static void apply_change(box_index *map, const obstacle_change *change)
{
    if (change->present)
        box_index_put(map, change->id, change->box, change->tag);
    else
        box_index_remove(map, change->id);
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

/* The map that was published is the next draft, so it catches up. */
static void publish(rebuilder *self)
{
    NAV_ASSERT(self->drafted == self->snapshot.count && self->revision <= self->snapshot_revision);
    box_index old = self->published;
    self->published = self->draft;
    self->draft = old;
    self->revision = self->snapshot_revision;
    self->any_moving = false;
    for (uint32_t i = 0; i < self->snapshot.count; i++) {
        const obstacle_change *change = &self->snapshot.items[i];
        announce_change(self, box_index_find(&self->draft, change->id), change);
        apply_change(&self->draft, change);
    }
    self->snapshot.count = 0;
}

uint64_t rebuild_advance(rebuilder *self, uint64_t budget)
{
    uint64_t work = 0;
    for (; work < budget && rebuild_is_under_way(self); work++) {
        apply_change(&self->draft, &self->snapshot.items[self->drafted++]);
        if (self->drafted == self->snapshot.count)
            publish(self);
    }
    return work;
}
