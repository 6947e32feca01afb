#include "sim/outside/labels.h"

#include <math.h>
#include <string.h>

#define SAME_PLACE 1e-3

enum { MOVES_KEPT = 4096 };

void labels_add_route(labelled_moves *self, nav_vec3 from, nav_way way, const move_label *labels)
{
    if (self->count > (size_t)2 * MOVES_KEPT) {
        memmove(self->items, self->items + self->count - MOVES_KEPT,
                MOVES_KEPT * sizeof *self->items);
        self->count = MOVES_KEPT;
    }
    size_t first = self->count;
    for (uint32_t i = 0; i < way.count; i++)
        *LIST_ADD(self) =
            (labelled_move){i ? way.points[i - 1] : from, way.points[i], .label = labels[i]};
    for (uint32_t i = 0; i < way.action_count; i++)
        self->items[first + way.actions[i].point].acts = true;
}

move_label labels_find(const labelled_moves *self, nav_vec3 from, nav_vec3 to)
{
    bool is_action = nav_distance(from, to) <= SAME_PLACE;
    move_label found = {0};
    double least = INFINITY;
    for (size_t i = 0; i < self->count; i++) {
        const labelled_move *move = &self->items[i];
        double gap = nav_distance(move->from, from);
        bool matches =
            is_action ? move->acts && gap <= SAME_PLACE : nav_distance(move->to, to) <= SAME_PLACE;
        if (matches && gap <= least) {
            found = move->label;
            least = gap;
        }
    }
    return found;
}
