/* The steps that an agent could take from its last stop, and how much it would like each. */
#include "nav/crowd/member.h"
#include "nav/graph/forecast.h"

/* In strides. The slight ones only settle ties. */
#define IN_PUSHERS_WAY 0.6
#define IN_OTHERS_WAY 0.2
#define FOR_EACH_PUSH 0.1
#define FOR_EACH_WIDE_PUSH 0.7 /* those are made one after another, and so take longer */
#define FOR_EACH_PUSH_IN_ROWS 3
#define OUT_OF_LINE 0.5
#define TIE_BREAK 0.05

enum { COST_SHARE = 4, CROWDED_NEIGHBOURS = 3, FIRST_EDGE_LIMIT = 64 };

void choices_find_neighbours(chooser *list, double reach)
{
    swept_box around = last_stop_surroundings(list->self, reach / list->self->stride.length);
    FOR_MEMBERS_NEAR (other, list->self->crowd, around) {
        swept_box at = last_stop_ground(other);
        bool has_wish = !is_in_the_open(list->self) && is_stepping(other) && other->guidance.guided;
        const swept_box *wish = has_wish ? &other->guidance.wish : NULL;
        if (other != list->self && !other->push.deciding && list->count < NEIGHBOUR_LIMIT &&
            (wish ? swept_boxes_meet(*wish, around) : boxes_meet(at.box, around.box)))
            list->neighbours[list->count++] = (neighbour){other, at.box, wish};
    }
}

void choices_narrow(chooser *list, double reach)
{
    nav_box around = box_grow(last_stop_ground(list->self).box, reach, 0);
    uint32_t count = list->count;
    list->count = 0;
    for (uint32_t i = 0; i < count; i++) {
        list->neighbours[list->count] = list->neighbours[i];
        list->count += boxes_touch(&list->neighbours[i].standing, &around);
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

/* One that has arrived where this is going must give up the place in any case. */
static double push_penalty(const member *self, const member *other)
{
    if (!is_in_the_open(self))
        return is_wide(self) ? FOR_EACH_WIDE_PUSH : FOR_EACH_PUSH;
    if (has_arrived(other) &&
        (!other->home.exists || swept_boxes_meet(home_ground(other), home_ground(self))))
        return 0;
    return self->avoidance.is_thick ? FOR_EACH_PUSH_IN_ROWS : FOR_EACH_WIDE_PUSH;
}

static double penalty_of(const chooser *list, nav_move move)
{
    const member *self = list->self;
    swept_box ground = swept_by_move(mover_of(self), list->from.stance.position, move);
    swept_box end = swept_at(mover_of(self), move.to.position);
    double penalty =
        list->aim.pusher && swept_boxes_meet(end, list->pushers_wish) ? IN_PUSHERS_WAY : 0;
    if (list->count >= CROWDED_NEIGHBOURS && !is_in_the_open(self))
        penalty += OUT_OF_LINE * misalignment(self, move.to.position);
    nav_box bounds = swept_bounds(ground);
    for (const neighbour *other = list->neighbours; other < list->neighbours + list->count;
         other++) {
        swept_box standing = {.box = other->standing};
        if (boxes_touch(&other->standing, &bounds) && swept_boxes_meet(standing, ground))
            penalty += push_penalty(self, other->who);
        else if (other->wish && swept_boxes_meet(*other->wish, end))
            penalty += IN_OTHERS_WAY;
    }
    if (is_in_the_open(self) && !list->aim.pusher)
        return penalty; /* a tie goes to the right */
    nav_random random = {
        hash_add_point(hash_add(self->crowd->tick, index_of(self)), move.to.position)};
    return penalty + TIE_BREAK * nav_random_unit(&random);
}

/* It takes a fall only on its own way home, and only one that it will live through. */
static bool hurts_too_much(const chooser *list, nav_move move)
{
    const member *self = list->self;
    nav_cost damage = move.cost / COST_PER_DAMAGE;
    double health = mover_of(self)->body.health - self->agent.body.vitals.damage;
    return damage > 0 && graph_minds_vitals(graph_of(self)) &&
           (list->aim.pusher || list->aim.is_anywhere || (double)damage >= health);
}

void choices_offer(chooser *list, choice option, nav_cost nearer)
{
    const member *self = list->self;
    nav_cost gain = nearer - option.move.cost / COST_SHARE;
    if (hurts_too_much(list, option.move) ||
        (gain <= 0 && !list->aim.pusher && !list->aim.is_anywhere))
        return;
    option.score =
        list->aim.is_anywhere
            ? option.move.cost
            : (nav_cost)(penalty_of(list, option.move) * (double)self->stride.cost) - gain;

    choice_list *stack = &self->crowd->scratch.choice_stack;
    if (!CROWD_PUSH(self, stack, option))
        return;
    uint32_t at = stack->count - 1;
    for (; at > list->first && stack->items[at - 1].score > option.score; at--)
        stack->items[at] = stack->items[at - 1];
    stack->items[at] = option;
}

/* `tolls` are for the nodes that the move passes before its last. */
static void offer(chooser *list, choice option, nav_cost tolls)
{
    const guide_reading *way = guidance_read(list->self, list->from.node);
    const guide_reading *onward = guidance_read(list->self, option.end.node);
    nav_cost nearer = onward->known && way->known ? way->cost - onward->cost - onward->toll - tolls
                                                  : -option.move.cost;
    if (option.end.node == list->from.node)
        nearer = option.move.cost; /* onto its node, or from the last node to its home */
    choices_offer(list, option, nearer);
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
    return is_two_way || list->aim.is_anywhere || guidance_read(list->self, edge.to)->known ||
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
    uint32_t left = is_walking(move.kind) && !list->aim.is_anywhere ? self->stride.edges : 1;
    for (node_id last = list->from.node; can_come_back(list, last, edge);) {
        offer(list, (choice){move, {move.to, edge.to, true}, .unproven = false}, tolls);
        tolls += guidance_read(self, edge.to)->toll;
        last = edge.to;
        if (--left == 0 || !goes_on_from(graph, edge.to, heading, &edge))
            return;
        move.to = graph_stance(graph, edge.to);
        move.cost += edge.cost;
    }
}

static void offer_walk(chooser *list, nav_move move, node_id node, bool on_node, bool unproven)
{
    move.cost = 1 + (nav_cost)level_cost(mover_of(list->self), list->from.stance.position,
                                         move.to.position);
    offer(list, (choice){move, {move.to, node, on_node}, .unproven = unproven}, 0);
}

/* From between nodes, it can walk straight to one that is near. */
static void offer_ways_in(chooser *list)
{
    const member *self = list->self;
    nav_graph *graph = graph_of(self);
    nav_vec3 here = list->from.stance.position;
    bool is_standing = same_place(here, self->stepping.standing.stance.position);
    if (is_standing)
        offer_walk(list, self->stepping.entry, list->from.node, true, false);
    node_list *nodes = &graph->nearby;
    double reach = self->stride.length + graph_spacing(graph);
    graph_find(
        graph,
        box_grow(box_of_point(here), reach, motor_follows_slopes(&graph->mover) ? reach : ON_NODE),
        nodes);
    for (uint32_t i = 0; i < nodes->count; i++) {
        nav_stance to = graph_stance(graph, nodes->items[i]);
        if (!(is_standing && nodes->items[i] == list->from.node) && to.mode == NAV_MODE_GROUND &&
            graph_may_connect(graph, list->from.node, nodes->items[i]))
            offer_walk(list, (nav_move){to, .kind = NAV_MOVE_WALK}, nodes->items[i], true, true);
    }
}

static void offer_edges(chooser *list)
{
    const member *self = list->self;
    graph_edge first[FIRST_EDGE_LIMIT]; /* a copy, as the graph's may move */
    edge_list edges = graph_edges(graph_of(self), list->from.node);
    uint32_t count = edges.count < FIRST_EDGE_LIMIT ? edges.count : FIRST_EDGE_LIMIT;
    memory_move(first, edges.items, count * sizeof *first);
    for (uint32_t i = 0; i < count; i++)
        offer_line(list, first[i]);
    if (has_aim(self) && list->from.node == self->home.node &&
        !is_home(self, list->from.stance.position))
        offer_walk(list, (nav_move){self->home.stance, .kind = NAV_MOVE_WALK}, self->home.node,
                   false, false);
}

void choices_list(const member *self, stop from, step_aim aim)
{
    chooser list; /* the neighbours are left unset, as this is a hot path */
    list.self = self;
    list.aim = aim;
    list.from = from;
    list.count = 0;
    list.first = self->crowd->scratch.choice_stack.count;
    list.pushers_wish = aim.pusher ? guidance_wish_from(aim.pusher, aim.pusher_at) : (swept_box){0};
    if (is_in_the_open(self)) {
        avoidance_offer(&list);
    } else if (from.node != NO_NODE) {
        if (!aim.is_anywhere)
            choices_find_neighbours(&list, self->stride.length);
        (from.on_node ? offer_edges : offer_ways_in)(&list);
    }
}

bool choice_is_open(const member *self, stop start, const choice *option, nav_hit *barrier)
{
    const mover *who = mover_of(self);
    leg way = {start.stance, option->move};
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
                          start.node == NO_NODE ? from
                                                : graph_stance(graph_of(self), start.node).position,
                          to) &&
           !limits_bar_move(&self->agent.limits, from, to) &&
           (!option->unproven || motor_can_walk(who, from, to));
}
