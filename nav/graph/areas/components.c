#include "nav/graph/areas/components.h"

static const cell_range WHOLE_SECTOR = {.max = {SECTOR_LAST, 0, SECTOR_LAST}};

/* Takes out of `open` the cells that are joined to the first, which is in row `first_row`. */
static component take_component(bitboard *open, const move_boards *moves, nav_cell corner,
                                int first_row)
{
    component made = {.corner = corner};
    bitboard_add(&made.cells, (nav_cell){__builtin_ctz(open->rows[first_row]), 0, first_row});
    bitboard_flood(&made.cells, moves);
    uint32_t columns = 0;
    int last_row = first_row;
    for (int z = first_row; z < SECTOR_SIDE && made.cells.rows[z]; last_row = z++) {
        open->rows[z] ^= made.cells.rows[z];
        columns |= made.cells.rows[z];
    }
    made.extent = (cell_range){{corner.x + __builtin_ctz(columns), 0, corner.z + first_row},
                               {corner.x + 31 - __builtin_clz(columns), 0, corner.z + last_row}};
    return made;
}

static bool add_components(const nav_graph *graph, component_map *map, int32_t sector)
{
    nav_cell corner = {sector % map->columns * SECTOR_LAST, 0, sector / map->columns * SECTOR_LAST};
    bitboard open = {{0}};
    FOR_CELLS (cell, WHOLE_SECTOR) {
        if (grid_graph_fits(graph, corner.x + cell.x, corner.z + cell.z))
            bitboard_add(&open, cell);
    }
    move_boards moves = move_boards_among(&open, grid_diagonal_rule(&graph->mover));
    bool room = true;
    for (int z = 0; z < SECTOR_SIDE; z++) {
        while (room && open.rows[z])
            room = ARRAY_PUSH(&map->allocator, &map->components,
                              take_component(&open, &moves, corner, z));
    }
    map->first_components[sector + 1] = map->components.count;
    return room;
}

/* Each also joins two islands. */
static bool add_borders(component_map *map, uint32_t index, compass_point way)
{
    const component *own = &map->components.items[index];
    int32_t x = own->corner.x / SECTOR_LAST + (way == TO_EAST) - (way == TO_WEST);
    int32_t z = own->corner.z / SECTOR_LAST + (way == TO_SOUTH) - (way == TO_NORTH);
    if (x < 0 || x == map->columns || z < 0 || z == map->rows)
        return true;
    bitboard shared = bitboard_shared(&own->cells, way);
    const uint32_t *first = &map->first_components[z * map->columns + x];
    for (uint32_t other = first[0]; other < first[1]; other++) {
        if (!bitboards_meet(&shared, &map->components.items[other].cells))
            continue;
        uint32_t root = root_of(map->islands, index);
        map->islands[root_of(map->islands, other)] = root;
        if (!ARRAY_PUSH(&map->allocator, &map->borders, ((component_border){other, way})))
            return false;
    }
    return true;
}

static bool build(const nav_graph *graph, component_map *map)
{
    const nav_allocator *allocator = &map->allocator;
    const nav_grid_def *grid = &graph->mover.world->grid;
    map->columns = (grid->columns - 1) / SECTOR_LAST + 1;
    map->rows = (grid->rows - 1) / SECTOR_LAST + 1;
    int32_t sector_count = map->columns * map->rows;
    map->first_components =
        memory_zeroed(allocator, ((size_t)sector_count + 1) * sizeof *map->first_components);
    bool room = map->first_components != NULL;
    for (int32_t sector = 0; room && sector < sector_count; sector++)
        room = add_components(graph, map, sector);

    const uint32_t count = map->components.count;
    map->notes = memory_zeroed(allocator, count * sizeof *map->notes);
    map->islands = memory_zeroed(allocator, count * sizeof *map->islands);
    room = room && map->notes && map->islands;
    for (uint32_t i = 0; room && i < count; i++)
        map->islands[i] = i;
    for (uint32_t i = 0; room && i < count; i++) {
        map->components.items[i].first_border = map->borders.count;
        for (compass_point way = TO_EAST; room && way < COMPASS_POINTS; way++)
            room = add_borders(map, i, way);
    }
    return room &&
           ARRAY_PUSH(allocator, &map->components, (component){.first_border = map->borders.count});
}

component_map *component_map_of(nav_graph *graph)
{
    grid_graph *grid = (grid_graph *)graph;
    if (grid->components)
        return grid->components;
    component_map *map = pool_create(&graph->allocator, sizeof *map);
    if (graph_allocated(graph, map && build(graph, map)))
        grid->components = map;
    else
        pool_destroy(map);
    return grid->components;
}
