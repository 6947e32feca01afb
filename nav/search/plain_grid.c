#include "nav/search/plain_grid.h"

#include "nav/graph/grid/graph.h"

bool plain_grid_of(const nav_search *search, plain_grid *grid)
{
    const nav_graph *graph = search->graph;
    const mover *who = &graph->who;
    const nav_world *world = who->world;
    if (world->kind != NAV_WORLD_GRID || !grid_graph_is_plain(graph) ||
        grid_diagonal_rule(who) != NAV_DIAGONALS_SWEPT || world->bits.weighted_cells ||
        graph->links.crossings.count || !search->costs.is_empty)
        return false;
    cell_range all = {.max = {world->grid.columns - 1, 0, world->grid.rows - 1}};
    cell_range ends = cells_shared(cells_spanned(search->targets.ends), all);
    if (ends.min.x > ends.max.x || ends.min.z > ends.max.z)
        return false;
    *grid = (plain_grid){&world->bits,
                         world->grid.columns,
                         who->straight_cost,
                         who->diagonal_cost,
                         search->cost_limit,
                         ends,
                         .aim = best_first_estimates(search) ? ends : all};

    /* Steps are left out only where another way is strictly cheaper, and are told apart by the
     * difference of their ends' ids. */
    return grid->diagonal > grid->straight && grid->diagonal < 2 * grid->straight &&
           grid->columns > 2 && (int64_t)grid->columns * world->grid.rows < NO_VISIT;
}

bool plain_grid_set_out(nav_search *search, plain_grid *grid)
{
    if (!plain_grid_of(search, grid))
        return false;
    if (!grid_memory_reset(&search->cells, &search->allocator, grid->bits,
                           search->graph->who.world->grid.rows,
                           plain_grid_cell(grid, search->start).z))
        search->status = NAV_SEARCH_OUT_OF_MEMORY;
    return true;
}

bool plain_grid_has_closed(const nav_search *search, node_id node)
{
    const grid_memory *memory = &search->cells;
    nav_cell cell =
        plain_grid_cell(&(plain_grid){.columns = search->graph->who.world->grid.columns}, node);
    return is_between(cell.z, memory->first_row, memory->last_row) &&
           grid_memory_is_closed(memory, cell);
}

/* The latest, or NO_VISIT. */
static uint32_t visit_to(const nav_search *search, node_id node)
{
    plain_grid grid = {.columns = search->graph->who.world->grid.columns};
    for (uint32_t i = search->cells.visits.count; i-- > 0;) {
        if (plain_grid_node(&grid, visit_cell(search->cells.visits.items[i])) == node)
            return i;
    }
    return NO_VISIT;
}

/* Adds the cells after `from` up to `to`, last first. */
static bool trace_jump(nav_search *search, const plain_grid *grid, nav_cell from, nav_cell to)
{
    grid_span span = span_to(from, (cell_range){to, to});
    node_list *trail = &search->trail;
    if (!ARRAY_RESERVE(&search->allocator, trail, (size_t)trail->count + (size_t)span.longer))
        return false;
    nav_cell slant = {sign_of(to.x - from.x), 0, sign_of(to.z - from.z)};
    node_id diagonal = plain_grid_node(grid, slant);
    node_id straight = plain_grid_node(grid, last_step(from, to));
    node_id node = plain_grid_node(grid, to), *added = trail->items + trail->count;
    for (int32_t left = span.longer; left > 0; left--) {
        *added++ = node;
        node -= left > span.shorter ? straight : diagonal;
    }
    trail->count += (uint32_t)span.longer;
    return true;
}

bool plain_grid_trace(nav_search *search)
{
    plain_grid grid = {.columns = search->graph->who.world->grid.columns};
    const grid_visit *visits = search->cells.visits.items;
    for (uint32_t at = visit_to(search, search->end);
         at != NO_VISIT && visits[at].parent != NO_VISIT; at = visits[at].parent) {
        if (!trace_jump(search, &grid, visit_cell(visits[visits[at].parent]),
                        visit_cell(visits[at])))
            return false;
    }
    if (!ARRAY_PUSH(&search->allocator, &search->trail, search->start))
        return false;
    node_list_reverse(&search->trail);
    return true;
}

static inline nav_cell step_between(int32_t columns, node_id from, node_id to)
{
    int32_t difference = (int32_t)to - (int32_t)from;
    int32_t z = (difference > 1) - (difference < -1);
    return (nav_cell){difference - z * columns, 0, z};
}

void plain_grid_moves(const nav_graph *graph, const node_list *trail, nav_move *moves)
{
    const mover *who = &graph->who;
    nav_vec3 position = moves[0].to.position;
    for (uint32_t i = 1; i < trail->count; i++) {
        nav_cell step =
            step_between(who->world->grid.columns, trail->items[i - 1], trail->items[i]);
        bool diagonal = step.x & step.z;
        position = vec_add(position, cell_corner(step));
        moves[i] = (nav_move){{position, NAV_MODE_GROUND},
                              diagonal ? NAV_MOVE_DIAGONAL : NAV_MOVE_WALK,
                              .cost = diagonal ? who->diagonal_cost : who->straight_cost};
    }
}
