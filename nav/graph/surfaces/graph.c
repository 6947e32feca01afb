#include "nav/graph/surfaces/graph.h"

#include "nav/world/bake_points.h"

/* A body smaller than the profile rests lower on a slope, and may drop where the profile's did not.
 * So it has heights of its own, and tries each connection for itself when first asked. */
typedef struct {
    double height;
    uint8_t open; /* a bit for each direction */
    bool tried;
} own_point;

typedef struct {
    nav_graph base;
    graph_kind kind;
    shared_bake *bake;
    own_point *own; /* NULL for a body of the profile's size */
    graph_edge edges[NAV_BAKE_DIRECTIONS];
} surface_graph;

static inline nav_vec3 position_of(const surface_graph *self, node_id node)
{
    NAV_ASSERT(node < self->bake->points.count);
    nav_vec3 baked = self->bake->points.items[node].position;
    return self->own ? vec_at_height(baked, self->own[node].height) : baked;
}

static nav_stance surface_stance(const nav_graph *graph, node_id node)
{
    return (nav_stance){position_of((const surface_graph *)graph, node), NAV_MODE_GROUND};
}

static void try_connections(surface_graph *self, node_id node)
{
    for (int direction = 0; direction < NAV_BAKE_DIRECTIONS; direction++) {
        uint32_t other = self->bake->points.items[node].neighbours[direction];
        if (other != NAV_NO_POINT && motor_walk_reaches(&self->base.mover, position_of(self, node),
                                                        position_of(self, other)))
            self->own[node].open |= (uint8_t)(1 << direction);
    }
    self->own[node].tried = true;
}

static uint32_t neighbour_of(surface_graph *self, node_id node, int direction)
{
    const mover *who = &self->base.mover;
    const nav_bake_point *point = &self->bake->points.items[node];
    nav_diagonals rule = direction % 2 ? who->model.diagonals : NAV_DIAGONALS_SWEPT;
    if (rule == NAV_DIAGONALS_NONE)
        return NAV_NO_POINT;
    if (point->neighbours[direction] != NAV_NO_POINT &&
        (!self->own || self->own[node].open >> direction & 1))
        return point->neighbours[direction];
    if (rule == NAV_DIAGONALS_SWEPT)
        return NAV_NO_POINT;
    nav_vec3 place = vec_advance(point->position, bake_direction(direction), self->bake->spacing);
    return bake_point_at(self->bake, place, motor_step_height(who));
}

/* It costs its length over the ground, which no level estimate exceeds. */
static inline graph_edge edge_toward(const surface_graph *self, node_id from, node_id to,
                                     bool diagonal)
{
    const mover *who = &self->base.mover;
    double spacing = self->bake->spacing;
    double rise = position_of(self, to).y - position_of(self, from).y;
    double level = spacing * (double)(diagonal ? who->diagonal_cost : who->straight_cost);
    double climb = rise * (double)who->straight_cost;
    return (graph_edge){to, diagonal ? NAV_MOVE_DIAGONAL : NAV_MOVE_WALK,
                        .cost = (nav_cost)sqrt(level * level + climb * climb) + 1};
}

static edge_list surface_edges(nav_graph *graph, node_id node)
{
    surface_graph *self = (surface_graph *)graph;
    if (self->own && !self->own[node].tried)
        try_connections(self, node);
    uint32_t count = 0;
    for (int direction = 0; direction < NAV_BAKE_DIRECTIONS; direction++) {
        uint32_t other = neighbour_of(self, node, direction);
        if (other != NAV_NO_POINT)
            self->edges[count++] = edge_toward(self, node, other, direction % 2);
    }
    return (edge_list){self->edges, count};
}

shared_bake *surface_graph_bake(const nav_graph *graph)
{
    return graph->kind->edges == surface_edges ? ((const surface_graph *)graph)->bake : NULL;
}

bool surface_graph_is_plain(const nav_graph *graph)
{
    return surface_graph_bake(graph) && !((const surface_graph *)graph)->own &&
           !graph->links.usable.count && graph->mover.model.diagonals == NAV_DIAGONALS_SWEPT;
}

static bool surface_moves_along(const nav_graph *graph, const node_list *nodes, nav_move *moves)
{
    const surface_graph *self = (const surface_graph *)graph;
    if (!surface_graph_is_plain(graph))
        return false;
    for (uint32_t i = 1; i < nodes->count; i++) {
        node_id from = nodes->items[i - 1], to = nodes->items[i];
        nav_vec3 end = position_of(self, to), travel = vec_sub(end, position_of(self, from));
        graph_edge edge = edge_toward(self, from, to, travel.x != 0 && travel.z != 0);
        moves[i] = (nav_move){{end, NAV_MODE_GROUND}, (nav_move_kind)edge.kind, .cost = edge.cost};
    }
    return true;
}

static void surface_find(nav_graph *graph, nav_box box, node_list *found)
{
    const surface_graph *self = (surface_graph *)graph;
    nav_box baked = self->own ? box_between_heights(box, box.min.y, INFINITY) : box;
    bake_cursor cursor = bake_cursor_in(self->bake, baked);
    for (uint32_t i = bake_cursor_next(&cursor); i != NAV_NO_POINT; i = bake_cursor_next(&cursor)) {
        if (box_holds(box, position_of(self, i)))
            graph_allocated(graph, ARRAY_PUSH(&graph->allocator, found, i));
    }
}

static nav_box surface_sources(const nav_graph *graph, nav_vec3 position)
{
    return box_grow(box_of_point(position), 1.25 * graph_spacing(graph), INFINITY);
}

static void surface_release(nav_graph *graph)
{
    bake_release(((surface_graph *)graph)->bake);
}

/* NULL when memory runs out. */
static own_point *rest_smaller_body(const nav_allocator *pool, const nav_graph_def *def,
                                    const shared_bake *bake)
{
    own_point *own = memory_zeroed(pool, bake->points.count * sizeof *own);
    world_view view = {.world = def->world, .terrain = true};
    box_walker body = walker_of(&view, def->body.radius, def->body.height);
    for (uint32_t i = 0; own && i < bake->points.count; i++) {
        nav_vec3 baked = bake->points.items[i].position;
        ground_contact under =
            walker_find_ground(&body, baked, 0, baked.y - def->world->bounds.min.y);
        own[i].height = under.shape ? lesser(under.ground.height, baked.y) : baked.y;
    }
    return own;
}

/* Bakes if it must. False if that fails, or the body is larger than the profile. */
static bool surface_prepare(nav_graph *graph, const nav_graph_def *def)
{
    surface_graph *self = (surface_graph *)graph;
    const nav_profile *profile = &def->world->surfaces.def.profile;
    if (def->body.radius > profile->radius || def->body.height > profile->height ||
        nav_world_bake(def->world) != NAV_OK)
        return false;
    self->bake = def->world->surfaces.bake;
    self->bake->references++;
    graph->spacing = self->bake->spacing;

    if (def->body.radius < profile->radius || def->body.height < profile->height) {
        self->own = rest_smaller_body(&graph->allocator, def, self->bake);
        return self->own != NULL;
    }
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
