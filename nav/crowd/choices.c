/* The steps that an agent could take from its berth, and how much it would like each. */
#include "nav/crowd/traffic.h"
#include "nav/graph/surfaces/graph.h"

/* In strides. The slight ones only settle ties. */
#define IN_PUSHERS_WAY 0.6
#define IN_OTHERS_WAY 0.12
#define FOR_EACH_PUSH 0.2
#define FOR_EACH_WIDE_PUSH 0.7 /* those are made one after another, and so take longer */
#define FOR_EACH_COARSE_PUSH 3 /* on a lattice there is mostly a way round */
#define OUT_OF_LINE 0.5
#define WHIM 0.05

enum { COST_SHARE = 4, THRONG = 3, NEIGHBOUR_LIMIT = 48, FIRST_EDGE_LIMIT = 64 };

typedef struct {
    nav_crowd *crowd;
    agent *self;
    step_aim aim;
    berth from;
    guide_reading way; /* from there */
    swath pushers_wish;
    uint32_t first; /* of its run in the crowd's stack */
    struct {
        swath berth, wish;
    } neighbours[NEIGHBOUR_LIMIT];
    uint32_t neighbour_count;
} chooser;

static bool note_neighbour(agent *other, swath ground, void *context)
{
    chooser *list = context;
    swath at = berth_ground(other);
    bool has_wish = other->traffic.stepping && other->traffic.guided && other != list->aim.other;
    swath wish = has_wish ? other->traffic.wish : at;
    if (!other->traffic.deciding && swaths_meet(wish, ground)) {
        list->neighbours[list->neighbour_count].berth = at;
        list->neighbours[list->neighbour_count++].wish = wish;
    }
    return list->neighbour_count == NEIGHBOUR_LIMIT;
}

/* Wide bodies that stand in ranks and files can be pushed one by one. Out of line, each push would
 * take two more. */
static double misalignment(const agent *self, nav_vec3 position)
{
    double spacing = graph_spacing(self->def.graph);
    int32_t edges = (int32_t)self->traffic.stride.edges;
    return (floor_int(position.x / spacing + 0.25) % edges != 0) +
           (floor_int(position.z / spacing + 0.25) % edges != 0);
}

static double nuisance_of_a_push(const agent *self)
{
    if (is_coarsely_guided(self))
        return FOR_EACH_COARSE_PUSH;
    return is_wide(self) ? FOR_EACH_WIDE_PUSH : FOR_EACH_PUSH;
}

static double nuisance_of(const chooser *list, nav_move move)
{
    const mover *who = mover_of(list->self);
    swath ground = swath_of_move(who, list->from.stance.position, move);
    swath end = swath_at(who, move.to.position);
    bool pushed = list->aim.kind != AIM_HOME;
    double nuisance = pushed && swaths_meet(end, list->pushers_wish) ? IN_PUSHERS_WAY : 0;
    if (list->neighbour_count >= THRONG)
        nuisance += OUT_OF_LINE * misalignment(list->self, move.to.position);
    for (uint32_t i = 0; i < list->neighbour_count; i++) {
        swath wish = list->neighbours[i].wish;
        if (swaths_meet(list->neighbours[i].berth, ground))
            nuisance += nuisance_of_a_push(list->self);
        else if (swaths_meet(wish, end))
            nuisance += IN_OTHERS_WAY;
    }
    return nuisance;
}

static double whim_for(const chooser *list, nav_vec3 to)
{
    uint64_t seed = hash_add(list->crowd->traffic.tick, list->self->index);
    nav_random random = {hash_add_double(hash_add_double(hash_add_double(seed, to.x), to.y), to.z)};
    return WHIM * nav_random_unit(&random);
}

static nav_cost cost_between(const agent *self, nav_vec3 a, nav_vec3 b)
{
    return (nav_cost)(nav_distance(a, b) * (double)mover_of(self)->straight_cost);
}

/* `tolls` are for the nodes that the move passes before its last. */
static void offer(chooser *list, choice option, guide_reading onward, nav_cost tolls)
{
    agent *self = list->self;
    nav_vec3 to = option.move.to.position;
    nav_cost nearer = onward.known && list->way.known
                          ? list->way.cost - onward.cost - onward.toll - tolls
                          : -option.move.cost;
    if (option.end.node == list->from.node)
        nearer = option.move.cost; /* onto its node, or from the last node to its home */
    option.gain = nearer - option.move.cost / COST_SHARE;

    option.score = -option.gain;
    if (list->aim.kind == AIM_BACK_FROM)
        option.score = nearer + option.move.cost / COST_SHARE;
    else if (list->aim.kind == AIM_UP_TO)
        option.score = 8 * cost_between(self, to, list->aim.other_at.stance.position);
    else if (list->aim.kind == AIM_HOME && option.gain <= 0)
        return;
    double strides = nuisance_of(list, option.move) + whim_for(list, to);
    option.score += (nav_cost)(strides * (double)self->traffic.stride.cost);

    nav_crowd *crowd = list->crowd;
    if (!ARRAY_PUSH(&crowd->allocator, &crowd->traffic.choices, option)) {
        crowd->out_of_memory = true;
        return;
    }
    choice *run = crowd->traffic.choices.items;
    uint32_t at = crowd->traffic.choices.count - 1;
    for (; at > list->first && run[at - 1].score > option.score; at--)
        run[at] = run[at - 1];
    run[at] = option;
}

static bool goes_on_from(nav_graph *graph, node_id node, nav_vec3 heading, graph_edge *onward)
{
    nav_vec3 here = graph_stance(graph, node).position;
    edge_list edges = graph_edges(graph, node);
    for (uint32_t i = 0; i < edges.count; i++) {
        nav_vec3 to = graph_stance(graph, edges.items[i].to).position;
        if (is_walking(edges.items[i].kind) &&
            level_distance(vec_add(here, heading), to) < ON_NODE * graph_spacing(graph)) {
            *onward = edges.items[i];
            return true;
        }
    }
    return false;
}

/* It is never sent down a drop or over a link unless it knows a way home from the far end. */
static bool can_come_back(const chooser *list, node_id from, graph_edge edge)
{
    nav_move back;
    bool is_two_way = is_walking(edge.kind) && !list->self->def.graph->kind->has_one_way_walks;
    return is_two_way || bearing_from(list->self, edge.to).known ||
           graph_edge_between(list->self->def.graph, edge.to, from, &back);
}

/* A body that is wider than its graph's spacing may go straight on for several edges. */
static void offer_line(chooser *list, graph_edge edge)
{
    agent *self = list->self;
    nav_graph *graph = self->def.graph;
    nav_move move = graph_move(graph, edge);
    nav_vec3 heading = vec_level(graph_stance(graph, list->from.node).position, move.to.position);
    nav_cost tolls = 0;
    uint32_t left = is_walking(move.kind) ? self->traffic.stride.edges : 1;
    for (node_id last = list->from.node; can_come_back(list, last, edge);) {
        guide_reading onward = bearing_from(self, edge.to);
        offer(list, (choice){move, {move.to, edge.to, true}, .unproven = false}, onward, tolls);
        tolls += onward.toll;
        last = edge.to;
        if (--left == 0 || !goes_on_from(graph, edge.to, heading, &edge))
            return;
        move.to = graph_stance(graph, edge.to);
        move.cost += edge.cost;
    }
}

static void offer_edges(chooser *list)
{
    graph_edge first[FIRST_EDGE_LIMIT];
    edge_list edges = graph_edges(list->self->def.graph, list->from.node);
    uint32_t count = edges.count < FIRST_EDGE_LIMIT ? edges.count : FIRST_EDGE_LIMIT;
    memory_move(first, edges.items, count * sizeof *first);
    for (uint32_t i = 0; i < count; i++)
        offer_line(list, first[i]);
}

/* From an open junction it keeps to the lattice. False if it is at none, or has to leave it for
 * home. */
static bool offer_strides(chooser *list)
{
    agent *self = list->self;
    if (!is_coarsely_guided(self) || list->way.next == self->traffic.map->goal)
        return false;
    lattice *grid = self->traffic.grid;
    uint32_t from = lattice_find(grid, list->from.node);
    if (from == NO_INDEX || !lattice_is_open(grid, from))
        return false;
    toll_booth booth = {list->crowd, self};
    for (int direction = 0; direction < NAV_BAKE_DIRECTIONS; direction++) {
        uint32_t place = lattice_beyond(grid, from, direction);
        bool is_diagonal = direction % 2;
        nav_cost tolls = is_diagonal ? toll_past_corners(&booth, from, direction) : 0;
        const junction *to = &grid->junctions.items[place];
        nav_move move = {{to->position, NAV_MODE_GROUND},
                         is_diagonal ? NAV_MOVE_DIAGONAL : NAV_MOVE_WALK,
                         .cost = grid->costs[is_diagonal]};
        offer(list, (choice){move, {move.to, to->node, true}, .unproven = false},
              guide_read_place(self->traffic.map, place), tolls);
    }
    return true;
}

static void offer_walk(chooser *list, nav_move move, node_id node, bool on_node, bool unproven)
{
    move.cost = 1 + (nav_cost)level_cost(mover_of(list->self), list->from.stance.position,
                                         move.to.position);
    offer(list, (choice){move, {move.to, node, on_node}, .unproven = unproven},
          bearing_from(list->self, node), 0);
}

/* From between nodes, it can walk straight to one that is near. */
static void offer_ways_in(chooser *list)
{
    agent *self = list->self;
    nav_graph *graph = self->def.graph;
    nav_vec3 here = list->from.stance.position;
    if (!self->traffic.step_count)
        offer_walk(list, self->traffic.entry, list->from.node, true, false);
    node_list *nodes = &list->crowd->traffic.nodes;
    double reach = self->traffic.stride.length + graph_spacing(graph);
    graph_find(
        graph,
        box_grow(box_of_point(here), reach, motor_follows_slopes(&graph->who) ? reach : ON_NODE),
        nodes);
    for (uint32_t i = 0; i < nodes->count; i++) {
        nav_stance to = graph_stance(graph, nodes->items[i]);
        if (nodes->items[i] != list->from.node && to.mode == NAV_MODE_GROUND &&
            graph_may_connect(graph, list->from.node, nodes->items[i]))
            offer_walk(list, (nav_move){to, .kind = NAV_MOVE_WALK}, nodes->items[i], true, true);
    }
}

void choices_list(nav_crowd *crowd, agent *self, step_aim aim)
{
    if (berth_of(self).node == NO_NODE)
        return;   /* it has been shoved off the graph */
    chooser list; /* the neighbours are left unset, as this is a hot path */
    list.crowd = crowd;
    list.self = self;
    list.aim = aim;
    list.from = berth_of(self);
    list.way = bearing_from(self, list.from.node);
    list.first = crowd->traffic.choices.count;
    list.neighbour_count = 0;
    list.pushers_wish = aim.other ? wish_from(aim.other, aim.other_at) : (swath){0};
    swath around = berth_ground(self);
    around.box = box_grow(around.box, self->traffic.stride.length, 0);
    claims_find(crowd, self, around, note_neighbour, &list);

    const traffic_state *own = &self->traffic;
    if (!list.from.on_node) {
        offer_ways_in(&list);
        return;
    }
    if (!offer_strides(&list))
        offer_edges(&list);
    if (own->guided && list.from.node == own->home_node && !is_home(self, list.from))
        offer_walk(&list, (nav_move){own->home, .kind = NAV_MOVE_WALK}, own->home_node, false,
                   false);
}

bool choice_is_open(const nav_crowd *crowd, const agent *self, const choice *option,
                    nav_hit *barrier)
{
    const mover *who = mover_of(self);
    leg way = {berth_of(self).stance, option->move};
    nav_vec3 from = way.from.position, to = way.move.to.position;
    nav_caution caution = firm_caution(self);
    world_view view;
    *barrier = (nav_hit){0};
    if (firm_solids(crowd, self, &view))
        *barrier = move_sweep(&view, &who->body, &way);
    if (barrier->kind == NAV_HIT_NOTHING)
        *barrier = caution_barrier(&caution, who, stance_box(who, from), vec_sub(to, from));
    return barrier->kind == NAV_HIT_NOTHING && !overlay_shuns(&self->job.over, from, to) &&
           (!option->unproven || motor_can_walk(who, from, to));
}
