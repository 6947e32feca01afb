#include "nav/search/grid/plain_grid.h"

#include "nav/graph/grid/graph.h"

static cell_range all_cells(const nav_grid_def *grid)
{
    return (cell_range){.max = {grid->columns - 1, 0, grid->rows - 1}};
}

static cell_range end_cells(const nav_search *search)
{
    return cells_shared(cells_spanned(search->targets.ends),
                        all_cells(&search->graph->who.world->grid));
}

bool plain_grid_serves(const nav_search *search)
{
    const nav_graph *graph = search->graph;
    const mover *who = &graph->who;
    if (!is_grid_graph(graph) || !grid_graph_is_uniform(graph) ||
        grid_diagonal_rule(who) != NAV_DIAGONALS_SWEPT || !search->costs.is_empty)
        return false;
    cell_range ends = end_cells(search);

    /* Steps are left out only where another way is strictly cheaper. */
    return who->diagonal_cost > who->straight_cost && who->diagonal_cost < 2 * who->straight_cost &&
           ends.min.x <= ends.max.x && ends.min.z <= ends.max.z &&
           (int64_t)who->world->grid.columns * who->world->grid.rows < NO_VISIT;
}

static nav_cell cell_of_node(const plain_grid *grid, node_id node)
{
    return (nav_cell){(int32_t)node % grid->columns, 0, (int32_t)node / grid->columns};
}

bool plain_grid_begin(nav_search *search, plain_grid *grid)
{
    const mover *who = &search->graph->who;
    const nav_world *world = who->world;
    grid->search = search;
    grid->bits = &world->bits;
    grid->columns = world->grid.columns;
    grid->straight = who->straight_cost;
    grid->diagonal = who->diagonal_cost;
    grid->cost_limit = search->cost_limit;
    grid->ends = end_cells(search);
    grid->aim = astar_has_heuristic(search) ? grid->ends : all_cells(&world->grid);

    nav_cell start = cell_of_node(grid, search->start);
    grid->next = visit_of(start, NO_VISIT, WAY_NOWHERE);
    grid->visits.count = 0;
    grid->first_row = start.z;
    grid->last_row = start.z - 1;
    uint8_t *bytes = grid->closed.bytes;
    size_t size = plane_size(world->bits.planes[TO_EAST].line_bytes, world->grid.rows);
    if (size > grid->capacity && !array_grow(&search->allocator, &bytes, &grid->capacity, size, 1))
        return false;
    grid->closed = world->bits.planes[TO_EAST];
    grid->closed.bytes = bytes;
    plain_grid_clear_rows(grid, start.z, start.z);
    return true;
}

static void clear(bit_plane *plane, int32_t first, int32_t last)
{
    if (first <= last)
        memset(plane->bytes + row_bit(plane, (nav_cell){.z = first}) / 8, 0,
               (size_t)((last - first + 1) * plane->line_bytes));
}

void plain_grid_clear_rows(plain_grid *grid, int32_t first, int32_t last)
{
    clear(&grid->closed, first, grid->first_row - 1);
    clear(&grid->closed, grid->last_row + 1, last);
    grid->first_row = lesser_int(grid->first_row, first);
    grid->last_row = greater_int(grid->last_row, last);
}

bool plain_grid_has_reached(const nav_search *search, node_id node)
{
    const plain_grid *grid = search->state;
    nav_cell cell = cell_of_node(grid, node);
    return is_between(cell.z, grid->first_row, grid->last_row) && plain_grid_is_closed(grid, cell);
}

/* The latest, or NO_VISIT. */
static uint32_t visit_to(const plain_grid *grid, node_id node)
{
    for (uint32_t i = grid->visits.count; i-- > 0;) {
        if (plain_grid_node(grid, visit_cell(grid->visits.items[i])) == node)
            return i;
    }
    return NO_VISIT;
}

/* Adds the cells after `from` up to `to`, last first. */
static bool trace_jump(nav_search *search, const plain_grid *grid, nav_cell from, nav_cell to)
{
    grid_span span = span_to(from, (cell_range){to, to});
    node_list *nodes = &search->nodes;
    if (!ARRAY_RESERVE(&search->allocator, nodes, (size_t)nodes->count + (size_t)span.longer))
        return false;
    nav_cell slant = {sign_of(to.x - from.x), 0, sign_of(to.z - from.z)};
    node_id diagonal = plain_grid_node(grid, slant);
    node_id straight = plain_grid_node(grid, last_step(from, to));
    node_id node = plain_grid_node(grid, to), *added = nodes->items + nodes->count;
    for (int32_t left = span.longer; left > 0; left--) {
        *added++ = node;
        node -= left > span.shorter ? straight : diagonal;
    }
    NAV_ASSERT(node == plain_grid_node(grid, from));
    nodes->count += (uint32_t)span.longer;
    return true;
}

bool plain_grid_trace(nav_search *search)
{
    const plain_grid *grid = search->state;
    const grid_visit *visits = grid->visits.items;
    for (uint32_t at = visit_to(grid, search->end); at != NO_VISIT && visits[at].parent != NO_VISIT;
         at = visits[at].parent) {
        if (!trace_jump(search, grid, visit_cell(visits[visits[at].parent]),
                        visit_cell(visits[at])))
            return false;
    }
    if (!ARRAY_PUSH(&search->allocator, &search->nodes, search->start))
        return false;
    node_list_reverse(&search->nodes, 0);
    return true;
}
