/* The steps that an agent could take from its last stop, and how much it would like each. */
#include "nav/crowd/member.h"
#include "nav/graph/forecast.h"

/* In strides. The slight ones only settle ties. */
#define IN_PUSHERS_WAY 0.6
#define IN_OTHERS_WAY 0.12
#define FOR_EACH_PUSH 0.2
#define FOR_EACH_WIDE_PUSH 0.7 /* those are made one after another, and so take longer */
#define FOR_EACH_COARSE_PUSH 3 /* on a coarse graph there is mostly a way round */
#define OUT_OF_LINE 0.5
#define TIE_BREAK 0.05

enum { COST_SHARE = 4, CROWDED_NEIGHBOURS = 3, NEIGHBOUR_LIMIT = 48, FIRST_EDGE_LIMIT = 64 };

typedef struct {
    swept_box standing, wish;
} neighbour;

typedef struct {
    const member *self;
    step_aim aim;
    stop from;
    guide_reading way; /* from there */
    swept_box pushers_wish;
    uint32_t first; /* of its run in the crowd's stack */
    neighbour neighbours[NEIGHBOUR_LIMIT];
    uint32_t neighbour_count;
} chooser;

static void list_neighbours(chooser *list)
{
    swept_box around = last_stop_surroundings(list->self, 1);
    list->neighbour_count = 0;
    FOR_MEMBERS_NEAR (other, list->self->crowd, around) {
        if (other == list->self || other->push.deciding)
            continue;
        swept_box at = last_stop_ground(other);
        bool has_wish = is_stepping(other) && other->guidance.guided && other != list->aim.other;
        swept_box wish = has_wish ? other->guidance.wish : at;
        if (list->neighbour_count < NEIGHBOUR_LIMIT && swept_boxes_meet(wish, around))
            list->neighbours[list->neighbour_count++] = (neighbour){at, wish};
    }
}

/* Wide bodies that stand in rows and columns can be pushed one by one. Out of line, each push would
 * take two more. */
static double misalignment(const member *self, nav_vec3 position)
{
    double spacing = graph_spacing(graph_of(self));
    int32_t edges = (int32_t)self->stride.edges;
    return (floor_int(position.x / spacing + 0.25) % edges != 0) +
           (floor_int(position.z / spacing + 0.25) % edges != 0);
}

static double penalty_of(const chooser *list, nav_move move)
{
    const mover *who = mover_of(list->self);
    swept_box ground = swept_by_move(who, list->from.stance.position, move);
    swept_box end = swept_at(who, move.to.position);
    bool pushed = list->aim.kind != AIM_HOME;
    double penalty = pushed && swept_boxes_meet(end, list->pushers_wish) ? IN_PUSHERS_WAY : 0;
    if (list->neighbour_count >= CROWDED_NEIGHBOURS)
        penalty += OUT_OF_LINE * misalignment(list->self, move.to.position);
    double for_each_push = guidance_is_coarse(list->self) ? FOR_EACH_COARSE_PUSH
                           : is_wide(list->self)          ? FOR_EACH_WIDE_PUSH
                                                          : FOR_EACH_PUSH;
    for (uint32_t i = 0; i < list->neighbour_count; i++) {
        if (swept_boxes_meet(list->neighbours[i].standing, ground))
            penalty += for_each_push;
        else if (swept_boxes_meet(list->neighbours[i].wish, end))
            penalty += IN_OTHERS_WAY;
    }
    return penalty;
}

static double tie_break(const chooser *list, nav_vec3 to)
{
    uint64_t seed = hash_add(list->self->crowd->tick, index_of(list->self));
    nav_random random = {hash_add_double(hash_add_double(hash_add_double(seed, to.x), to.y), to.z)};
    return TIE_BREAK * nav_random_unit(&random);
}

/* It takes a fall only on its own way home, and only one that it will live through. */
static bool hurts_too_much(const chooser *list, nav_move move)
{
    const member *self = list->self;
    nav_cost damage = move.cost / COST_PER_DAMAGE;
    double health = mover_of(self)->body.health - self->agent.body.vitals.damage;
    return damage > 0 && graph_minds_vitals(graph_of(self)) &&
           (list->aim.kind != AIM_HOME || (double)damage >= health);
}

/* `tolls` are for the nodes that the move passes before its last. */
static void offer(chooser *list, choice option, guide_reading onward, nav_cost tolls)
{
    if (hurts_too_much(list, option.move))
        return;
    const member *self = list->self;
    nav_vec3 to = option.move.to.position;
    nav_cost nearer = onward.known && list->way.known
                          ? list->way.cost - onward.cost - onward.toll - tolls
                          : -option.move.cost;
    if (option.end.node == list->from.node)
        nearer = option.move.cost; /* onto its node, or from the last node to its home */
    /* How much nearer home it leaves the agent, less a share of its cost. */
    nav_cost gain = nearer - option.move.cost / COST_SHARE;

    option.score = -gain;
    if (list->aim.kind == AIM_BACK_FROM)
        option.score = nearer + option.move.cost / COST_SHARE;
    else if (list->aim.kind == AIM_UP_TO)
        option.score = 8 * (nav_cost)(nav_distance(to, list->aim.other_at.stance.position) *
                                      (double)mover_of(self)->straight_cost);
    else if (list->aim.kind == AIM_HOME && gain <= 0)
        return;
    double strides = penalty_of(list, option.move) + tie_break(list, to);
    option.score += (nav_cost)(strides * (double)self->stride.cost);

    nav_crowd *crowd = self->crowd;
    if (!CROWD_PUSH(self, &crowd->scratch.choice_stack, option))
        return;
    choice *run = crowd->scratch.choice_stack.items;
    uint32_t at = crowd->scratch.choice_stack.count - 1;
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
    bool is_two_way = is_walking(edge.kind) && !graph_of(list->self)->kind->has_one_way_walks;
    return is_two_way || guidance_read(list->self, edge.to).known ||
           graph_edge_between(graph_of(list->self), edge.to, from, &back);
}

/* A body that is wider than its graph's spacing may go straight on for several edges. */
static void offer_line(chooser *list, graph_edge edge)
{
    const member *self = list->self;
    nav_graph *graph = graph_of(self);
    nav_move move = graph_move(graph, edge);
    nav_vec3 heading = vec_level(graph_stance(graph, list->from.node).position, move.to.position);
    nav_cost tolls = 0;
    uint32_t left = is_walking(move.kind) ? self->stride.edges : 1;
    for (node_id last = list->from.node; can_come_back(list, last, edge);) {
        guide_reading onward = guidance_read(self, edge.to);
        offer(list, (choice){move, {move.to, edge.to, true}, .unproven = false}, onward, tolls);
        tolls += onward.toll;
        last = edge.to;
        if (--left == 0 || !goes_on_from(graph, edge.to, heading, &edge))
            return;
        move.to = graph_stance(graph, edge.to);
        move.cost += edge.cost;
    }
}

/* From an open junction it keeps to the coarse graph. False if it is at none, or has to leave it
 * for home. */
static bool offer_strides(chooser *list)
{
    const member *self = list->self;
    if (!guidance_is_coarse(self) || list->way.next == self->guidance.map->goal)
        return false;
    coarse_graph *coarse = self->guidance.map->coarse;
    uint32_t from = coarse_find(coarse, list->from.node);
    if (from == NO_INDEX || !coarse_is_open(coarse, from))
        return false;
    for (int direction = 0; direction < COARSE_DIRECTIONS; direction++) {
        uint32_t place = coarse_beyond(coarse, from, direction);
        bool is_diagonal = direction % 2;
        nav_cost tolls = is_diagonal ? toll_past_corners(self, from, direction) : 0;
        const junction *to = &coarse->junctions.items[place];
        nav_move move = {{to->position, NAV_MODE_GROUND},
                         is_diagonal ? NAV_MOVE_DIAGONAL : NAV_MOVE_WALK,
                         .cost = coarse->costs[is_diagonal]};
        offer(list, (choice){move, {move.to, to->node, true}, .unproven = false},
              guide_read_place(self->guidance.map, place), tolls);
    }
    return true;
}

static void offer_walk(chooser *list, nav_move move, node_id node, bool on_node, bool unproven)
{
    move.cost = 1 + (nav_cost)level_cost(mover_of(list->self), list->from.stance.position,
                                         move.to.position);
    offer(list, (choice){move, {move.to, node, on_node}, .unproven = unproven},
          guidance_read(list->self, node), 0);
}

/* From between nodes, it can walk straight to one that is near. */
static void offer_ways_in(chooser *list)
{
    const member *self = list->self;
    nav_graph *graph = graph_of(self);
    nav_vec3 here = list->from.stance.position;
    if (!self->reservation.count)
        offer_walk(list, self->stepping.entry, list->from.node, true, false);
    node_list *nodes = &graph->nearby;
    double reach = self->stride.length + graph_spacing(graph);
    graph_find(
        graph,
        box_grow(box_of_point(here), reach, motor_follows_slopes(&graph->mover) ? reach : ON_NODE),
        nodes);
    for (uint32_t i = 0; i < nodes->count; i++) {
        nav_stance to = graph_stance(graph, nodes->items[i]);
        if (nodes->items[i] != list->from.node && to.mode == NAV_MODE_GROUND &&
            graph_may_connect(graph, list->from.node, nodes->items[i]))
            offer_walk(list, (nav_move){to, .kind = NAV_MOVE_WALK}, nodes->items[i], true, true);
    }
}

void choices_list(const member *self, step_aim aim)
{
    if (last_stop(self).node == NO_NODE)
        return;   /* it has been shoved off the graph */
    chooser list; /* the neighbours are left unset, as this is a hot path */
    list.self = self;
    list.aim = aim;
    list.from = last_stop(self);
    list.way = guidance_read(self, list.from.node);
    list.first = self->crowd->scratch.choice_stack.count;
    list.pushers_wish = aim.other ? guidance_wish_from(aim.other, aim.other_at) : (swept_box){0};
    list_neighbours(&list);

    if (!list.from.on_node) {
        offer_ways_in(&list);
        return;
    }
    if (!offer_strides(&list)) {
        graph_edge first[FIRST_EDGE_LIMIT]; /* a copy, as the graph's may move */
        edge_list edges = graph_edges(graph_of(self), list.from.node);
        uint32_t count = edges.count < FIRST_EDGE_LIMIT ? edges.count : FIRST_EDGE_LIMIT;
        memory_move(first, edges.items, count * sizeof *first);
        for (uint32_t i = 0; i < count; i++)
            offer_line(&list, first[i]);
    }
    if (self->guidance.guided && list.from.node == self->home.node &&
        !is_home(self, list.from.stance.position))
        offer_walk(&list, (nav_move){self->home.stance, .kind = NAV_MOVE_WALK}, self->home.node,
                   false, false);
}

bool choice_is_open(const member *self, const choice *option, nav_hit *barrier)
{
    const mover *who = mover_of(self);
    leg way = {last_stop(self).stance, option->move};
    nav_vec3 from = way.from.position, to = way.move.to.position;
    nav_caution caution = unyielding_caution(self);
    world_view view;
    *barrier = (nav_hit){0};
    if (unyielding_solids(self, &view))
        *barrier = move_sweep(&view, &who->body, &way);
    if (barrier->kind == NAV_HIT_NOTHING)
        *barrier =
            caution_barrier_with_room(&caution, who, stance_box(who, from), vec_sub(to, from));
    if (barrier->kind == NAV_HIT_NOTHING)
        *barrier = caution_flight_barrier(&caution, who, &way);
    return barrier->kind == NAV_HIT_NOTHING &&
           !overlay_shuns(&self->agent.recovery.shunned,
                          graph_stance(graph_of(self), last_stop(self).node).position, to) &&
           !limits_bar_move(&self->agent.limits, from, to) &&
           (!option->unproven || motor_can_walk(who, from, to));
}
