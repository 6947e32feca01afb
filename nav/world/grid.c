/* Grid worlds: a terrain letter for each cell. */
#include "nav/world/world.h"

nav_grid_def nav_grid_defaults(void)
{
    return (nav_grid_def){.size = sizeof(nav_grid_def),
                          .costs = {['.'] = 1, ['G'] = 1, ['S'] = 1},
                          .straight_cost = 1,
                          .diagonal_cost = SQRT_2};
}

static bool grid_def_is_valid(const nav_grid_def *def)
{
    if (def->size != sizeof *def || !def->cells || def->diagonals > NAV_DIAGONALS_NONE ||
        !in_range(def->columns, 1, NAV_GRID_SIDE_LIMIT) ||
        !in_range(def->rows, 1, NAV_GRID_SIDE_LIMIT) || !(def->straight_cost > 0) ||
        !in_range(def->diagonal_cost / def->straight_cost, 1, 2))
        return false;
    for (size_t letter = 0; letter < COUNT_OF(def->costs); letter++) {
        if (!in_range(def->costs[letter], 0, NAV_COST_MULTIPLIER_LIMIT))
            return false;
    }
    return true;
}

nav_world *nav_world_create_grid(const nav_grid_def *def)
{
    nav_world *world =
        grid_def_is_valid(def) ? world_allocate(&def->allocator, NAV_WORLD_GRID) : NULL;
    if (!world)
        return NULL;
    size_t size = (size_t)def->columns * (size_t)def->rows;
    world->terrain = memory_copy(&world->allocator, def->cells, size);
    if (!world->terrain || !grid_bits_create(&world->bits, &world->allocator, def)) {
        nav_world_destroy(world);
        return NULL;
    }
    world->grid = *def;
    world->grid.cells = world->terrain;
    world->bounds = (nav_box){.max = vec(def->columns, 1, def->rows)};
    world->bounded = true;
    return world;
}

const nav_grid_def *nav_world_grid(const nav_world *world)
{
    return world->kind == NAV_WORLD_GRID ? &world->grid : NULL;
}

nav_error nav_world_paint(nav_world *world, nav_cell from, nav_cell to, uint8_t letter)
{
    if (world->kind != NAV_WORLD_GRID)
        return NAV_ERROR_ARGUMENT;
    cell_range asked = cells_between(from, to);
    cell_range cells = {{greater_int(asked.min.x, 0), 0, greater_int(asked.min.z, 0)},
                        {lesser_int(asked.max.x, world->grid.columns - 1), 0,
                         lesser_int(asked.max.z, world->grid.rows - 1)}};
    if (cells.min.x > cells.max.x || cells.min.z > cells.max.z)
        return NAV_OK;
    FOR_CELLS (cell, cells) {
        grid_bits_change(&world->bits, cell, grid_cost(world, cell.x, cell.z),
                         world->grid.costs[letter]);
        world->terrain[cell.z * world->grid.columns + cell.x] = letter;
    }
    world_note_edit(world, cells);
    return NAV_OK;
}
