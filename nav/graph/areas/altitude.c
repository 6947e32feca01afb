/* How far each cell is from a wall. Seen as heights, open ground is a hill and a narrow place is a
 * pass between two. */
#include "nav/graph/areas/split.h"

enum {
    UNMEASURED = UINT16_MAX,
    UNSEEN_WALL = 1,
    /* A lone wall that is no longer than this share of the map's side is a boulder. */
    BOULDERS_PER_SIDE = 48
};

/* Visits the wall that `first` is part of, and clears it away if it is a boulder. */
static bool visit_wall(const nav_graph *graph, const nav_allocator *pool, uint16_t *altitudes,
                       node_id first, node_list *wall)
{
    const nav_grid_def *grid = &graph->mover.world->grid;
    cell_range extent = {grid_cell_of(graph, first), grid_cell_of(graph, first)};
    wall->count = 0;
    altitudes[first] = 0;
    bool room = ARRAY_PUSH(pool, wall, first);
    for (uint32_t i = 0; room && i < wall->count; i++) {
        nav_cell cell = grid_cell_of(graph, wall->items[i]);
        extent =
            (cell_range){cells_between(extent.min, cell).min, cells_between(extent.max, cell).max};
        cell_range around = grid_around(graph, cell);
        FOR_CELLS (next, around) {
            node_id node = grid_node_of(graph, next.x, next.z);
            if (altitudes[node] != UNSEEN_WALL)
                continue;
            altitudes[node] = 0;
            room &= ARRAY_PUSH(pool, wall, node);
        }
    }
    int32_t length = greater_int(extent.max.x - extent.min.x, extent.max.z - extent.min.z) + 1;
    bool alone = extent.min.x > 0 && extent.min.z > 0 && extent.max.x < grid->columns - 1 &&
                 extent.max.z < grid->rows - 1;
    bool boulder = alone && length <= 1 + lesser_int(grid->columns, grid->rows) / BOULDERS_PER_SIDE;
    for (uint32_t i = 0; boulder && i < wall->count; i++)
        altitudes[wall->items[i]] = UNMEASURED;
    return room;
}

/* Half of a chamfer transform, with `sign` 1 from the first cell and with -1 from the last. Its
 * steps and knight's moves keep within 2% of the true distance. */
static void sweep(const nav_graph *graph, uint16_t *altitudes, int32_t sign)
{
    static const struct {
        int32_t x, z, length;
    } steps[] = {{1, 0, 5},  {0, 1, 5},   {1, 1, 7},  {-1, 1, 7},
                 {2, 1, 11}, {-2, 1, 11}, {1, 2, 11}, {-1, 2, 11}};
    uint32_t count = grid_cell_count(graph);
    for (uint32_t i = 0; i < count; i++) {
        node_id node = sign > 0 ? i : count - 1 - i;
        nav_cell cell = grid_cell_of(graph, node);
        int32_t least = altitudes[node];
        for (size_t step = 0; least && step < COUNT_OF(steps); step++) {
            node_id from =
                grid_node_of(graph, cell.x - sign * steps[step].x, cell.z - sign * steps[step].z);
            least = lesser_int(least, (from == NO_NODE ? 0 : altitudes[from]) + steps[step].length);
        }
        altitudes[node] = (uint16_t)least;
    }
}

uint16_t *altitudes_measure(const nav_graph *graph, const nav_allocator *pool)
{
    uint32_t count = grid_cell_count(graph);
    uint16_t *altitudes = memory_zeroed(pool, count * sizeof *altitudes);
    if (!altitudes)
        return NULL;
    for (node_id node = 0; node < count; node++) {
        nav_cell cell = grid_cell_of(graph, node);
        altitudes[node] = grid_graph_fits(graph, cell.x, cell.z) ? UNMEASURED : UNSEEN_WALL;
    }
    node_list wall = {0};
    for (node_id node = 0; node < count; node++) {
        if (altitudes[node] == UNSEEN_WALL && !visit_wall(graph, pool, altitudes, node, &wall))
            return NULL;
    }
    sweep(graph, altitudes, 1);
    sweep(graph, altitudes, -1);
    return altitudes;
}
