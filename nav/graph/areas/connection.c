/* The terrain's islands give the answer unless something is laid over them. Then two greedy floods
 * head for each other, one from each end. They take a clear patch in one step, and go cell by cell
 * through a troubled one only when the clear ones near it are spent. The answer is exact, and
 * nothing is kept that a moving threat could spoil. */
#include "nav/graph/areas/connection.h"

#include "nav/graph/areas/patches.h"
#include "nav/graph/caution.h"

enum { REACHED_FROM_START = 1, REACHED_FROM_GOAL = 2, INSPECTED = 4, TROUBLED = 8 };

/* Added to the distance left, in cells, so that fine work is put off. */
enum { FINE_PENALTY = 256 };

/* A place is a node, or after all of those a patch. In a queue, this bit stands for the rim of a
 * clear patch, where it meets the troubled ones. */
#define RIM (UINT32_C(1) << 31)

typedef struct {
    nav_graph *graph;
    const world_view *solids;
    const nav_caution *caution;
    patchwork *work;
    uint32_t first_patch;
    nav_cell aims[2];
    bool met;
} floods;

static void set_mark(floods *both, uint32_t place, unsigned mark)
{
    patchwork *work = both->work;
    if (work->marks[place] ||
        graph_allocated(both->graph, ARRAY_PUSH(&both->graph->allocator, &work->marked, place)))
        work->marks[place] = (uint8_t)(work->marks[place] | mark);
}

/* Whether a solid or a threat could touch any move that starts or ends in the patch. */
static bool is_troubled(floods *both, uint32_t index)
{
    const uint8_t *mark = &both->work->marks[both->first_patch + index];
    if (!(*mark & INSPECTED)) {
        const mover *who = &both->graph->who;
        cell_range cells = both->work->patches.items[index].extent;
        nav_box box =
            box_union(body_box(&who->body,
                               grid_graph_position(both->graph, cells.min.x - 1, cells.min.z - 1)),
                      body_box(&who->body,
                               grid_graph_position(both->graph, cells.max.x + 1, cells.max.z + 1)));
        bool troubled =
            caution_barrier(both->caution, who, box, vec(0, 0, 0)).kind != NAV_HIT_NOTHING ||
            (both->solids && !view_fits(both->solids, box));
        set_mark(both, both->first_patch + index, INSPECTED | (troubled ? TROUBLED : 0));
    }
    return *mark & TROUBLED;
}

static uint32_t place_of(floods *both, node_id node)
{
    uint32_t index = both->work->patch_of[node];
    return is_troubled(both, index) ? node : both->first_patch + index;
}

static void enqueue(floods *both, int side, uint32_t item)
{
    uint32_t place = item & ~RIM;
    bool is_node = place < both->first_patch;
    nav_cell at = is_node ? grid_cell_of(both->graph, place)
                          : both->work->patches.items[place - both->first_patch].extent.min;
    int32_t x = greater_int(at.x - both->aims[side].x, both->aims[side].x - at.x);
    int32_t z = greater_int(at.z - both->aims[side].z, both->aims[side].z - at.z);
    int32_t key = greater_int(x, z) + lesser_int(x, z) / 2 + (is_node || item & RIM) * FINE_PENALTY;
    graph_allocated(both->graph, heap_push(&both->graph->allocator, &both->work->queues[side],
                                           (heap_entry){key, item}));
}

static bool has_reached(const floods *both, int side, uint32_t place)
{
    return both->work->marks[place] & (side ? REACHED_FROM_GOAL : REACHED_FROM_START);
}

static void reach(floods *both, int side, uint32_t place)
{
    if (has_reached(both, side, place))
        return;
    both->met |= has_reached(both, !side, place);
    set_mark(both, place, side ? REACHED_FROM_GOAL : REACHED_FROM_START);
    enqueue(both, side, place);
}

static void spread_from_node(floods *both, int side, node_id node)
{
    const mover *who = &both->graph->who;
    nav_vec3 from = graph_stance(both->graph, node).position;
    edge_list edges = graph_edges(both->graph, node);
    for (const graph_edge *edge = edges.items; edges.count--; edge++) {
        uint32_t place = place_of(both, edge->to);
        if (has_reached(both, side, place))
            continue;
        nav_vec3 to = graph_stance(both->graph, edge->to).position;
        if (!caution_forbids(both->caution, who, from, to) &&
            (!both->solids || leg_is_clear(both->solids, &who->body, from, to)))
            reach(both, side, place);
    }
}

static void spread_from_patch(floods *both, int side, uint32_t place)
{
    const patch *here = &both->work->patches.items[place - both->first_patch];
    bool beside_trouble = false;
    for (uint32_t i = here->first_neighbour; i < here[1].first_neighbour; i++) {
        uint32_t neighbour = both->work->neighbours.items[i];
        if (is_troubled(both, neighbour))
            beside_trouble = true;
        else
            reach(both, side, both->first_patch + neighbour);
    }
    if (beside_trouble)
        enqueue(both, side, place | RIM);
}

static void spread_from_rim(floods *both, int side, uint32_t index)
{
    cell_range cells = both->work->patches.items[index].extent;
    FOR_CELLS (cell, cells) {
        bool on_rim = cell.x == cells.min.x || cell.x == cells.max.x || cell.z == cells.min.z ||
                      cell.z == cells.max.z;
        node_id node = grid_node_of(both->graph, cell.x, cell.z);
        if (on_rim && both->work->patch_of[node] == index)
            spread_from_node(both, side, node);
    }
}

/* Until they meet or one runs dry. Each time, the one whose next step looks better takes it, but
 * neither falls far behind, since it may be the one that is shut in. */
static void flood(floods *both)
{
    min_heap *queues = both->work->queues;
    for (uint32_t turn = 0; !both->met && queues[0].count && queues[1].count; turn++) {
        int side = (queues[1].items[0].key < queues[0].items[0].key) != (turn % 4 == 3);
        uint32_t item = heap_pop(&queues[side]).item;
        if (item & RIM)
            spread_from_rim(both, side, (item & ~RIM) - both->first_patch);
        else if (item < both->first_patch)
            spread_from_node(both, side, item);
        else
            spread_from_patch(both, side, item);
    }
}

static uint32_t island_of(const patchwork *work, node_id node)
{
    return work->patches.items[work->patch_of[node]].island;
}

bool grid_connects(nav_graph *graph, const world_view *solids, const nav_caution *caution,
                   node_id start, const node_list *goals)
{
    patchwork *work = patchwork_of(graph);
    if (!work)
        return false;
    floods both = {graph, solids, caution, work, .first_patch = grid_cell_count(graph)};
    both.aims[1] = grid_cell_of(graph, start);
    for (uint32_t i = 0; i < goals->count; i++) {
        if (island_of(work, goals->items[i]) != island_of(work, start))
            continue;
        both.met |= !solids && !caution_forbids_any(caution, graph->who.world);
        both.aims[0] = grid_cell_of(graph, goals->items[i]);
        reach(&both, 1, place_of(&both, goals->items[i]));
    }
    reach(&both, 0, place_of(&both, start));
    flood(&both);

    work->queues[0].count = work->queues[1].count = 0;
    while (work->marked.count)
        work->marks[work->marked.items[--work->marked.count]] = 0;
    return both.met;
}
