/* Finds the positions of a scenario by its tables of keys, so that none is forgotten. */
#include "replay/base/vector.h"
#include "sim/scenario/schema.h"

static void shift_cell(nav_cell *cell, nav_cell by)
{
    *cell = (nav_cell){cell->x + by.x, cell->y + by.y, cell->z + by.z};
}

static void shift_fills(scenario_fills *fills, nav_cell by)
{
    for (size_t i = 0; i < fills->count; i++) {
        shift_cell(&fills->items[i].from, by);
        shift_cell(&fills->items[i].to, by);
    }
}

static void shift(const value_type *type, void *value, nav_cell by)
{
    if (type == &position_type || type == &point_type || type == &corner_type) {
        *(nav_vec3 *)value = vec3_add(*(nav_vec3 *)value, cell_corner(by));
    } else if (type == &cell_type) {
        shift_cell(value, by);
    } else if (type == &fills_type) {
        shift_fills(value, by);
    } else if (type == &world_type) {
        shift(&fills_type, &((scenario_world *)value)->fills, by);
        shift(&links_type, &((scenario_world *)value)->links, by);
    } else if (type->stored == STORED_LIST) {
        any_list list = list_load(value);
        for (size_t i = 0; i < list.count; i++)
            shift(type->item, list.items + i * type->item->size, by);
    } else if (type->stored == STORED_RECORD) {
        for (const field *row = type->fields; row->key; row++)
            shift(row->type, (char *)value + row->offset, by);
    }
}

void scenario_shift(scenario *self, nav_cell by)
{
    shift(&scenario_type, self, by);
}
