#include "nav/graph/blocks/preview.h"

enum { CHUNKS_KEPT = 2048 }; /* each takes about 2 KB with its nodes */

block_graph *preview_begin(nav_graph *graph)
{
    block_graph *owner = (block_graph *)graph;
    const mover *who = &graph->mover;
    if (!owner->preview)
        owner->preview = (block_graph *)nav_graph_create(&(nav_graph_def){
            sizeof(nav_graph_def), who->world, who->body, who->model, .memo = who->memo});
    block_graph *preview = owner->preview;
    if (!graph_allocated(graph, preview && !preview->base.mover.out_of_memory))
        return NULL;
    preview->original = owner;
    preview->edited.count = 0;
    preview->edits.columns = preview->edits_hash = 0;
    if (preview->base.revision != graph->revision || preview->chunks.count > CHUNKS_KEPT)
        block_graph_clear(preview);
    preview->base.revision = graph->revision;
    mover_refresh(&preview->base.mover);
    preview->base.mover.view.edits = NULL;
    table_clear(&preview->edits.blocks);
    return preview;
}

static uint64_t hash_of_edit(nav_cell cell, uint32_t block)
{
    return hash_add(hash_scramble(cell_key(cell)), block);
}

bool preview_edit(block_graph *preview, nav_edit edit)
{
    block_edits *edits = &preview->edits;
    world_view *view = &preview->base.mover.view;
    edits->bounds = view->edits ? cells_including(edits->bounds, edit.cell)
                                : (cell_range){edit.cell, edit.cell};
    edits->columns |= column_bit(edit.cell);
    view->edits = edits;
    uint32_t replaced = table_find(&edits->blocks, cell_key(edit.cell));
    preview->edits_hash ^= (replaced == NO_INDEX ? 0 : hash_of_edit(edit.cell, replaced)) ^
                           hash_of_edit(edit.cell, edit.block);
    return ARRAY_PUSH(&preview->base.allocator, &preview->edited, edit.cell) &&
           table_set(&preview->base.allocator, &edits->blocks, cell_key(edit.cell), edit.block);
}

void preview_rebuild(block_graph *preview)
{
    const mover *who = &preview->base.mover;
    nav_box bounds = who->world->bounds;
    block_graph_set_bounds(
        preview, who->view.edits ? box_union(bounds, box_of_cells(preview->edits.bounds)) : bounds);
}

/* The cells of a column, by height, in which an edit may have made or unmade a stance. */
static interval touched_heights(const block_graph *preview, lattice_point at)
{
    const nav_body_def *body = &preview->base.mover.body;
    nav_box near = box_grow(box_of_point(lattice_position(at, 0)), body->radius + 1, 0);
    cell_range columns = cells_met(near);
    interval touched = {INFINITY, -INFINITY};
    for (uint32_t i = 0; i < preview->edited.count; i++) {
        nav_cell cell = preview->edited.items[i];
        if (in_range(cell.x, columns.min.x, columns.max.x) &&
            in_range(cell.z, columns.min.z, columns.max.z))
            touched = (interval){lesser(touched.min, cell.y - floor_int(body->height + 1)),
                                 greater(touched.max, cell.y + 2)};
    }
    return touched;
}

/* Scanning between the primary points is dear, so there it looks only where there was a stance. */
void column_preview(block_graph *graph, graph_chunk *chunk, lattice_point at)
{
    const mover *who = &graph->base.mover;
    int32_t low = chunk->origin.y, high = low + CHUNK_HEIGHT - 1;
    interval touched = touched_heights(graph, at);
    bool scans = is_primary_line(who, at.x) && is_primary_line(who, at.z);

    const node_list *known = column_nodes(graph->original, at, low, high + 1 - CONTACT);
    for (uint32_t i = 0; i < known->count; i++) {
        const block_node *old = &graph->original->nodes.items[known->items[i]];
        bool is_touched = in_range(floor_int(old->y), touched.min, touched.max);
        block_node *node = is_touched ? NULL : column_add(graph, chunk, at, old->y);
        if (node)
            *node = (block_node){
                at,           old->y,    old->multiplier, node->above,   .nudge_x = old->nudge_x,
                old->nudge_z, old->mode, old->is_prone,   .exists = true};
        scans |= is_touched;
    }
    if (scans && touched.min <= high && touched.max >= low)
        column_scan(graph, chunk, at, (int32_t)greater(low, touched.min),
                    (int32_t)lesser(high, touched.max));
}
