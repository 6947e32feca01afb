#include "replay/format/islands.h"

#include "replay/base/memory.h"

#include <stdlib.h>

bool replay_connection_is_link(replay_connection connection)
{
    return connection.kind == NAV_MOVE_LINK_JUMP || connection.kind == NAV_MOVE_LINK_CLIMB;
}

/* Union-find, in which a set's root is its first stance. */
static uint32_t root_of(uint32_t *parents, uint32_t stance)
{
    while (parents[stance] != stance)
        stance = parents[stance] = parents[parents[stance]];
    return stance;
}

static int largest_first(const void *left, const void *right)
{
    const replay_island *a = left;
    const replay_island *b = right;
    if (a->size != b->size)
        return a->size > b->size ? -1 : 1;
    return (a->first > b->first) - (a->first < b->first);
}

replay_islands replay_find_islands(const replay_layer *graph)
{
    uint32_t count = graph->stance_count;
    uint32_t *parents = allocate(count, sizeof *parents);
    for (uint32_t i = 0; i < count; i++)
        parents[i] = i;
    for (uint32_t i = 0; i < graph->connection_count; i++) {
        uint32_t a = root_of(parents, graph->connections[i].from);
        uint32_t b = root_of(parents, graph->connections[i].to);
        if (!replay_connection_is_link(graph->connections[i]))
            parents[a > b ? a : b] = a < b ? a : b;
    }

    replay_islands found = {allocate(count, sizeof *found.items), 0,
                            allocate(count, sizeof *found.of_stance)};
    for (uint32_t i = 0; i < count; i++) {
        if (parents[i] == i) {
            found.items[found.count].first = i;
            found.of_stance[i] = found.count++;
        }
        found.items[found.of_stance[root_of(parents, i)]].size++;
    }
    qsort(found.items, found.count, sizeof *found.items, largest_first);
    for (uint32_t i = 0; i < found.count; i++)
        found.of_stance[found.items[i].first] = i;
    for (uint32_t i = 0; i < count; i++)
        found.of_stance[i] = found.of_stance[root_of(parents, i)];
    free(parents);
    return found;
}

void replay_islands_free(replay_islands *self)
{
    free(self->items);
    free(self->of_stance);
}
