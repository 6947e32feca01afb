/* The graph of a grid: a node for each cell. It stores no edges. */
#include "nav/graph/grid/graph.h"

/* Works out where the body fits, for the nodes in `nodes`. Each row is scanned for runs of open
 * cells as wide as the body, and `stacked` counts for each column the rows in a row with one. */
static bool measure_clearance(grid_graph *grid, cell_range nodes)
{
    const mover *who = &grid->base.mover;
    nav_cell span = grid->span;
    nav_cell ahead = {(span.x - 1) / 2, 0, (span.z - 1) / 2}; /* from a node to its last cell */
    size_t width = (size_t)nodes.max.x - (size_t)nodes.min.x + 1;
    int32_t *stacked = memory_zeroed(&grid->base.allocator, width * sizeof *stacked);
    if (!stacked)
        return false;
    for (int32_t row = nodes.min.z - span.z + 1; row <= nodes.max.z; row++) {
        int32_t run = 0;
        for (int32_t column = nodes.min.x - span.x + 1; column <= nodes.max.x; column++) {
            run = view_grid_cost(&who->view, column + ahead.x, row + ahead.z) > 0 ? run + 1 : 0;
            if (column < nodes.min.x)
                continue;
            int32_t *rows = &stacked[column - nodes.min.x];
            *rows = run >= span.x ? *rows + 1 : 0;
            if (row >= nodes.min.z)
                grid->clearance[row * who->world->grid.columns + column] = *rows >= span.z;
        }
    }
    memory_free(&grid->base.allocator, stacked);
    return true;
}

static void grid_forget(nav_graph *graph, nav_box edited)
{
    grid_graph *grid = (grid_graph *)graph;
    pool_destroy(grid->areas);
    pool_destroy(grid->components);
    grid->areas = NULL;
    grid->components = NULL;
    nav_box touched = box_grow(edited, greater(grid->span.x, grid->span.z), 0);
    if (grid->clearance)
        graph_allocated(graph, measure_clearance(grid, grid_cells_under(graph, touched)));
}

static int32_t cells_across(double radius)
{
    return floor_int(2 * radius - CONTACT) + 1;
}

static bool grid_prepare(nav_graph *graph, const nav_graph_def *def)
{
    grid_graph *grid = (grid_graph *)graph;
    const mover *who = &graph->mover;
    grid->span =
        (nav_cell){cells_across(who->body.radius), 1, cells_across(body_radius_z(&who->body))};
    grid->in_cell = vec(grid->span.x % 2 / 2.0, 0, grid->span.z % 2 / 2.0);
    if (grid_diagonal_rule(who) == NAV_DIAGONALS_NONE)
        graph->mover.least_diagonal_cost = 2 * who->straight_cost;
    if (grid->span.x == 1 && grid->span.z == 1 && !who->body.flying && !own_terrain(&who->body))
        return true;
    grid->clearance = memory_zeroed(&graph->allocator, grid_cell_count(graph));
    return grid->clearance && measure_clearance(grid, grid_cells_under(graph, def->world->bounds));
}

/* The cell's multiplier, or 0 if the body cannot stand there. */
static inline double standing_cost(const nav_graph *graph, int32_t column, int32_t row)
{
    if (grid_graph_is_plain(graph))
        return grid_cost(graph->mover.world, column, row);
    return grid_graph_fits(graph, column, row) ? view_grid_cost(&graph->mover.view, column, row)
                                               : 0;
}

/* Steps go both ways, and differ only in which cell is entered and so sets the cost. */
static inline edge_list grid_steps(nav_graph *graph, node_id node, graph_direction direction)
{
    static const nav_cell steps[] = {{1, 0, 0}, {0, 0, 1},  {-1, 0, 0},  {0, 0, -1},
                                     {1, 0, 1}, {-1, 0, 1}, {-1, 0, -1}, {1, 0, -1}};
    const mover *who = &graph->mover;
    int32_t columns = who->world->grid.columns;
    int32_t column = (int32_t)node % columns;
    int32_t row = (int32_t)node / columns;
    nav_diagonals rule = grid_diagonal_rule(who);
    double own_multiplier = standing_cost(graph, column, row);
    int step_count = own_multiplier == 0 ? 0 : rule == NAV_DIAGONALS_NONE ? 4 : 8;

    graph_edge *edges = ((grid_graph *)graph)->edges;
    uint32_t count = 0;
    bool open[8];
    for (int i = 0; i < step_count; i++) {
        double multiplier = standing_cost(graph, column + steps[i].x, row + steps[i].z);
        bool diagonal = i >= 4;
        open[i] = multiplier > 0;

        /* A box sweeps a diagonal clear exactly when it fits in both of the cells beside it. */
        if (!open[i] ||
            (diagonal && rule == NAV_DIAGONALS_SWEPT && !(open[i - 4] && open[(i - 3) % 4])))
            continue;
        multiplier = direction == GRAPH_FORWARD ? multiplier : own_multiplier;
        nav_cost cost = diagonal ? who->diagonal_cost : who->straight_cost;
        edges[count++] = (graph_edge){
            .to = (node_id)((int32_t)node + steps[i].z * columns + steps[i].x),
            .kind = diagonal ? NAV_MOVE_DIAGONAL : NAV_MOVE_WALK,
            .cost = multiplier == 1 ? cost : (nav_cost)((double)cost * multiplier) + 1};
    }
    return (edge_list){edges, count};
}

static edge_list grid_edges(nav_graph *graph, node_id node)
{
    return grid_steps(graph, node, GRAPH_FORWARD);
}

static edge_list grid_predecessors(nav_graph *graph, node_id node)
{
    return grid_steps(graph, node, GRAPH_BACKWARD);
}

static nav_stance grid_stance(const nav_graph *graph, node_id node)
{
    nav_cell cell = grid_cell_of(graph, node);
    return (nav_stance){grid_graph_position(graph, cell.x, cell.z), NAV_MODE_GROUND};
}

static void grid_find(nav_graph *graph, nav_box box, node_list *found)
{
    int32_t columns = graph->mover.world->grid.columns;
    cell_range cells = grid_cells_under(graph, box);
    FOR_CELLS (cell, cells) {
        if (box_holds(box, grid_graph_position(graph, cell.x, cell.z)) &&
            grid_graph_fits(graph, cell.x, cell.z))
            graph_allocated(
                graph, ARRAY_PUSH(&graph->allocator, found, (node_id)(cell.z * columns + cell.x)));
    }
}

static nav_box grid_sources(const nav_graph *graph, nav_vec3 position)
{
    (void)graph;
    return box_grow(box_of_point(position), 1, 0);
}

static bool grid_moves_along(const nav_graph *graph, const node_list *nodes, nav_move *moves)
{
    if (!grid_graph_is_uniform(graph))
        return false;
    const mover *who = &graph->mover;
    nav_vec3 position = moves[0].to.position;
    for (uint32_t i = 1; i < nodes->count; i++) {
        int32_t difference = (int32_t)nodes->items[i] - (int32_t)nodes->items[i - 1];
        int32_t z = (difference > 1) - (difference < -1);
        int32_t x = difference - z * who->world->grid.columns;
        position = vec_add(position, vec(x, 0, z));
        moves[i] = (nav_move){{position, NAV_MODE_GROUND},
                              x & z ? NAV_MOVE_DIAGONAL : NAV_MOVE_WALK,
                              .cost = x & z ? who->diagonal_cost : who->straight_cost};
    }
    return true;
}

const graph_kind grid_graph_kind = {
    .size = sizeof(grid_graph),
    .prepare = grid_prepare,
    .forget = grid_forget,
    .stance = grid_stance,
    .edges = grid_edges,
    .find = grid_find,
    .sources = grid_sources,
    .predecessors = grid_predecessors,
    .moves_along = grid_moves_along,
    .cuts_corners = true,
};
