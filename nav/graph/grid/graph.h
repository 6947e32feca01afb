/* What the searches that know about grids need of a grid's graph.
 *
 * Node `row * columns + column` is the body centred on the fewest whole cells that hold it. Along
 * an axis on which that is an odd number it stands at the cell's middle, and otherwise on the
 * cell's lower edge. So wherever the box fits, it fits at a node nearby. */
#ifndef NAV_GRAPH_GRID_GRAPH_H
#define NAV_GRAPH_GRID_GRAPH_H

#include "nav/graph/graph.h"

typedef struct area_map area_map;
typedef struct component_map component_map;

typedef struct {
    nav_graph base;
    graph_edge edges[8];
    nav_cell span;      /* the cells that the body covers */
    nav_vec3 in_cell;   /* where it stands, from its cell's corner */
    uint8_t *clearance; /* for each cell, whether it fits. NULL if the grid's costs tell */
    area_map *areas;    /* these two are pools, and NULL until they are needed */
    component_map *components;
} grid_graph;

/* An outside pathfinder's graph is not one, whatever its world. */
static inline bool is_grid_graph(const nav_graph *graph)
{
    return graph->kind == &grid_graph_kind;
}

/* Whether the body can stand just where the grid is open, at the grid's costs. */
static inline bool grid_graph_is_plain(const nav_graph *graph)
{
    return !((const grid_graph *)graph)->clearance;
}

/* Whether, besides, every move is a step at the plain cost, told by the difference of its ids. */
static inline bool grid_graph_is_uniform(const nav_graph *graph)
{
    const nav_world *world = graph->mover.world;
    return grid_graph_is_plain(graph) && !world->bits.weighted_cells &&
           !graph->links.usable.count && world->grid.columns > 2;
}

static inline uint32_t grid_cell_count(const nav_graph *graph)
{
    const nav_grid_def *grid = &graph->mover.world->grid;
    return (uint32_t)(grid->columns * grid->rows);
}

static inline nav_cell grid_cell_of(const nav_graph *graph, node_id node)
{
    uint32_t columns = (uint32_t)graph->mover.world->grid.columns;
    return (nav_cell){(int32_t)(node % columns), 0, (int32_t)(node / columns)};
}

/* NO_NODE outside the grid. */
static inline node_id grid_node_of(const nav_graph *graph, int32_t column, int32_t row)
{
    const nav_world *world = graph->mover.world;
    return grid_holds(world, column, row) ? (node_id)(row * world->grid.columns + column) : NO_NODE;
}

/* Those of the cells that are on the grid. */
static inline cell_range grid_clip(const nav_graph *graph, cell_range cells)
{
    const nav_grid_def *grid = &graph->mover.world->grid;
    return cells_shared(cells, (cell_range){.max = {grid->columns - 1, 0, grid->rows - 1}});
}

static inline cell_range grid_cells_under(const nav_graph *graph, nav_box box)
{
    return grid_clip(graph, cells_spanned(box_between_heights(box, 0, 0)));
}

/* The cell and its eight neighbours. */
static inline cell_range grid_around(const nav_graph *graph, nav_cell cell)
{
    return grid_clip(graph, (cell_range){{cell.x - 1, 0, cell.z - 1}, {cell.x + 1, 0, cell.z + 1}});
}

/* False outside the grid. */
static inline bool grid_graph_fits(const nav_graph *graph, int32_t column, int32_t row)
{
    const nav_world *world = graph->mover.world;
    if (grid_graph_is_plain(graph))
        return grid_cost(world, column, row) > 0;
    return grid_holds(world, column, row) &&
           ((const grid_graph *)graph)->clearance[row * world->grid.columns + column];
}

static inline nav_vec3 grid_graph_position(const nav_graph *graph, int32_t column, int32_t row)
{
    return vec_add(vec(column, 0, row), ((const grid_graph *)graph)->in_cell);
}

static inline nav_diagonals grid_diagonal_rule(const mover *who)
{
    nav_diagonals of_world = who->world->grid.diagonals;
    return of_world > who->model.diagonals ? of_world : who->model.diagonals;
}

#endif
