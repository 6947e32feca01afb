/* An outside graph keeps no edges, so that nothing which the pathfinder said in one search shows in
 * the next. It holds our own graph of the same body, which tells it where a body can start and how
 * to go about a move. */
#include "nav/graph/outside/graph.h"

/* How far beyond the world a move may go. A pathfinder that walks on air would go on for ever. */
#define MARGIN 16.0

#define SAME_SPOT 0.01
#define FLOOR_SLACK 0.25
#define COST_LIMIT 1e9

typedef struct {
    nav_graph base;
    graph_kind kind;
    nav_pathfinder pathfinder;
    nav_graph *own;
    ARRAY(nav_stance) stances;
    index_table nodes; /* by the hash of a position, or the next that is free */
    ARRAY(graph_edge) edges;
    node_list own_nodes;
} outside_graph;

/* A pathfinder that thinks in cells puts a swimmer or a climber on the very floor of one. */
static nav_stance stance_at(const mover *who, nav_vec3 position)
{
    position = vec_add(position, vec(0, 0, 0)); /* no negative zero */
    nav_body body = motor_place(who, position);
    if (body.grounded || !nav_body_supported(&body))
        return (nav_stance){position, NAV_MODE_GROUND};
    if (position.y == nav_cell_at(position).y)
        position.y += HANG_HEIGHT;
    return (nav_stance){position, body.wet ? NAV_MODE_SWIM : NAV_MODE_CLIMB};
}

/* The node at the stance, which is made if need be. NO_NODE when memory runs out. */
static node_id intern(outside_graph *self, nav_stance stance)
{
    uint64_t key = hash_add_point(0, stance.position);
    node_id node;
    while ((node = table_find(&self->nodes, key)) != NO_INDEX) {
        if (same_place(self->stances.items[node].position, stance.position)) {
            self->stances.items[node].mode = stance.mode; /* an edit may have changed it */
            return node;
        }
        key++;
    }
    const nav_allocator *allocator = &self->base.allocator;
    node = self->stances.count;
    bool added = ARRAY_PUSH(allocator, &self->stances, stance) &&
                 table_insert(allocator, &self->nodes, key, node);
    return graph_allocated(&self->base, added) ? node : NO_NODE;
}

/* The node of our own graph that is at much the same place, or NO_NODE. */
static node_id own_node_near(outside_graph *self, nav_vec3 position)
{
    graph_find(self->own, box_grow(box_of_point(position), SAME_SPOT, FLOOR_SLACK),
               &self->own_nodes);
    return self->own_nodes.count ? graph_take_nearest(self->own, &self->own_nodes, position)
                                 : NO_NODE;
}

static nav_stance stance_for(outside_graph *self, nav_vec3 position)
{
    nav_stance stance = stance_at(&self->base.mover, position);
    node_id own = own_node_near(self, stance.position);
    if (own != NO_NODE && same_place(graph_stance(self->own, own).position, stance.position))
        return graph_stance(self->own, own);
    return stance;
}

nav_graph *outside_own_graph(const nav_graph *graph)
{
    NAV_ASSERT(graph->pathfinder);
    return ((const outside_graph *)graph)->own;
}

node_id outside_node(nav_graph *graph, nav_vec3 position)
{
    NAV_ASSERT(graph->pathfinder);
    outside_graph *self = (outside_graph *)graph;
    return vec_in_world(position) ? intern(self, stance_for(self, position)) : NO_NODE;
}

/* Whether a place that the pathfinder names is an end of a link. Its height may be a hint. */
static bool is_link_end(const mover *who, nav_vec3 place, nav_vec3 end)
{
    return level_distance(place, end) <= SAME_SPOT + who->body.tolerance &&
           fabs(place.y - end.y) <= who->body.height;
}

/* Makes the move one of the world's links, if it has the ends of one. */
static void take_link(const mover *who, nav_stance from, nav_move *move)
{
    for (uint32_t i = 0; i < who->world->links.count; i++) {
        const nav_link *link = &who->world->links.items[i];
        nav_vec3 start = from.position, end = move->to.position;
        if ((is_link_end(who, start, link->from) && is_link_end(who, end, link->to)) ||
            (link->bidirectional && is_link_end(who, start, link->to) &&
             is_link_end(who, end, link->from))) {
            *move = link_leg(who, i, from, move->to).move;
            return;
        }
    }
}

/* The move by which the follower can best get between two places, whether or not any can. */
static nav_move outside_move(nav_graph *graph, nav_stance from, nav_vec3 to, bool is_waypoint)
{
    outside_graph *self = (outside_graph *)graph;
    const mover *who = &graph->mover;
    nav_move move = move_on_trust(who, from, stance_for(self, to));
    if (who->motor->loosen)
        who->motor->loosen(who, &move, is_waypoint);
    node_id start = own_node_near(self, from.position);
    node_id end = own_node_near(self, move.to.position);
    nav_move ours;
    if (graph_edge_between(self->own, start, end, &ours)) {
        move.kind = ours.kind;
        move.style = is_link(ours.kind) ? ours.style : ours.style | move.style;
    } else {
        move.kind =
            who->motor->name_move ? who->motor->name_move(who, from, move) : NAV_MOVE_SHORTCUT;
        if (graph_is_sampled(graph))
            take_link(who, from, &move);
    }
    graph_allocated(graph, !self->own->mover.out_of_memory);
    return move;
}

static nav_cost cost_of_length(const mover *who, double length)
{
    return (nav_cost)(lesser(length, COST_LIMIT) * (double)who->straight_cost);
}

/* The moves have room for it. */
static void add_action(const mover *who, move_list *moves, nav_action action)
{
    NAV_ASSERT(moves->count > 0 && moves->count < moves->capacity);
    if (!action_is_valid(action))
        return;
    moves->items[moves->count] = move_of_action(who, moves->items[moves->count - 1].to, action);
    moves->count++;
}

/* What is left of the way to `to` after any actions, which for a tower may be nothing. */
static void add_move(nav_graph *graph, move_list *moves, nav_vec3 to)
{
    NAV_ASSERT(moves->count > 0 && moves->count < moves->capacity);
    nav_stance last = moves->items[moves->count - 1].to;
    nav_move move = outside_move(graph, last, to, true);
    if (nav_distance(last.position, move.to.position) > SAME_SPOT)
        moves->items[moves->count++] = move;
}

/* The cheapest that it offers for a move, or one that has no actions. */
static nav_step offered_step(outside_graph *self, nav_vec3 from, nav_vec3 to)
{
    nav_steps offered = self->pathfinder.moves(self->pathfinder.user, from);
    nav_step best = {.cost = INFINITY};
    for (const nav_step *step = offered.steps; offered.count--; step++) {
        if (step->cost < best.cost && vec_in_world(step->to) &&
            same_place(stance_for(self, step->to).position, to))
            best = *step;
    }
    return best;
}

bool outside_add_actions(nav_graph *graph, const nav_allocator *allocator, move_list *moves)
{
    bool may_have_some = graph->pathfinder && graph->pathfinder->moves && moves->count > 1 &&
                         graph->mover.motor->act;
    for (uint32_t i = 1; may_have_some && i < moves->count; i++)
        may_have_some = !is_action(moves->items[i].kind);
    if (!may_have_some)
        return true;

    move_list whole = {0};
    bool room = ARRAY_PUSH(allocator, &whole, moves->items[0]);
    for (const nav_move *move = moves->items + 1; room && move < moves->items + moves->count;
         move++) {
        nav_step step =
            offered_step((outside_graph *)graph, move[-1].to.position, move->to.position);
        room = ARRAY_RESERVE(allocator, &whole, (size_t)whole.count + step.action_count + 1);
        if (room && !step.action_count) {
            whole.items[whole.count++] = *move;
        } else if (room) {
            for (uint32_t i = 0; i < step.action_count; i++)
                add_action(&graph->mover, &whole, step.actions[i]);
            add_move(graph, &whole, move->to.position);
            whole.items[whole.count - 1].cost += move->cost;
        }
    }
    room = room && ARRAY_ASSIGN(allocator, moves, whole.items, whole.count);
    memory_free(allocator, whole.items);
    return room;
}

bool outside_path(nav_graph *graph, const nav_allocator *allocator, nav_vec3 from, nav_way way,
                  move_list *moves)
{
    NAV_ASSERT(graph->pathfinder);
    if (!ARRAY_RESERVE(allocator, moves, (size_t)way.count + way.action_count + 2))
        return false;
    nav_stance start = {from, stance_at(&graph->mover, from).mode};
    moves->items[0] = (nav_move){.to = start};
    moves->count = 1;
    for (uint32_t i = 0, done = 0; i < way.count; i++) {
        for (; done < way.action_count && way.actions[done].point <= i; done++)
            add_action(&graph->mover, moves, way.actions[done].action);
        if (vec_in_world(way.points[i]))
            add_move(graph, moves, way.points[i]);
    }

    /* The whole cost is shared out by length. */
    double length = nav_path_length((nav_path){moves->items, moves->count});
    for (uint32_t i = 1; i < moves->count; i++) {
        double part = nav_distance(moves->items[i - 1].to.position, moves->items[i].to.position);
        moves->items[i].cost = cost_of_length(
            &graph->mover, way.cost > 0 && length > 0 ? way.cost * part / length : part);
    }
    return !graph->mover.out_of_memory;
}

typedef struct {
    const nav_allocator *allocator;
    box_array *boxes;
} box_gathering;

static bool gather_box(void *context, const nav_hit *solid)
{
    box_gathering *gathering = context;
    return ARRAY_PUSH(gathering->allocator, gathering->boxes, solid->box);
}

bool outside_list_solids(const nav_graph *graph, const nav_allocator *allocator,
                         const world_view *solids, box_array *boxes)
{
    NAV_ASSERT(!solids || !solids->terrain);
    boxes->count = 0;
    return !solids ||
           view_visit_solids(solids, box_grow(graph->mover.world->bounds, MARGIN, MARGIN),
                             vec(0, 0, 0), gather_box, &(box_gathering){allocator, boxes});
}

/* Of two edges to one node, the cheaper stays. */
static void add_edge(outside_graph *self, nav_move move)
{
    graph_edge edge = {intern(self, move.to), (uint8_t)move.kind, (uint16_t)move.style, move.cost};
    for (uint32_t i = 0; i < self->edges.count; i++) {
        if (self->edges.items[i].to == edge.to) {
            if (edge.cost < self->edges.items[i].cost)
                self->edges.items[i] = edge;
            return;
        }
    }
    if (edge.to != NO_NODE)
        graph_allocated(&self->base, ARRAY_PUSH(&self->base.allocator, &self->edges, edge));
}

static void add_offered_edges(outside_graph *self, nav_stance from)
{
    const mover *who = &self->base.mover;
    nav_box known = box_grow(who->world->bounds, MARGIN, MARGIN);
    nav_steps offered = self->pathfinder.moves(self->pathfinder.user, from.position);
    for (const nav_step *step = offered.steps; offered.count--; step++) {
        if (!vec_in_world(step->to) || !box_holds(known, step->to))
            continue;
        nav_move move = outside_move(&self->base, from, step->to, false);
        if (step->cost > 0)
            move.cost = cost_of_length(who, step->cost);

        /* A search's estimate must never exceed the cost. */
        double least = level_cost(who, from.position, step->to) * who->least_multiplier;
        move.cost = (nav_cost)greater((double)move.cost, greater(least, 1));
        if (!same_place(move.to.position, from.position))
            add_edge(self, move);
    }
}

static edge_list edges(nav_graph *graph, node_id node)
{
    outside_graph *self = (outside_graph *)graph;
    nav_stance from = self->stances.items[node];
    self->edges.count = 0;
    if (self->pathfinder.moves) {
        add_offered_edges(self, from);
    } else if (!self->pathfinder.route) {
        node_id own = graph_node_at(self->own, from);
        edge_list ours = own == NO_NODE ? (edge_list){0} : graph_edges(self->own, own);
        for (uint32_t i = 0; i < ours.count; i++)
            add_edge(self, graph_move(self->own, ours.items[i]));
    }
    return (edge_list){self->edges.items, self->edges.count};
}

/* Only our own graph's stances, since which others are nodes depends on earlier searches. */
static void find(nav_graph *graph, nav_box box, node_list *found)
{
    outside_graph *self = (outside_graph *)graph;
    graph_find(self->own, box, &self->own_nodes);
    for (uint32_t i = 0; i < self->own_nodes.count; i++) {
        node_id node = intern(self, graph_stance(self->own, self->own_nodes.items[i]));
        if (node != NO_NODE)
            graph_allocated(graph, ARRAY_PUSH(&graph->allocator, found, node));
    }
    graph_allocated(graph, !self->own->mover.out_of_memory);
}

static nav_stance stance(const nav_graph *graph, node_id node)
{
    return ((const outside_graph *)graph)->stances.items[node];
}

static nav_box sources(const nav_graph *graph, nav_vec3 position)
{
    const nav_graph *own = ((const outside_graph *)graph)->own;
    return own->kind->sources(own, position);
}

static edge_list no_predecessors(nav_graph *graph, node_id node)
{
    (void)graph;
    (void)node;
    return (edge_list){0};
}

static void forget(nav_graph *graph, nav_box edited)
{
    (void)edited;
    outside_graph *self = (outside_graph *)graph;
    graph_refresh(self->own);
    graph->mover.least_multiplier = self->own->mover.least_multiplier;
}

static void release(nav_graph *graph)
{
    nav_graph_destroy(((outside_graph *)graph)->own);
}

static bool prepare(nav_graph *graph, const nav_graph_def *def)
{
    outside_graph *self = (outside_graph *)graph;
    self->pathfinder = *def->pathfinder;
    graph->pathfinder = &self->pathfinder;

    /* Our validator sees the true world, so smoothing would mend the pathfinder's mistakes. */
    nav_graph_def own = *def;
    own.pathfinder = NULL;
    own.model.smoothing = graph->mover.model.smoothing = NAV_SMOOTHING_NONE;
    self->own = nav_graph_create(&own);
    if (!self->own)
        return false;
    graph->spacing = self->own->spacing;
    graph->mover.least_multiplier = self->own->mover.least_multiplier;

    /* It is entered, and its targets are snapped, in the same way as ours. */
    self->kind = outside_graph_kind;
    self->kind.enter = self->own->kind->enter;
    self->kind.snap = self->own->kind->snap;
    graph->kind = &self->kind;
    return true;
}

const graph_kind outside_graph_kind = {
    .size = sizeof(outside_graph),
    .prepare = prepare,
    .release = release,
    .forget = forget,
    .stance = stance,
    .edges = edges,
    .find = find,
    .sources = sources,
    .predecessors = no_predecessors,
};

const nav_pathfinder *nav_graph_pathfinder(const nav_graph *graph)
{
    return graph->pathfinder;
}
