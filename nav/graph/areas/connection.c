/* The terrain's islands give the answer unless something is laid over them. Then two greedy floods
 * head for each other, one from each end. They take a clear patch in one step, and go through the
 * cells of a troubled one when the clear ones near it are spent. The answer is exact, and nothing
 * is kept that a moving threat could spoil. */
#include "nav/graph/areas/connection.h"

#include "nav/graph/areas/trouble.h"
#include "nav/graph/caution.h"

/* Added to the distance left, in cells, so that fine work is put off. */
enum { FINE_PENALTY = 48 };

typedef struct {
    nav_graph *graph;
    trouble over;
    patchwork *work;
    nav_cell aims[2];
    bool met;
} floods;

static inline patch_note *inspect(floods *both, uint32_t index)
{
    patchwork *work = both->work;
    const nav_allocator *allocator = &both->graph->allocator;
    patch_note *note = &work->notes[index];
    if (note->is_inspected)
        return note;
    *note = (patch_note){.detail = NO_INDEX};
    note->is_inspected =
        graph_allocated(both->graph, ARRAY_PUSH(allocator, &work->inspected, index));
    if (trouble_touches(&both->over, &work->patches.items[index]) &&
        graph_allocated(both->graph, ARRAY_PUSH(allocator, &work->details, (patch_detail){0})))
        note->detail = work->details.count - 1;
    return note;
}

static void enqueue(floods *both, int side, uint32_t index)
{
    patch_note *note = &both->work->notes[index];
    note->is_taken[side] = true;
    nav_cell at = both->work->patches.items[index].corner, aim = both->aims[side];
    int32_t x = greater_int(at.x - aim.x, aim.x - at.x),
            z = greater_int(at.z - aim.z, aim.z - at.z);
    int32_t key =
        greater_int(x, z) + lesser_int(x, z) / 2 + (note->detail != NO_INDEX) * FINE_PENALTY;
    graph_allocated(both->graph, heap_push(&both->graph->allocator, &both->work->queues[side],
                                           (heap_entry){key, index}));
}

static void take_whole(floods *both, int side, uint32_t index)
{
    const patch_note *note = &both->work->notes[index];
    both->met |= note->is_taken[!side];
    if (!note->is_taken[side])
        enqueue(both, side, index);
}

/* Enters a patch at those of the cells that it has. */
static void enter(floods *both, int side, uint32_t index, const sheet *cells)
{
    const sheet *own = &both->work->patches.items[index].cells;
    if (!sheets_meet(cells, own))
        return;
    const patch_note *note = inspect(both, index);
    if (note->detail == NO_INDEX) {
        take_whole(both, side, index);
        return;
    }
    sheet *reached = &both->work->details.items[note->detail].reached[side], after;
    uint16_t gained = 0;
    for (int z = 0; z < SHEET_SIDE; z++) {
        after.rows[z] = reached->rows[z] | (cells->rows[z] & own->rows[z]);
        gained |= after.rows[z] ^ reached->rows[z];
    }
    *reached = after;
    if (gained && !note->is_taken[side])
        enqueue(both, side, index);
}

/* Returns all that the side has reached of a troubled patch. */
static sheet flood_patch(floods *both, int side, uint32_t index)
{
    patch_note *note = &both->work->notes[index];
    patch_detail *detail = &both->work->details.items[note->detail];
    if (!detail->has_moves)
        detail->moves = trouble_leaves(&both->over, &both->work->patches.items[index]);
    detail->has_moves = true;
    note->is_taken[side] = false;
    sheet_flood(&detail->reached[side], &detail->moves);
    both->met |= sheets_meet(&detail->reached[0], &detail->reached[1]);
    return detail->reached[side];
}

static void spread(floods *both, int side, uint32_t index)
{
    const patchwork *work = both->work;
    const patch *here = &work->patches.items[index];
    bool is_clear = work->notes[index].detail == NO_INDEX;
    sheet reached = is_clear ? here->cells : flood_patch(both, side, index);
    for (uint32_t i = here->first_border; i < here[1].first_border; i++) {
        patch_border border = work->borders.items[i];
        if (is_clear && inspect(both, border.patch)->detail == NO_INDEX) {
            take_whole(both, side, border.patch);
        } else {
            sheet shared = sheet_handed_on(&reached, border.way);
            enter(both, side, border.patch, &shared);
        }
    }
}

/* Until they meet or one runs dry. Each time, the one whose next step looks better takes it, but
 * neither falls far behind, since it may be the one that is shut in. */
static void flood(floods *both)
{
    min_heap *queues = both->work->queues;
    const bool *failed = &both->graph->who.out_of_memory;
    for (uint32_t turn = 0; !both->met && !*failed && queues[0].count && queues[1].count; turn++) {
        int side = (queues[1].items[0].key < queues[0].items[0].key) != (turn % 4 == 3);
        spread(both, side, heap_pop(&queues[side]).item);
    }
}

static void set_out(floods *both, int side, nav_cell cell)
{
    sheet alone = {{0}};
    sheet_add(&alone, cell_in_sheet(cell));
    enter(both, side, patch_at(both->work, cell), &alone);
}

static uint32_t island_of(const patchwork *work, nav_cell cell)
{
    return work->patches.items[patch_at(work, cell)].island;
}

bool grid_connects(nav_graph *graph, const world_view *solids, const nav_caution *caution,
                   node_id start, const node_list *goals)
{
    patchwork *work = patchwork_of(graph);
    if (!work)
        return false;
    nav_cell from = grid_cell_of(graph, start);
    floods both = {graph, {graph, solids, caution}, work, .aims[1] = from};
    for (uint32_t i = 0; i < goals->count; i++) {
        nav_cell goal = grid_cell_of(graph, goals->items[i]);
        if (island_of(work, goal) != island_of(work, from))
            continue;
        if (!solids && !caution_forbids_any(caution, graph->who.world))
            return true;
        both.aims[0] = goal;
        set_out(&both, 1, goal);
    }
    set_out(&both, 0, from);
    flood(&both);

    work->queues[0].count = work->queues[1].count = work->details.count = 0;
    while (work->inspected.count)
        work->notes[work->inspected.items[--work->inspected.count]] = (patch_note){0};
    return both.met;
}
