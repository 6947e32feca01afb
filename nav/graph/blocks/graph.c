/* Storing a block world's nodes and edges, and dropping those that an edit touches. */
#include "nav/graph/blocks/graph.h"

/* Makes the chunk if need be. NULL when memory runs out. */
static graph_chunk *look_up_chunk(block_graph *graph, nav_cell origin)
{
    const nav_allocator *allocator = &graph->base.allocator;
    uint64_t key = section_key((nav_cell){origin.x, origin.y * (16 / CHUNK_HEIGHT), origin.z}) ^
                   graph->edits_hash;
    uint32_t index = table_find(&graph->chunks_by_place, key);
    if (index == NO_INDEX) {
        index = graph->chunks.count;
        bool added = ARRAY_PUSH(allocator, &graph->chunks, (graph_chunk){.origin = origin}) &&
                     table_insert(allocator, &graph->chunks_by_place, key, index);
        if (!graph_allocated(&graph->base, added))
            return NULL;
    }
    return &graph->chunks.items[index];
}

/* Valid until the next call. In the cache of recent chunks, neighbours never evict one another. */
static inline graph_chunk *open_chunk(block_graph *graph, nav_cell origin)
{
    uint32_t *recent =
        &graph->recent_chunks[(origin.x & CHUNK_SIDE) != 0][(origin.z & CHUNK_SIDE) != 0]
                             [(origin.y & CHUNK_HEIGHT) != 0];
    if (*recent < graph->chunks.count) {
        graph_chunk *chunk = &graph->chunks.items[*recent];
        if (chunk->origin.x == origin.x && chunk->origin.y == origin.y &&
            chunk->origin.z == origin.z)
            return chunk;
    }
    graph_chunk *chunk = look_up_chunk(graph, origin);
    *recent = chunk ? (uint32_t)(chunk - graph->chunks.items) : NO_INDEX;
    return chunk;
}

/* The lattice points in a box, and the cells that it spans from bottom to top. */
static inline cell_range places_in(nav_box box)
{
    return (cell_range){
        {-floor_int(-2 * box.min.x), floor_int(box.min.y), -floor_int(-2 * box.min.z)},
        {floor_int(2 * box.max.x), floor_int(box.max.y), floor_int(2 * box.max.z)}};
}

/* Encloses every stance. */
static nav_box extent(const mover *who, nav_box bounds)
{
    nav_box box = box_grow(bounds, who->body.radius + 1, 2);
    box.min.y = who->model.require_floor ? bounds.min.y : box.min.y;
    return box;
}

void block_graph_set_bounds(block_graph *graph, nav_box bounds)
{
    graph->extent = places_in(extent(&graph->base.mover, bounds));
    memset(graph->recent_chunks, UINT8_MAX, sizeof graph->recent_chunks);
}

static void forget_tasks(block_graph *graph)
{
    graph->tasks.count = 0;
    table_clear(&graph->task_runs);
}

void block_graph_clear(block_graph *graph)
{
    forget_tasks(graph);
    graph->nodes.count = graph->edges.count = graph->dropped_edges = graph->chunks.count = 0;
    table_clear(&graph->chunks_by_place);
}

void column_find(block_graph *graph, lattice_point at, double low, double high, node_list *found)
{
    const cell_range *extent = &graph->extent;
    if (at.x < extent->min.x || at.x > extent->max.x || at.z < extent->min.z ||
        at.z > extent->max.z)
        return;
    int32_t x = at.x & (CHUNK_SIDE - 1), z = at.z & (CHUNK_SIDE - 1);
    int32_t first = greater_int(floor_int(low), extent->min.y),
            last = lesser_int(floor_int(high), extent->max.y);
    for (int32_t y = first - (first & (CHUNK_HEIGHT - 1)); y <= last; y += CHUNK_HEIGHT) {
        graph_chunk *chunk = open_chunk(graph, (nav_cell){at.x - x, y, at.z - z});
        if (!chunk)
            return;
        if (!(chunk->scanned[z] >> x & 1)) {
            chunk->scanned[z] |= (uint16_t)(1U << x);
            if (graph->original)
                column_preview(graph, chunk, at);
            else
                column_scan(graph, chunk, at, y, y + CHUNK_HEIGHT - 1);
        }
        for (node_id link = chunk->lowest[z][x]; link; link = graph->nodes.items[link - 1].above) {
            const block_node *node = &graph->nodes.items[link - 1];
            NAV_ASSERT(!node->above || graph->nodes.items[node->above - 1].y > node->y);
            if (node->exists && in_range(node->y, low, high))
                graph_allocated(&graph->base, ARRAY_PUSH(&graph->base.allocator, found, link - 1));
        }
    }
}

static void block_find(nav_graph *base, nav_box box, node_list *found)
{
    block_graph *graph = (block_graph *)base;
    cell_range places = cells_shared(places_in(box_grow(box, NUDGE, 0)), graph->extent);
    uint32_t kept = found->count;
    for (int32_t z = places.min.z; z <= places.max.z; z++) {
        for (int32_t x = places.min.x; x <= places.max.x; x++)
            column_find(graph, (lattice_point){x, z}, box.min.y, box.max.y, found);
    }
    for (uint32_t i = kept; i < found->count; i++) {
        if (box_holds(box, node_stance(&graph->nodes.items[found->items[i]]).position))
            found->items[kept++] = found->items[i];
    }
    found->count = kept;
}

static nav_stance block_stance(const nav_graph *base, node_id node)
{
    return node_stance(&((const block_graph *)base)->nodes.items[node]);
}

static block_node *expanded_node(block_graph *graph, node_id id)
{
    NAV_ASSERT(id < graph->nodes.count);
    block_node *node = &graph->nodes.items[id];
    if (node->expanded)
        return node;
    uint32_t first = graph->edges.count;
    /* An edit may have removed the stance itself. */
    if (column_nodes(graph, node->at, node->y, node->y)->count)
        node_expand(graph, id);
    node = &graph->nodes.items[id];
    node->first_edge = first;
    node->edge_count = (uint16_t)(graph->edges.count - first);
    node->expanded = true;
    return node;
}

static void try_all_edges(block_graph *graph, node_id id)
{
    block_node *node = expanded_node(graph, id);
    uint32_t kept = node->first_edge, end = kept + node->edge_count;
    for (uint32_t i = kept; i < end; i++) {
        if (edge_try(graph, id, &graph->edges.items[i]))
            graph->edges.items[kept++] = graph->edges.items[i];
    }
    if (end == graph->edges.count)
        graph->edges.count = kept;
    else
        graph->dropped_edges += end - kept;
    node->edge_count = (uint16_t)(kept - node->first_edge);
    node->all_tried = true;
}

static edge_list block_edges(nav_graph *base, node_id id)
{
    block_graph *graph = (block_graph *)base;
    if (!graph->nodes.items[id].all_tried)
        try_all_edges(graph, id);
    return block_stored_edges(graph, id);
}

edge_list block_candidate_edges(block_graph *graph, node_id id)
{
    expanded_node(graph, id);
    return block_stored_edges(graph, id);
}

static bool block_edge_to(nav_graph *base, node_id from, node_id to, graph_edge *found)
{
    block_graph *graph = (block_graph *)base;
    const block_node *node = expanded_node(graph, from);
    for (uint32_t i = 0; i < node->edge_count; i++) {
        graph_edge *edge = &graph->edges.items[node->first_edge + i];
        if (edge->to == to && edge_try(graph, from, edge)) {
            *found = *edge;
            return true;
        }
    }
    return false;
}

static void forget_edges(block_node *node)
{
    node->expanded = node->all_tried = node->has_no_task = false;
}

static nav_box block_sources(const nav_graph *base, nav_vec3 position)
{
    const mover *who = &base->mover;
    double level = who->model.max_gap + 1;
    double vertical = greater(who->jump_height, mover_ledge_limit(who)) + 1;
    if (who->model.swim)
        vertical = greater(vertical, mover_water_limit(who));
    for (uint32_t i = 0; i < who->model.offset_count; i++) {
        nav_vec3 offset = cell_corner(who->model.offsets[i]);
        level = greater(level, greater(fabs(offset.x), fabs(offset.z)));
        vertical = greater(vertical, fabs(offset.y));
    }
    bool lifts = who->model.swim && who->view.traits & NAV_BLOCK_LIFT;
    level = greater(level, lifts ? WIDEST_LIFT + 1 : 0);
    nav_box box = box_grow(box_of_point(position), level + 2 * NUDGE, vertical);
    box.min.y -= lifts ? LIFT_LIMIT : 0;
    box.max.y += greater(who->model.max_drop, WATER_DROP_LIMIT);
    return box;
}

/* Drops the edges of the columns that meet `edges`, and the stances of those that meet `stances`.
 */
static void forget_chunk(block_graph *graph, graph_chunk *chunk, nav_box stances, nav_box edges)
{
    for (int32_t z = 0; z < CHUNK_SIDE; z++) {
        for (int32_t x = 0; x < CHUNK_SIDE; x++) {
            nav_vec3 foot = lattice_position(
                (lattice_point){chunk->origin.x + x, chunk->origin.z + z}, chunk->origin.y);
            nav_box column = {foot, vec_at_height(foot, foot.y + CHUNK_HEIGHT)};
            if (!boxes_meet(column, edges))
                continue;
            bool rescan = boxes_meet(column, stances);
            if (rescan)
                chunk->scanned[z] &= (uint16_t) ~(1U << x);
            for (node_id link = chunk->lowest[z][x]; link;
                 link = graph->nodes.items[link - 1].above) {
                block_node *node = &graph->nodes.items[link - 1];
                graph->dropped_edges += node->expanded ? node->edge_count : 0;
                forget_edges(node);
                node->exists &= !rescan;
            }
        }
    }
}

static bool block_prepare(nav_graph *graph, const nav_graph_def *def)
{
    (void)def;
    block_graph_set_bounds((block_graph *)graph, graph->mover.world->bounds);
    return true;
}

static void block_release(nav_graph *graph)
{
    nav_graph_destroy((nav_graph *)((block_graph *)graph)->preview);
}

static void block_forget(nav_graph *base, nav_box edited)
{
    block_graph *graph = (block_graph *)base;
    const mover *who = &base->mover;

    block_graph_set_bounds(graph, who->world->bounds);
    forget_tasks(graph);

    /* A stance reads the blocks in and beside its box, and those under it as deep as an edge. Its
     * edges read the stances that they could lead to, and the blocks that a rollout could. */
    nav_box stances = box_grow(edited, who->body.radius + 2, who->body.height + 6);
    nav_box reach = block_sources(base, vec(0, 0, 0));
    nav_box edges =
        box_grow((nav_box){vec_add(stances.min, reach.min), vec_add(stances.max, reach.max)}, 0, 4);

    /* Stances in thin air go as far as the world's bounds, which any edit may move. */
    if (!who->model.require_floor)
        edges = stances = box_grow(extent(who, who->world->bounds), 1, CHUNK_HEIGHT);

    for (uint32_t i = 0; i < graph->chunks.count; i++) {
        graph_chunk *chunk = &graph->chunks.items[i];
        nav_vec3 corner =
            lattice_position((lattice_point){chunk->origin.x, chunk->origin.z}, chunk->origin.y);
        nav_box box = {corner,
                       vec_add(corner, vec(CHUNK_SIDE / 2.0, CHUNK_HEIGHT, CHUNK_SIDE / 2.0))};
        if (boxes_meet(box, edges))
            forget_chunk(graph, chunk, stances, edges);
    }
    NAV_ASSERT(graph->dropped_edges <= graph->edges.count);
    if (graph->dropped_edges > graph->edges.count / 2) {
        for (uint32_t i = 0; i < graph->nodes.count; i++)
            forget_edges(&graph->nodes.items[i]);
        graph->edges.count = graph->dropped_edges = 0;
    }
}

const graph_kind block_graph_kind = {
    .size = sizeof(block_graph),
    .prepare = block_prepare,
    .release = block_release,
    .forget = block_forget,
    .stance = block_stance,
    .edges = block_edges,
    .edge_to = block_edge_to,
    .find = block_find,
    .sources = block_sources,
    .level_margin = 2,
    .vertical_margin = 10,
    .most_work = NAV_BLOCK_WORK_LIMIT,
    .has_one_way_walks = true,
};
