/* Cutting a grid into areas at its narrow places. */
#ifndef NAV_GRAPH_AREAS_SPLIT_H
#define NAV_GRAPH_AREAS_SPLIT_H

#include "nav/graph/grid/graph.h"

/* For each cell, its distance from the nearest wall in fifths of a cell, and 0 in a wall. Walls
 * that are too small to divide the ground do not count. All that it allocates is left in the pool.
 * NULL when memory runs out. */
uint16_t *altitudes_measure(const nav_graph *graph, const nav_allocator *pool);

/* Gives each cell where the body fits an area, numbered from 0 in the order of their first cells,
 * and the others NAV_NO_AREA. False when memory runs out. */
bool areas_split(const nav_graph *graph, uint32_t *area_of, uint32_t *area_count);

/* The root of a tree in which each item holds its parent's index. */
static inline uint32_t root_of(uint32_t *parents, uint32_t item)
{
    while (parents[item] != item)
        item = parents[item] = parents[parents[item]];
    return item;
}

static inline uint32_t grid_cell_count(const nav_graph *graph)
{
    const nav_grid_def *grid = &graph->who.world->grid;
    return (uint32_t)(grid->columns * grid->rows);
}

static inline nav_cell grid_cell_of(const nav_graph *graph, node_id node)
{
    uint32_t columns = (uint32_t)graph->who.world->grid.columns;
    return (nav_cell){(int32_t)(node % columns), 0, (int32_t)(node / columns)};
}

/* NO_NODE outside the grid. */
static inline node_id grid_node_of(const nav_graph *graph, int32_t column, int32_t row)
{
    const nav_world *world = graph->who.world;
    return grid_holds(world, column, row) ? (node_id)(row * world->grid.columns + column) : NO_NODE;
}

/* The cell and its eight neighbours, as far as they are on the grid. */
static inline cell_range grid_around(const nav_graph *graph, nav_cell cell)
{
    const nav_grid_def *grid = &graph->who.world->grid;
    return cells_shared((cell_range){{cell.x - 1, 0, cell.z - 1}, {cell.x + 1, 0, cell.z + 1}},
                        (cell_range){.max = {grid->columns - 1, 0, grid->rows - 1}});
}

static inline cell_range cells_including(cell_range cells, nav_cell cell)
{
    return (cell_range){cells_between(cells.min, cell).min, cells_between(cells.max, cell).max};
}

#endif
