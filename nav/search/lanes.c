#include "nav/search/lanes.h"

enum { FIRST_CAPACITY = 64 };

void lanes_release(lane_queue *queue, const nav_allocator *allocator)
{
    for (lane *line = queue->of; line < queue->of + LANE_LIMIT; line++)
        memory_free(allocator, line->items);
}

bool lanes_clear(lane_queue *queue, const nav_allocator *allocator,
                 const nav_cost rises[LANE_LIMIT])
{
    for (lane *line = queue->of; line < queue->of + LANE_LIMIT; line++) {
        if (!line->items && !lane_make_room(line, allocator))
            return false;
        line->rise = *rises++;
        line->first = line->end = line->items;
        line->end->priority = NAV_COST_UNLIMITED;
    }
    return true;
}

/* Moves the entries to the front, and grows unless that frees most of the room. */
bool lane_make_room(lane *line, const nav_allocator *allocator)
{
    uint32_t capacity = line->items ? (uint32_t)(line->last - line->items) + 1 : 0;
    size_t count = line->items ? (size_t)(line->end - line->first) : 0;
    memory_move(line->items, line->first, count * sizeof *line->items);
    size_t wanted = 3 * count + FIRST_CAPACITY;
    bool roomy = wanted <= capacity ||
                 array_grow(allocator, &line->items, &capacity, wanted, sizeof *line->items);
    if (line->items) {
        *line = (lane){line->items, line->items + count, line->items, line->items + capacity - 1,
                       line->rise};
        line->end->priority = NAV_COST_UNLIMITED;
    }
    return roomy;
}
