#include "nav/graph/blocks/preview.h"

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
    mover_refresh(&preview->base.mover);
    preview->base.mover.view.edits = NULL;
    table_clear(&preview->edits.blocks);
    return preview;
}

bool preview_edit(block_graph *preview, nav_edit edit)
{
    block_edits *edits = &preview->edits;
    world_view *view = &preview->base.mover.view;
    edits->bounds = view->edits ? cells_including(edits->bounds, edit.cell)
                                : (cell_range){edit.cell, edit.cell};
    view->edits = edits;
    return table_set(&preview->base.allocator, &edits->blocks, cell_key(edit.cell), edit.block);
}

void preview_rebuild(block_graph *preview)
{
    const mover *who = &preview->base.mover;
    nav_box bounds = who->world->bounds;
    block_graph_clear(
        preview, who->view.edits ? box_union(bounds, box_of_cells(preview->edits.bounds)) : bounds);
}
