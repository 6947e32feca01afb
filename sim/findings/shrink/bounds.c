/* Brings a block world to the origin, where its schematic has it, and trims the edges of a grid. */
#include "sim/findings/shrink/passes.h"

#include <stdlib.h>
#include <string.h>

void grid_resize(scenario_world *grid, int32_t columns, int32_t rows)
{
    while (grid->rows.count > 0)
        free(grid->rows.items[--grid->rows.count]);
    for (int32_t z = 0; z < rows; z++)
        *LIST_ADD(&grid->rows) = memset(allocate((size_t)columns + 1, 1), '.', (size_t)columns);
}

static bool try_trim(shrinker *self, nav_cell low, nav_cell high)
{
    const scenario_world *grid = &self->best.world;
    int32_t columns = (int32_t)strlen(grid->rows.items[0]) - low.x - high.x;
    int32_t rows = (int32_t)grid->rows.count - low.z - high.z;
    if (columns < 1 || rows < 1)
        return false;
    scenario candidate = scenario_copy(&self->best);
    grid_resize(&candidate.world, columns, rows);
    scenario_shift(&candidate, (nav_cell){-low.x, 0, -low.z});
    scenario_fills *fills = &candidate.world.fills;
    for (size_t i = fills->count; i-- > 0;) {
        scenario_fill *fill = &fills->items[i];
        cell_span left = span_shared(span_between(fill->from, fill->to),
                                     (cell_span){.max = {columns - 1, 0, rows - 1}});
        fill->from = left.min;
        fill->to = left.max;
        if (span_volume(left) == 0) {
            free(fill->block);
            *fill = fills->items[--fills->count];
        }
    }
    return shrinker_try(self, candidate);
}

static bool trim_grid(shrinker *self)
{
    static const nav_cell none = {0};
    bool changed = false;
    for (int32_t step = NAV_GRID_SIDE_LIMIT / 2; step > 0; step /= 2) {
        const nav_cell sides[] = {{step, 0, 0}, {0, 0, step}};
        for (size_t i = 0; i < COUNT_OF(sides); i++)
            while (try_trim(self, sides[i], none) || try_trim(self, none, sides[i]))
                changed = true;
    }
    return changed;
}

static bool move_to_origin(shrinker *self)
{
    problem why;
    if (!simulator_load(self->sim, &self->best, &why))
        return false;
    nav_cell corner = nav_cell_at(nav_world_bounds(self->sim->world).min);
    if (corner.x == 0 && corner.y == 0 && corner.z == 0)
        return false;
    scenario candidate = scenario_copy(&self->best);
    scenario_shift(&candidate, (nav_cell){-corner.x, -corner.y, -corner.z});
    return shrinker_try(self, candidate);
}

bool shrink_bounds(shrinker *self)
{
    if (self->best.world.kind == NAV_WORLD_SURFACES)
        return false; /* moving them would move the samples, and round every corner anew */
    return self->best.world.kind == NAV_WORLD_GRID ? trim_grid(self) : move_to_origin(self);
}
