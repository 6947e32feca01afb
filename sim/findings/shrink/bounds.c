/* Brings a block world to the origin, where its schematic has it, and trims the edges of a grid. */
#include "replay/base/vector.h"
#include "sim/findings/shrink/passes.h"

#include <stdlib.h>
#include <string.h>

static void shift_point(nav_vec3 *point, nav_cell by)
{
    *point = vec3_add(*point, cell_corner(by));
}

static void shift_points(scenario_points *points, nav_cell by)
{
    for (size_t i = 0; i < points->count; i++)
        shift_point(&points->items[i], by);
}

static void shift_boxes(scenario_boxes *boxes, nav_cell by)
{
    for (size_t i = 0; i < boxes->count; i++) {
        shift_point(&boxes->items[i].min, by);
        shift_point(&boxes->items[i].max, by);
    }
}

static void shift_fills(scenario_fills *fills, nav_cell by)
{
    for (size_t i = 0; i < fills->count; i++) {
        scenario_fill *fill = &fills->items[i];
        fill->from = (nav_cell){fill->from.x + by.x, fill->from.y + by.y, fill->from.z + by.z};
        fill->to = (nav_cell){fill->to.x + by.x, fill->to.y + by.y, fill->to.z + by.z};
    }
}

static void shift_agent(scenario_agent *agent, nav_cell by)
{
    shift_point(&agent->at, by);
    for (size_t i = 0; i < agent->goals.count; i++) {
        shift_point(&agent->goals.items[i].to, by);
        shift_points(&agent->goals.items[i].targets, by);
    }
}

static void shift_obstacle(scenario_obstacle *obstacle, nav_cell by)
{
    shift_point(&obstacle->at, by);
    shift_points(&obstacle->path, by);
    for (size_t i = 0; i < obstacle->keyframes.count; i++)
        shift_point(&obstacle->keyframes.items[i].at, by);
}

static void shift_expectation(scenario_expectation *expected, nav_cell by)
{
    shift_point(&expected->near.at, by);
    shift_point(&expected->route.from, by);
    shift_point(&expected->route.to, by);
    shift_boxes(&expected->avoids, by);
    shift_boxes(&expected->visits, by);
    shift_points(&expected->positions, by);
    shift_points(&expected->connected, by);
}

void scenario_shift(scenario *self, nav_cell by)
{
    shift_fills(&self->world.fills, by);
    for (size_t i = 0; i < self->world.links.count; i++) {
        shift_point(&self->world.links.items[i].from, by);
        shift_point(&self->world.links.items[i].to, by);
    }
    shift_point(&self->check.from, by);
    shift_point(&self->check.to, by);
    for (size_t i = 0; i < self->places.count; i++)
        shift_point(&self->places.items[i].at, by);
    for (size_t i = 0; i < self->agents.count; i++)
        shift_agent(&self->agents.items[i], by);
    for (size_t i = 0; i < self->obstacles.count; i++)
        shift_obstacle(&self->obstacles.items[i], by);
    for (size_t i = 0; i < self->entities.count; i++) {
        shift_point(&self->entities.items[i].at, by);
        shift_points(&self->entities.items[i].path, by);
    }
    for (size_t i = 0; i < self->threats.count; i++) {
        shift_point(&self->threats.items[i].at, by);
        shift_points(&self->threats.items[i].path, by);
    }
    for (size_t i = 0; i < self->events.count; i++) {
        shift_point(&self->events.items[i].to, by);
        shift_boxes(&self->events.items[i].enters, by);
        shift_fills(&self->events.items[i].fills, by);
    }
    for (size_t i = 0; i < self->expectations.count; i++)
        shift_expectation(&self->expectations.items[i], by);
}

void grid_resize(scenario_world *grid, int32_t columns, int32_t rows)
{
    while (grid->rows.count > 0)
        free(grid->rows.items[--grid->rows.count]);
    for (int32_t z = 0; z < rows; z++)
        *LIST_ADD(&grid->rows) = memset(allocate((size_t)columns + 1, 1), '.', (size_t)columns);
}

/* Every fill is a single cell by now. */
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
        nav_cell at = fills->items[i].from;
        if (at.x < 0 || at.z < 0 || at.x >= columns || at.z >= rows) {
            free(fills->items[i].block);
            fills->items[i] = fills->items[--fills->count];
        }
    }
    return shrinker_try(self, candidate);
}

static bool trim_grid(shrinker *self)
{
    static const nav_cell none = {0}, sides[] = {{1, 0, 0}, {0, 0, 1}};
    bool changed = false;
    for (size_t i = 0; i < COUNT_OF(sides); i++)
        while (try_trim(self, sides[i], none) || try_trim(self, none, sides[i]))
            changed = true;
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
