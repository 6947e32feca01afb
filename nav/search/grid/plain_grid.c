#include "nav/search/grid/plain_grid.h"

#include "nav/graph/grid/graph.h"

enum { ROWS_AHEAD = 8 }; /* of the closed bits, that are cleared before they are needed */

bool plain_grid_serves(const nav_search *search)
{
    const nav_graph *graph = search->graph;
    const mover *who = &graph->mover;
    if (!is_grid_graph(graph) || !grid_graph_is_uniform(graph) ||
        grid_diagonal_rule(who) != NAV_DIAGONALS_SWEPT || !search->costs.is_empty)
        return false;
    cell_range ends = grid_cells_under(graph, search->targets.ends);

    /* Steps are left out only where another way is strictly cheaper. */
    return who->diagonal_cost > who->straight_cost && who->diagonal_cost < 2 * who->straight_cost &&
           ends.min.x <= ends.max.x && ends.min.z <= ends.max.z &&
           grid_cell_count(graph) < NO_VISIT;
}

bool plain_grid_begin(nav_search *search, plain_grid *grid)
{
    const mover *who = &search->graph->mover;
    const nav_world *world = who->world;
    grid->search = search;
    grid->bits = world->bits;
    grid->columns = world->grid.columns;
    grid->straight = who->straight_cost;
    grid->diagonal = who->diagonal_cost;
    grid->cost_limit = search->cost_limit;
    grid->ends = grid_cells_under(search->graph, search->targets.ends);
    grid->aim =
        astar_has_heuristic(search) ? grid->ends : grid_cells_under(search->graph, world->bounds);
    grid->next = visit_of(grid_cell_of(search->graph, search->start), NO_VISIT, WAY_NOWHERE);
    grid->visits.count = 0;

    size_t size = plane_size(world->bits.open.line_bytes, world->grid.rows);
    if (size > grid->capacity &&
        !array_grow(&search->allocator, &grid->closed, &grid->capacity, size, 1))
        return false;
    grid->first_row = grid->next.z;
    grid->last_row = grid->next.z - 1;
    plain_grid_clear_rows(grid, grid->next.z, grid->next.z);
    return true;
}

static void clear_rows(plain_grid *grid, int32_t first, int32_t count)
{
    const bit_plane *plane = &grid->bits.open;
    memset(grid->closed + row_bit(plane, (nav_cell){.z = first}) / 8, 0,
           (size_t)(count * plane->line_bytes));
}

void plain_grid_clear_rows(plain_grid *grid, int32_t first, int32_t last)
{
    if (first < grid->first_row) {
        first = greater_int(first - ROWS_AHEAD, -1);
        clear_rows(grid, first, grid->first_row - first);
        grid->first_row = first;
    }
    if (last > grid->last_row) {
        last = lesser_int(last + ROWS_AHEAD, grid->search->graph->mover.world->grid.rows);
        clear_rows(grid, grid->last_row + 1, last - grid->last_row);
        grid->last_row = last;
    }
}

bool plain_grid_has_reached(const nav_search *search, node_id node)
{
    const plain_grid *grid = search->state;
    nav_cell cell = grid_cell_of(search->graph, node);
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

/* Adds the cells that come after the visit's parent, last first. */
static bool trace_jump(nav_search *search, const plain_grid *grid, grid_visit visit)
{
    nav_cell from = visit_cell(grid->visits.items[visit.parent]), to = visit_cell(visit);
    grid_span span = span_between(from, to);
    node_list *nodes = &search->nodes;
    if (!ARRAY_RESERVE(&search->allocator, nodes, (size_t)nodes->count + (size_t)span.longer))
        return false;
    nav_cell slant = {to.x < from.x ? -1 : 1, 0, to.z < from.z ? -1 : 1};
    node_id diagonal = plain_grid_node(grid, slant);
    node_id straight = plain_grid_node(grid, cell_after((nav_cell){0}, visit.way));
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
        if (!trace_jump(search, grid, visits[at]))
            return false;
    }
    if (!ARRAY_PUSH(&search->allocator, &search->nodes, search->start))
        return false;
    node_list_reverse(&search->nodes, 0);
    return true;
}

/* The three most like the last, and one to the side where a wall kept the parent from cutting
 * across. */
step_choice choose_steps(uint32_t around, uint32_t way)
{
    static const uint16_t ahead[] = {STEP_WEST | STEP_NORTH_WEST | STEP_NORTH,
                                     STEP_NORTH_WEST | STEP_NORTH | STEP_NORTH_EAST,
                                     STEP_NORTH | STEP_NORTH_EAST | STEP_EAST,
                                     STEP_NORTH_WEST | STEP_WEST | STEP_SOUTH_WEST,
                                     UINT16_MAX,
                                     STEP_NORTH_EAST | STEP_EAST | STEP_SOUTH_EAST,
                                     STEP_WEST | STEP_SOUTH_WEST | STEP_SOUTH,
                                     STEP_SOUTH_WEST | STEP_SOUTH | STEP_SOUTH_EAST,
                                     STEP_SOUTH | STEP_SOUTH_EAST | STEP_EAST};
    static const uint16_t sides[] = {[1] = STEP_WEST | STEP_EAST,
                                     [3] = STEP_NORTH | STEP_SOUTH,
                                     [5] = STEP_NORTH | STEP_SOUTH,
                                     [7] = STEP_WEST | STEP_EAST,
                                     [8] = 0};
    uint32_t around_parent = around << way >> WAY_NOWHERE;
    uint32_t as_good = (sides[way] & around_parent) << way >> WAY_NOWHERE;

    /* A step must end on an open cell, and cut no corner. */
    uint32_t across = (around & (STEP_WEST | STEP_EAST)) >> 3;
    uint32_t along = around & (STEP_NORTH | STEP_SOUTH);
    uint32_t open =
        around & (STEPS_STRAIGHT | ((across | across << 6) & (along >> 1 | along << 1)));
    uint32_t onward = open & (ahead[way] | (sides[way] & ~around_parent));
    return (step_choice){(uint16_t)(STEP_NOWHERE | (onward & ~as_good)),
                         (uint16_t)(onward & as_good)};
}
