#include "nav/graph/areas/patches.h"

#include <string.h>

enum { SQUARE = 16 };

void patchwork_destroy(const nav_allocator *allocator, patchwork *work)
{
    if (!work)
        return;
    const void *held[] = {
        work->patch_of,     work->patches.items,   work->neighbours.items, work->marks,
        work->marked.items, work->queues[0].items, work->queues[1].items,  work};
    for (size_t i = 0; i < COUNT_OF(held); i++)
        memory_free(allocator, held[i]);
}

/* Gathers the patch that `first` is in. It lists as its neighbours the nodes that it leads to,
 * whose patches may not be made yet. */
static bool add_patch(nav_graph *graph, patchwork *work, node_id first)
{
    nav_cell origin = grid_cell_of(graph, first);
    patch made = {{origin, origin}, .first_neighbour = work->neighbours.count};
    node_id pending[SQUARE * SQUARE];
    uint32_t pending_count = 1;
    pending[0] = first;
    work->patch_of[first] = work->patches.count;
    bool room = true;
    while (pending_count) {
        edge_list edges = graph_edges(graph, pending[--pending_count]);
        for (const graph_edge *edge = edges.items; edges.count--; edge++) {
            if (work->patch_of[edge->to] == work->patches.count)
                continue;
            nav_cell cell = grid_cell_of(graph, edge->to);
            if (cell.x / SQUARE != origin.x / SQUARE || cell.z / SQUARE != origin.z / SQUARE) {
                room &= ARRAY_PUSH(&graph->allocator, &work->neighbours, edge->to);
                continue;
            }
            work->patch_of[edge->to] = work->patches.count;
            made.extent = cells_including(made.extent, cell);
            pending[pending_count++] = edge->to;
        }
    }
    return room && ARRAY_PUSH(&graph->allocator, &work->patches, made);
}

/* Turns the neighbouring nodes into patches, each listed once. */
static void name_neighbours(patchwork *work)
{
    uint32_t *neighbours = work->neighbours.items;
    uint32_t kept = 0;
    patch *last = &work->patches.items[work->patches.count - 1];
    for (patch *each = work->patches.items; each < last; each++) {
        uint32_t i = each->first_neighbour;
        each->first_neighbour = kept;
        for (; i < each[1].first_neighbour; i++) {
            uint32_t neighbour = work->patch_of[neighbours[i]];
            uint32_t listed = each->first_neighbour;
            while (listed < kept && neighbours[listed] != neighbour)
                listed++;
            if (listed == kept)
                neighbours[kept++] = neighbour;
        }
    }
    last->first_neighbour = work->neighbours.count = kept;
}

static bool find_islands(const nav_allocator *allocator, patchwork *work)
{
    uint32_t count = work->patches.count - 1;
    patch *patches = work->patches.items;
    uint32_t *parents = memory_zeroed(allocator, work->patches.count * sizeof *parents);
    if (!parents)
        return false;
    for (uint32_t i = 0; i < count; i++)
        parents[i] = i;
    for (uint32_t i = 0; i < count; i++) {
        for (uint32_t j = patches[i].first_neighbour; j < patches[i + 1].first_neighbour; j++) {
            uint32_t root = root_of(parents, i);
            parents[root_of(parents, work->neighbours.items[j])] = root;
        }
    }
    for (uint32_t i = 0; i < count; i++)
        patches[i].island = root_of(parents, i);
    memory_free(allocator, parents);
    return true;
}

static bool patchwork_build(nav_graph *graph, patchwork *work)
{
    const nav_allocator *allocator = &graph->allocator;
    uint32_t count = grid_cell_count(graph);
    work->patch_of = memory_zeroed(allocator, count * sizeof *work->patch_of);
    if (!work->patch_of)
        return false;
    memset(work->patch_of, 0xFF, count * sizeof *work->patch_of);
    for (node_id node = 0; node < count; node++) {
        if (work->patch_of[node] != NO_INDEX)
            continue;
        nav_cell cell = grid_cell_of(graph, node);
        if (grid_graph_fits(graph, cell.x, cell.z) && !add_patch(graph, work, node))
            return false;
    }
    if (!ARRAY_PUSH(allocator, &work->patches, (patch){.first_neighbour = work->neighbours.count}))
        return false;
    name_neighbours(work);
    work->marks = memory_zeroed(allocator, (size_t)count + work->patches.count);
    return work->marks && find_islands(allocator, work);
}

patchwork *patchwork_of(nav_graph *graph)
{
    grid_graph *grid = (grid_graph *)graph;
    if (grid->patchwork)
        return grid->patchwork;
    patchwork *work = memory_zeroed(&graph->allocator, sizeof *work);
    if (graph_allocated(graph, work && patchwork_build(graph, work)))
        grid->patchwork = work;
    else
        patchwork_destroy(&graph->allocator, work);
    return grid->patchwork;
}
