/* A graph's lifetime, and the queries that are the same for every kind. */
#include "nav/graph/blocks/graph.h"
#include "nav/graph/grid/graph.h"
#include "nav/graph/outside/graph.h"
#include "nav/graph/surfaces/graph.h"

nav_graph_def nav_graph_defaults(nav_world *world)
{
    nav_body_def body = nav_body_defaults(world->kind);
    if (world->kind == NAV_WORLD_SURFACES) {
        body.radius = world->surfaces.def.profile.radius;
        body.height = world->surfaces.def.profile.height;
    }
    return (nav_graph_def){
        .size = sizeof(nav_graph_def), .world = world, .body = body, .model = nav_model_full()};
}

nav_graph *nav_graph_create(const nav_graph_def *def)
{
    if (def->size != sizeof *def || !def->world)
        return NULL;
    if (def->pathfinder)
        return outside_graph_create(def);
    const nav_allocator *allocator = &def->world->allocator;
    nav_world_kind kind = def->world->kind;
    nav_graph *graph = kind == NAV_WORLD_SURFACES ? surface_graph_allocate(def)
                       : kind == NAV_WORLD_GRID   ? grid_graph_allocate(allocator)
                                                  : block_graph_allocate(allocator);
    if (!graph)
        return NULL;
    graph->allocator = *allocator;
    graph->revision = def->world->revision;
    if (!mover_init(&graph->who, def) ||
        (def->world->kind == NAV_WORLD_GRID && !grid_graph_prepare(graph))) {
        nav_graph_destroy(graph);
        return NULL;
    }
    if (kind == NAV_WORLD_BLOCKS)
        block_graph_prepare(graph);
    graph_links_build(graph);
    return graph;
}

void nav_graph_destroy(nav_graph *graph)
{
    if (!graph)
        return;
    nav_allocator allocator = graph->allocator;
    if (graph->kind->release)
        graph->kind->release(graph);
    graph_links_release(graph);
    graph_predecessors_release(graph);
    landmarks_drop(&graph->landmarks, &allocator);
    mover_release(&graph->who);
    memory_free(&allocator, graph->nearby.items);
    memory_free(&allocator, graph);
}

nav_error nav_graph_error(const nav_graph *graph)
{
    return graph->who.out_of_memory ? NAV_ERROR_MEMORY : NAV_OK;
}

void graph_refresh(nav_graph *graph)
{
    const nav_world *world = graph->who.world;
    if (graph->who.believed.count != world->palette.count)
        mover_refresh(&graph->who);
    if (graph->revision != world->revision) {
        if (graph->kind->forget)
            graph->kind->forget(graph, world_edits_since(world, graph->revision));
        graph->revision = world->revision;
        graph_predecessors_forget(graph);
        landmarks_drop(&graph->landmarks, &graph->allocator);
        if (!graph->pathfinder)
            graph_links_build(graph);
    }
}

double graph_spacing(const nav_graph *graph)
{
    return is_on_surfaces(&graph->who) ? graph->spacing : 1;
}

nav_box graph_reach_of(const nav_graph *graph, nav_box changed)
{
    /* On blocks, a move's cost and its rehearsal read well beyond the body's box. */
    const mover *who = &graph->who;
    bool blocks = who->world->kind == NAV_WORLD_BLOCKS;
    nav_box near =
        box_grow(changed, greater(who->body.radius, body_radius_z(&who->body)) + (blocks ? 2 : 0),
                 who->body.height + (blocks ? 10 : 0));
    return box_union(graph->kind->sources(graph, near.min), graph->kind->sources(graph, near.max));
}

void graph_find(nav_graph *graph, nav_box box, node_list *found)
{
    found->count = 0;
    graph->kind->find(graph, box, found);
}

node_id graph_node_at(nav_graph *graph, nav_stance stance)
{
    if (graph->pathfinder)
        return outside_node(graph, stance.position);
    graph_find(graph, box_grow(box_of_point(stance.position), CONTACT, CONTACT), &graph->nearby);
    return graph->nearby.count ? graph->nearby.items[0] : NO_NODE;
}

bool graph_edge_between(nav_graph *graph, node_id from, node_id to, nav_move *move)
{
    if (from == NO_NODE)
        return false;
    graph_edge only;
    edge_list edges = graph->kind->edge_to && !graph->links.crossings.count
                          ? (edge_list){&only, graph->kind->edge_to(graph, from, to, &only)}
                          : graph_edges(graph, from);
    for (uint32_t i = 0; i < edges.count; i++) {
        if (edges.items[i].to == to) {
            *move = graph_move(graph, edges.items[i]);
            return true;
        }
    }
    return false;
}

uint32_t nav_graph_stances(nav_graph *graph, nav_box box, nav_stance *stances, uint32_t capacity)
{
    graph_refresh(graph);
    graph_find(graph, box, &graph->nearby);
    for (uint32_t i = 0; i < graph->nearby.count && i < capacity; i++)
        stances[i] = graph_stance(graph, graph->nearby.items[i]);
    return graph->nearby.count;
}

uint32_t nav_graph_moves(nav_graph *graph, nav_stance from, nav_move *moves, uint32_t capacity)
{
    graph_refresh(graph);
    node_id node = graph_node_at(graph, from);
    edge_list edges = node == NO_NODE ? (edge_list){0} : graph_edges(graph, node);
    for (uint32_t i = 0; i < edges.count && i < capacity; i++)
        moves[i] = graph_move(graph, edges.items[i]);
    return edges.count;
}

uint32_t nav_graph_moves_into(nav_graph *graph, nav_stance to, nav_move *moves, uint32_t capacity)
{
    graph_refresh(graph);
    node_id end = graph_node_at(graph, to);
    edge_list edges = end == NO_NODE ? (edge_list){0} : graph_predecessors(graph, end);
    for (uint32_t i = 0; i < edges.count && i < capacity; i++)
        moves[i] = graph_move(graph, edges.items[i]);
    return edges.count;
}

double nav_path_length(nav_path path)
{
    double length = 0;
    for (uint32_t i = 1; i < path.count; i++)
        length += nav_distance(path.moves[i - 1].to.position, path.moves[i].to.position);
    return length;
}

nav_cost nav_path_cost(nav_path path)
{
    nav_cost cost = 0;
    for (uint32_t i = 1; i < path.count; i++)
        cost += path.moves[i].cost;
    return cost;
}
