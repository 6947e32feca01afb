#include "nav/graph/surfaces/graph.h"

#include "nav/world/bake_points.h"

typedef struct {
    nav_graph base;
    graph_kind kind;
    shared_bake *bake;
    graph_edge edges[2 * NAV_BAKE_DIRECTIONS];
} surface_graph;

static inline nav_vec3 position_of(const surface_graph *self, node_id node)
{
    NAV_ASSERT(node < self->bake->points.count);
    return self->bake->points.items[node].position;
}

static nav_stance surface_stance(const nav_graph *graph, node_id node)
{
    return (nav_stance){position_of((const surface_graph *)graph, node), NAV_MODE_GROUND};
}

/* It costs its length over the ground, which no level estimate exceeds, half at each end's rate. */
static inline graph_edge edge_toward(const surface_graph *self, node_id from, node_id to)
{
    const mover *who = &self->base.mover;
    const nav_bake_point *start = &self->bake->points.items[from],
                         *end = &self->bake->points.items[to];
    nav_vec3 way = vec_sub(end->position, start->position);
    bool is_diagonal = way.x != 0 && way.z != 0;
    double level =
        start->in_passage || end->in_passage
            ? level_cost(who, start->position, end->position)
            : self->bake->spacing * (double)(is_diagonal ? who->diagonal_cost : who->straight_cost);
    double climb = way.y * (double)who->straight_cost;
    double cost = sqrt(level * level + climb * climb);
    if (self->bake->costs)
        cost *= (self->bake->costs[from] + self->bake->costs[to]) / 2;
    return (graph_edge){to, is_diagonal ? NAV_MOVE_DIAGONAL : NAV_MOVE_WALK,
                        .cost = (nav_cost)cost + 1};
}

/* The sample that a model with another rule for diagonals takes to be in that direction. */
static uint32_t believed_diagonal(const surface_graph *self, const nav_bake_point *point,
                                  int direction)
{
    const mover *who = &self->base.mover;
    if (who->model.diagonals == NAV_DIAGONALS_NONE || point->in_passage)
        return NAV_NO_POINT;
    uint32_t baked = point->neighbours[direction];
    if (baked != NAV_NO_POINT && !self->bake->points.items[baked].in_passage)
        return baked;
    nav_vec3 place = vec_advance(point->position, bake_direction(direction), self->bake->spacing);
    return bake_point_at(self->bake, place, motor_step_height(who));
}

static edge_list surface_edges(nav_graph *graph, node_id node)
{
    surface_graph *self = (surface_graph *)graph;
    const nav_bake_point *points = self->bake->points.items;
    uint32_t count = 0;
    for (int direction = 0; direction < NAV_BAKE_DIRECTIONS; direction++) {
        uint32_t other = points[node].neighbours[direction];
        if (direction % 2 && graph->mover.model.diagonals != NAV_DIAGONALS_SWEPT) {
            if (other != NAV_NO_POINT && (points[node].in_passage || points[other].in_passage))
                self->edges[count++] = edge_toward(self, node, other);
            other = believed_diagonal(self, &points[node], direction);
        }
        if (other != NAV_NO_POINT)
            self->edges[count++] = edge_toward(self, node, other);
    }
    return (edge_list){self->edges, count};
}

shared_bake *surface_graph_bake(const nav_graph *graph)
{
    return graph->kind->edges == surface_edges ? ((const surface_graph *)graph)->bake : NULL;
}

/* Whether the graph's moves are exactly the connections of a bake, on plain ground. */
static bool is_plain(const nav_graph *graph)
{
    return surface_graph_bake(graph) && !surface_graph_bake(graph)->costs &&
           !graph->links.usable.count && graph->mover.model.diagonals == NAV_DIAGONALS_SWEPT;
}

static bool surface_moves_along(const nav_graph *graph, const node_list *nodes, nav_move *moves)
{
    const surface_graph *self = (const surface_graph *)graph;
    if (!is_plain(graph))
        return false;
    for (uint32_t i = 1; i < nodes->count; i++) {
        moves[i] = graph_move(graph, edge_toward(self, nodes->items[i - 1], nodes->items[i]));
    }
    return true;
}

static void surface_find(nav_graph *graph, nav_box box, node_list *found)
{
    const surface_graph *self = (surface_graph *)graph;
    bake_cursor cursor = bake_cursor_in(self->bake, box);
    for (uint32_t i = bake_cursor_next(&cursor); i != NAV_NO_POINT; i = bake_cursor_next(&cursor))
        graph_allocated(graph, ARRAY_PUSH(&graph->allocator, found, i));
}

static nav_box surface_sources(const nav_graph *graph, nav_vec3 position)
{
    return box_grow(box_of_point(position), (PASSAGE_REACH + SAME_FLOOR) * graph_spacing(graph),
                    INFINITY);
}

static void surface_release(nav_graph *graph)
{
    bake_release(((surface_graph *)graph)->bake);
}

/* Bakes if it must. False if that fails, or the body is larger than the profile. */
static bool surface_prepare(nav_graph *graph, const nav_graph_def *def)
{
    surface_graph *self = (surface_graph *)graph;
    if (nav_world_bake_for(def->world, def->body.radius, def->body.height) != NAV_OK)
        return false;
    self->bake = surfaces_find_bake(&def->world->surfaces, def->body.radius, def->body.height);
    self->bake->references++;
    graph->spacing = self->bake->spacing;

    /* The bake's own connections cost the same both ways. */
    if (def->model.diagonals != NAV_DIAGONALS_UNCHECKED) {
        self->kind = surface_graph_kind;
        self->kind.predecessors = surface_edges;
        graph->kind = &self->kind;
    }
    return true;
}

const graph_kind surface_graph_kind = {
    .size = sizeof(surface_graph),
    .prepare = surface_prepare,
    .release = surface_release,
    .stance = surface_stance,
    .edges = surface_edges,
    .find = surface_find,
    .sources = surface_sources,
    .moves_along = surface_moves_along,
    .enter = surface_enter,
    .snap = surface_snap,
};
