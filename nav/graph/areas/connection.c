/* Whether a route exists on a grid, at a small part of the cost of finding it.
 *
 * The terrain's islands give the answer unless something is laid over them. Then two greedy floods
 * head for each other, one from each end. They take a clear component in one step, and go through
 * the cells of one that has barriers when the clear ones near it are spent. The answer is exact,
 * and nothing is kept that a moving threat could spoil. */
#include "nav/graph/areas/components.h"

#include "nav/graph/caution.h"

/* Added to the distance left, in cells, so that fine work is put off. */
enum { FINE_PENALTY = 48 };

typedef struct {
    barriers over;
    component_map *map;
    nav_cell aims[2]; /* by side: 0 floods from the start, and 1 from the goals */
    uint32_t turn;
    int side; /* whose turn it is */
    bool met;
} floods;

static inline component_note *inspect(floods *both, uint32_t index)
{
    component_map *map = both->map;
    component_note *note = &map->notes[index];
    if (note->is_inspected)
        return note;
    *note = (component_note){.detail = NO_INDEX};
    note->is_inspected =
        graph_allocated(both->over.graph, ARRAY_PUSH(&map->allocator, &map->inspected, index));
    if (barriers_touch(&both->over, &map->components.items[index]) &&
        graph_allocated(both->over.graph,
                        ARRAY_PUSH(&map->allocator, &map->details, (component_detail){0})))
        note->detail = map->details.count - 1;
    return note;
}

static void enqueue(floods *both, int side, uint32_t index)
{
    component_note *note = &both->map->notes[index];
    note->is_taken[side] = true;
    nav_cell at = both->map->components.items[index].corner, aim = both->aims[side];
    int32_t x = greater_int(at.x - aim.x, aim.x - at.x),
            z = greater_int(at.z - aim.z, aim.z - at.z);
    int32_t key =
        greater_int(x, z) + lesser_int(x, z) / 2 + (note->detail != NO_INDEX) * FINE_PENALTY;
    graph_allocated(both->over.graph, heap_push(&both->map->allocator, &both->map->queues[side],
                                                (heap_entry){key, .item = index}));
}

static void take_whole(floods *both, int side, uint32_t index)
{
    const component_note *note = &both->map->notes[index];
    both->met |= note->is_taken[!side];
    if (!note->is_taken[side])
        enqueue(both, side, index);
}

/* Enters a component at those of the cells that it has. */
static void enter(floods *both, int side, uint32_t index, const bitboard *cells)
{
    const bitboard *own = &both->map->components.items[index].cells;
    if (!bitboards_meet(cells, own))
        return;
    const component_note *note = inspect(both, index);
    if (note->detail == NO_INDEX) {
        take_whole(both, side, index);
        return;
    }
    bitboard *reached = &both->map->details.items[note->detail].reached[side], after;
    uint16_t gained = 0;
    for (int z = 0; z < SECTOR_SIDE; z++) {
        after.rows[z] = reached->rows[z] | (cells->rows[z] & own->rows[z]);
        gained |= after.rows[z] ^ reached->rows[z];
    }
    *reached = after;
    if (gained && !note->is_taken[side])
        enqueue(both, side, index);
}

/* Returns all that the side has reached of a component that has barriers. */
static bitboard flood_component(floods *both, int side, uint32_t index)
{
    component_note *note = &both->map->notes[index];
    component_detail *detail = &both->map->details.items[note->detail];
    if (!detail->has_moves)
        detail->moves = barriers_leave(&both->over, &both->map->components.items[index]);
    detail->has_moves = true;
    note->is_taken[side] = false;
    bitboard_flood(&detail->reached[side], &detail->moves);
    both->met |= bitboards_meet(&detail->reached[0], &detail->reached[1]);
    return detail->reached[side];
}

static bool expand(void *context, open_entry entry)
{
    floods *both = context;
    const int side = both->side;
    const uint32_t index = entry.item;
    const component_map *map = both->map;
    const component *here = &map->components.items[index];
    bool is_clear = map->notes[index].detail == NO_INDEX;
    bitboard reached = is_clear ? here->cells : flood_component(both, side, index);
    for (uint32_t i = here->first_border; i < here[1].first_border; i++) {
        component_border border = map->borders.items[i];
        if (is_clear && inspect(both, border.component)->detail == NO_INDEX) {
            take_whole(both, side, border.component);
        } else {
            bitboard shared = bitboard_shared(&reached, border.way);
            enter(both, side, border.component, &shared);
        }
    }
    return !both->over.graph->mover.out_of_memory;
}

/* They go on until they meet or one runs dry. The one whose next step looks better takes it, but
 * neither falls far behind, since it may be the one that is shut in. */
static void *peek(void *context, open_entry *best)
{
    floods *both = context;
    min_heap *queues = both->map->queues;
    if (both->met || !queues[0].count || !queues[1].count)
        return NULL;
    both->side = (queues[1].items->priority < queues[0].items->priority) != (both->turn++ % 4 == 3);
    return heap_peek(&queues[both->side], best);
}

static nav_cell cell_in_sector(nav_cell cell)
{
    return (nav_cell){cell.x % SECTOR_LAST, 0, cell.z % SECTOR_LAST};
}

/* One that holds the cell, in which the body must fit. */
static uint32_t component_at(const component_map *map, nav_cell cell)
{
    uint32_t index =
        map->first_components[cell.z / SECTOR_LAST * map->columns + cell.x / SECTOR_LAST];
    while (!bitboard_has(&map->components.items[index].cells, cell_in_sector(cell)))
        index++;
    NAV_ASSERT(index < map->components.count - 1);
    return index;
}

static void start_at(floods *both, int side, nav_cell cell)
{
    bitboard alone = {{0}};
    bitboard_add(&alone, cell_in_sector(cell));
    enter(both, side, component_at(both->map, cell), &alone);
}

bool grid_connects(nav_graph *graph, const world_view *solids, const nav_caution *caution,
                   node_id start, const node_list *goals)
{
    NAV_ASSERT(is_grid_graph(graph) && !graph->links.usable.count);
    component_map *map = component_map_of(graph);
    if (!map)
        return false;
    nav_cell from = grid_cell_of(graph, start);
    floods both = {{graph, solids, caution}, map, .aims[1] = from};
    const uint32_t island = root_of(map->islands, component_at(map, from));
    for (uint32_t i = 0; i < goals->count; i++) {
        nav_cell goal = grid_cell_of(graph, goals->items[i]);
        if (root_of(map->islands, component_at(map, goal)) != island)
            continue;
        if (!solids && !caution_forbids_any(caution, graph->mover.world))
            return true;
        both.aims[0] = goal;
        start_at(&both, 1, goal);
    }
    start_at(&both, 0, from);
    best_first_flood((best_first){{peek, heap_pop, &both}, .expand = expand, &both});

    map->queues[0].count = map->queues[1].count = map->details.count = 0;
    while (map->inspected.count)
        map->notes[map->inspected.items[--map->inspected.count]] = (component_note){0};
    return both.met;
}
