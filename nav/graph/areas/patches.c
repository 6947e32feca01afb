#include "nav/graph/areas/patches.h"

static const cell_range WHOLE_SHEET = {.max = {SHEET_LAST, 0, SHEET_LAST}};

void patchwork_destroy(const nav_allocator *allocator, patchwork *work)
{
    if (!work)
        return;
    const void *held[] = {work->first_patches,   work->patches.items,   work->borders.items,
                          work->notes,           work->inspected.items, work->details.items,
                          work->queues[0].items, work->queues[1].items, work};
    for (size_t i = 0; i < COUNT_OF(held); i++)
        memory_free(allocator, held[i]);
}

uint32_t patch_at(const patchwork *work, nav_cell cell)
{
    uint32_t index = work->first_patches[cell.z / SHEET_LAST * work->columns + cell.x / SHEET_LAST];
    while (!sheet_has(&work->patches.items[index].cells, cell_in_sheet(cell)))
        index++;
    return index;
}

/* Takes out of `open` the cells that are joined to the first, which is in row `first_row`. */
static patch take_patch(sheet *open, const sheet_moves *moves, nav_cell corner, int first_row)
{
    patch made = {.corner = corner};
    sheet_add(&made.cells, (nav_cell){__builtin_ctz(open->rows[first_row]), 0, first_row});
    sheet_flood(&made.cells, moves);
    uint32_t columns = 0;
    int last_row = first_row;
    for (int z = first_row; z < SHEET_SIDE && made.cells.rows[z]; last_row = z++) {
        open->rows[z] ^= made.cells.rows[z];
        columns |= made.cells.rows[z];
    }
    made.extent = (cell_range){{corner.x + __builtin_ctz(columns), 0, corner.z + first_row},
                               {corner.x + 31 - __builtin_clz(columns), 0, corner.z + last_row}};
    return made;
}

static bool add_patches(const nav_graph *graph, patchwork *work, int32_t square)
{
    nav_cell corner = {square % work->columns * SHEET_LAST, 0, square / work->columns * SHEET_LAST};
    sheet open = {{0}};
    FOR_CELLS (cell, WHOLE_SHEET) {
        if (grid_graph_fits(graph, corner.x + cell.x, corner.z + cell.z))
            sheet_add(&open, cell);
    }
    sheet_moves moves = sheet_moves_among(&open, grid_diagonal_rule(&graph->who));
    bool room = true;
    for (int z = 0; z < SHEET_SIDE; z++) {
        while (room && open.rows[z])
            room =
                ARRAY_PUSH(&graph->allocator, &work->patches, take_patch(&open, &moves, corner, z));
    }
    work->first_patches[square + 1] = work->patches.count;
    return room;
}

static bool add_borders(const nav_allocator *allocator, patchwork *work, const patch *own,
                        compass_point way)
{
    int32_t x = own->corner.x / SHEET_LAST + (way == TO_EAST) - (way == TO_WEST);
    int32_t z = own->corner.z / SHEET_LAST + (way == TO_SOUTH) - (way == TO_NORTH);
    if (x < 0 || x == work->columns || z < 0 || z == work->rows)
        return true;
    sheet shared = sheet_handed_on(&own->cells, way);
    const uint32_t *first = &work->first_patches[z * work->columns + x];
    bool room = true;
    for (uint32_t other = first[0]; room && other < first[1]; other++) {
        if (sheets_meet(&shared, &work->patches.items[other].cells))
            room = ARRAY_PUSH(allocator, &work->borders, ((patch_border){other, way}));
    }
    return room;
}

static bool find_islands(const nav_allocator *allocator, patchwork *work)
{
    uint32_t count = work->patches.count - 1;
    patch *patches = work->patches.items;
    uint32_t *parents = memory_zeroed(allocator, work->patches.count * sizeof *parents);
    if (!parents)
        return false;
    for (uint32_t i = 0; i < count; i++)
        parents[i] = i;
    for (uint32_t i = 0; i < count; i++) {
        for (uint32_t j = patches[i].first_border; j < patches[i + 1].first_border; j++) {
            uint32_t root = root_of(parents, i);
            parents[root_of(parents, work->borders.items[j].patch)] = root;
        }
    }
    for (uint32_t i = 0; i < count; i++)
        patches[i].island = root_of(parents, i);
    memory_free(allocator, parents);
    return true;
}

static bool patchwork_build(const nav_graph *graph, patchwork *work)
{
    const nav_allocator *allocator = &graph->allocator;
    const nav_grid_def *grid = &graph->who.world->grid;
    work->columns = (grid->columns - 1) / SHEET_LAST + 1;
    work->rows = (grid->rows - 1) / SHEET_LAST + 1;
    int32_t square_count = work->columns * work->rows;
    work->first_patches =
        memory_zeroed(allocator, ((size_t)square_count + 1) * sizeof *work->first_patches);
    bool room = work->first_patches != NULL;
    for (int32_t square = 0; room && square < square_count; square++)
        room = add_patches(graph, work, square);
    for (uint32_t i = 0; room && i < work->patches.count; i++) {
        work->patches.items[i].first_border = work->borders.count;
        for (compass_point way = TO_EAST; room && way < COMPASS_POINTS; way++)
            room = add_borders(allocator, work, &work->patches.items[i], way);
    }
    if (!room ||
        !ARRAY_PUSH(allocator, &work->patches, (patch){.first_border = work->borders.count}))
        return false;
    work->notes = memory_zeroed(allocator, work->patches.count * sizeof *work->notes);
    return work->notes && find_islands(allocator, work);
}

patchwork *patchwork_of(nav_graph *graph)
{
    grid_graph *grid = (grid_graph *)graph;
    if (grid->patchwork)
        return grid->patchwork;
    patchwork *work = memory_zeroed(&graph->allocator, sizeof *work);
    if (graph_allocated(graph, work && patchwork_build(graph, work)))
        grid->patchwork = work;
    else
        patchwork_destroy(&graph->allocator, work);
    return grid->patchwork;
}
