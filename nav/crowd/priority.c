#include "nav/crowd/member.h"

void priority_note_goal(member *self)
{
    self->priority = (priority){self->crowd->tick, .index = index_of(self)};
}

void priority_note_route(member *self)
{
    if (!self->priority.way)
        self->priority.way = path_count(self);
}

void priority_go_to_the_back(member *self)
{
    self->priority.since = self->crowd->tick;
}

void priority_give_up(member *self)
{
    self->priority.since = UINT64_MAX;
}

/* An insertion sort, as the order hardly changes from one tick to the next. */
void priority_sort(const nav_crowd *crowd, index_list *queue)
{
    NAV_ASSERT(queue->capacity >= crowd->members.count);
    uint32_t *order = queue->items;
    const member *members = crowd->members.items;
    for (; queue->count < crowd->members.count; queue->count++)
        order[queue->count] = queue->count;

    for (uint32_t i = 1; i < queue->count; i++) {
        uint32_t moving = order[i], at = i;
        for (; at > 0 && outranks(members[moving].priority, members[order[at - 1]].priority); at--)
            order[at] = order[at - 1];
        order[at] = moving;
    }
}
