#include "sim/run/agenda.h"

#include <stdlib.h>

static bool comes_before(agenda_entry a, agenda_entry b)
{
    return a.tick != b.tick ? a.tick < b.tick : a.serial < b.serial;
}

void agenda_add(agenda *self, uint32_t tick, uint32_t item)
{
    agenda_entry added = {tick, item, self->added++};
    size_t at = self->heap.count;
    LIST_ADD(&self->heap);
    agenda_entry *heap = self->heap.items;
    for (; at > 0 && comes_before(added, heap[(at - 1) / 2]); at = (at - 1) / 2)
        heap[at] = heap[(at - 1) / 2];
    heap[at] = added;
}

bool agenda_take(agenda *self, uint32_t tick, uint32_t *item)
{
    agenda_entry *heap = self->heap.items;
    if (self->heap.count == 0 || heap[0].tick > tick)
        return false;
    *item = heap[0].item;
    self->taken++;
    size_t count = --self->heap.count, at = 0;
    for (size_t child = 1; child < count; at = child, child = 2 * at + 1) {
        child += child + 1 < count && comes_before(heap[child + 1], heap[child]);
        if (!comes_before(heap[child], heap[count]))
            break;
        heap[at] = heap[child];
    }
    heap[at] = heap[count];
    return true;
}

void agenda_free(agenda *self)
{
    free(self->heap.items);
}
