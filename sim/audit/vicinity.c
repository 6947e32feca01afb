#include "sim/audit/vicinity.h"

#include "replay/base/vector.h"

#include <stdlib.h>

typedef struct vicinity_point {
    nav_vec3 at;
    uint32_t number;
    uint32_t earlier; /* in its cell; or NO_PLACE */
} vicinity_point;

/* Cells are two reaches wide, so all that is in reach of a point is in those of a box's corners. */
static XXH128_hash_t cell_of(const vicinity *self, nav_vec3 point)
{
    return point_key(cell_corner(nav_cell_at(vec3_scale(point, 0.5 / self->reach))));
}

static uint32_t last_in_cell(const vicinity *self, nav_vec3 point)
{
    index_by_point *cells = self->last_in_cell;
    ptrdiff_t found = cells ? hmgeti(cells, cell_of(self, point)) : -1;
    return found < 0 ? NO_PLACE : (uint32_t)cells[found].value;
}

void vicinity_add(vicinity *self, nav_vec3 point, uint32_t number)
{
    vicinity_point added = {point, number, last_in_cell(self, point)};
    hmput(self->last_in_cell, cell_of(self, point), self->points.count);
    *LIST_ADD(&self->points) = added;
}

uint32_t vicinity_find(const vicinity *self, nav_vec3 point)
{
    nav_box around = box_grown((nav_box){point, point}, self->reach);
    uint32_t nearest = NO_PLACE;
    double least = self->reach;
    for (unsigned corner = 0; corner < 8; corner++) {
        uint32_t index = last_in_cell(self, box_corner(around, corner));
        for (; index != NO_PLACE; index = self->points.items[index].earlier) {
            double distance = nav_distance(point, self->points.items[index].at);
            if (distance <= least) {
                least = distance;
                nearest = self->points.items[index].number;
            }
        }
    }
    return nearest;
}

void vicinity_free(vicinity *self)
{
    free(self->points.items);
    hmfree(self->last_in_cell);
}
