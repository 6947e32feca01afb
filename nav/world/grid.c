/* Grid worlds: a terrain letter for each cell, and a copy of which are open as bits. */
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

static bool plane_create(bit_plane *plane, const nav_allocator *allocator, compass_point direction,
                         ptrdiff_t cell_bits, const nav_grid_def *grid)
{
    bool by_rows = direction == TO_EAST || direction == TO_WEST,
         mirrored = direction == TO_WEST || direction == TO_NORTH;
    ptrdiff_t lines = by_rows ? grid->rows : grid->columns;
    ptrdiff_t length = (by_rows ? grid->columns : grid->rows) * cell_bits;

    /* The closed cell after one line is also the one before the next. */
    ptrdiff_t line_bytes = length / 8 + 1;
    ptrdiff_t along = mirrored ? -cell_bits : cell_bits, across = 8 * line_bytes;
    *plane = (bit_plane){memory_zeroed(allocator, plane_size(line_bytes, lines)), line_bytes,
                         .origin = 8 + across + (mirrored ? length - cell_bits : 0),
                         .per_x = by_rows ? along : across, .per_z = by_rows ? across : along};
    return plane->bytes != NULL;
}

/* Notes that a cell's multiplier has changed; 0 is wall. Its stops, and its neighbours', are yet to
 * be marked. */
static inline void bits_change(grid_bits *bits, nav_cell cell, double before, double after)
{
    bits->weighted_cells += after > 0 && after != 1;
    bits->weighted_cells -= before > 0 && before != 1;
    size_t bit = row_bit(&bits->open, cell);
    bits->open.bytes[bit / 8] ^= (uint8_t)(((before > 0) != (after > 0)) << bit % 8);
}

static inline void set_stop(const bit_plane *stops, nav_cell cell, uint32_t stop)
{
    size_t bit = plane_bit(stops, cell);
    uint32_t others = stops->bytes[bit / 8] & ~((uint32_t)(STOP_WALL | STOP_TURN) << bit % 8);
    stops->bytes[bit / 8] = (uint8_t)(others | stop << bit % 8);
}

static void mark_stops(const grid_bits *bits, nav_cell cell, uint32_t around)
{
    const uint32_t across = STEP_NORTH | STEP_SOUTH, along = STEP_WEST | STEP_EAST;
    const uint32_t turns[] = {[TO_EAST] = around & across & ~(around << 1),
                              [TO_WEST] = around & across & ~(around >> 1),
                              [TO_SOUTH] = around & along & ~(around << 3),
                              [TO_NORTH] = around & along & ~(around >> 3)};
    for (compass_point to = 0; to < COMPASS_POINTS; to++)
        set_stop(&bits->stops[to], cell,
                 around & STEP_NOWHERE ? (turns[to] ? STOP_TURN : 0) : STOP_WALL);
}

static bool bits_create(grid_bits *bits, const nav_allocator *allocator, const nav_grid_def *grid)
{
    bool room = plane_create(&bits->open, allocator, TO_EAST, 1, grid);
    for (compass_point to = 0; room && to < COMPASS_POINTS; to++)
        room = plane_create(&bits->stops[to], allocator, to, STOP_BITS, grid);
    if (!room)
        return false;
    for (int32_t z = 0; z < grid->rows; z++) {
        set_stop(&bits->stops[TO_EAST], (nav_cell){grid->columns, 0, z}, STOP_WALL);
        set_stop(&bits->stops[TO_WEST], (nav_cell){-1, 0, z}, STOP_WALL);
    }
    for (int32_t x = 0; x < grid->columns; x++) {
        set_stop(&bits->stops[TO_SOUTH], (nav_cell){x, 0, grid->rows}, STOP_WALL);
        set_stop(&bits->stops[TO_NORTH], (nav_cell){x, 0, -1}, STOP_WALL);
    }
    const uint8_t *letter = grid->cells;
    cell_range all = {.max = {grid->columns - 1, 0, grid->rows - 1}};
    FOR_CELLS (cell, all)
        bits_change(bits, cell, 0, grid->costs[*letter++]);
    FOR_CELLS (cell, all) {
        uint32_t around = rows_around(&bits->open, cell);
        if (around != STEPS_ALL)
            mark_stops(bits, cell, around);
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
    world->terrain = memory_copy(&world->pool, def->cells, size);
    if (!world->terrain || !bits_create(&world->bits, &world->pool, def)) {
        nav_world_destroy(world);
        return NULL;
    }
    world->grid = *def;
    world->grid.cells = world->terrain;
    world->bounds = (nav_box){.max = vec(def->columns, 1, def->rows)};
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
    from.y = to.y = 0;
    cell_range all = {.max = {world->grid.columns - 1, 0, world->grid.rows - 1}};
    cell_range cells = cells_shared(cells_between(from, to), all);
    if (cells.min.x > cells.max.x || cells.min.z > cells.max.z)
        return NAV_OK;
    FOR_CELLS (cell, cells) {
        bits_change(&world->bits, cell, grid_cost(world, cell.x, cell.z),
                    world->grid.costs[letter]);
        world->terrain[cell.z * world->grid.columns + cell.x] = letter;
    }
    cell_range near = cells_shared(all, (cell_range){{cells.min.x - 1, 0, cells.min.z - 1},
                                                     {cells.max.x + 1, 0, cells.max.z + 1}});
    FOR_CELLS (cell, near)
        mark_stops(&world->bits, cell, rows_around(&world->bits.open, cell));
    world_note_edit(world, cells);
    return NAV_OK;
}
