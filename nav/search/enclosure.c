#include "nav/search/method.h"

enum {
    FIRST_LOOK = 1 << 14, /* and again whenever the work has doubled, and before giving up */
    WORK_A_STANCE = 64,   /* that a look may flood, so that looks cost little beside the search */
    FEWEST_STANCES = 32,
    COLUMNS_A_STANCE = 16 /* round the targets, in which it may seek where to begin */
};

uint64_t enclosure_next_look(const nav_search *search)
{
    if (!search->graph->kind->most_work || !search->targets.list.count)
        return UINT64_MAX;
    uint64_t next = FIRST_LOOK;
    while (next <= search->expanded)
        next *= 2;
    return next < search->def.max_work ? next : search->def.max_work;
}

static bool holds(const enclosure *self, node_id node)
{
    return table_find(&self->by_node, node) != NO_INDEX;
}

/* Like all that follow, false when memory runs out. */
static bool add(nav_search *search, node_id node)
{
    enclosure *self = &search->goal_side;
    if (holds(self, node))
        return true;
    nav_box at = box_of_point(graph_stance(search->graph, node).position);
    self->bounds = box_union(self->bounds, at);
    return table_insert(&search->allocator, &self->by_node, node, self->nodes.count) &&
           ARRAY_PUSH(&search->allocator, &self->nodes, node);
}

static double range_round(const nav_search *search, const search_target *target, double nearest)
{
    return greater(greater(target->reach, search->def.distance), nearest) + CONTACT;
}

static bool add_ends(nav_search *search, const search_target *target, double nearest)
{
    nav_graph *graph = search->graph;
    node_list *near = &graph->nearby;
    double range = range_round(search, target, nearest);
    search->goal_side.bounds = box_union(search->goal_side.bounds, box_of_point(target->position));
    graph_find(graph, box_grow(box_of_point(target->position), range, range), near);
    bool room = true;
    for (uint32_t i = 0; room && i < near->count; i++) {
        nav_stance stance = graph_stance(graph, near->items[i]);
        nav_vec3 end;
        if (nav_distance(stance.position, target->position) < nearest ||
            (target->open && targets_serves(&search->targets, stance, target, &end)))
            room = add(search, near->items[i]);
    }
    return room;
}

/* Most of the ways into a stance are from where its own moves lead, and those are far quicker to
 * find than all. */
static bool add_neighbours(nav_search *search, node_id node)
{
    nav_graph *graph = search->graph;
    bool room = true;
    for (uint32_t i = 0; room && i < graph->kind->edges(graph, node).count; i++) {
        node_id other = graph->kind->edges(graph, node).items[i].to;
        graph_edge back;
        if (!holds(&search->goal_side, other) && graph->kind->edge_to(graph, other, node, &back) &&
            overlay_cost(&search->costs, other, back, GRAPH_FORWARD) != COST_BARRED)
            room = add(search, other);
    }
    return room;
}

static bool add_predecessors(nav_search *search, node_id node)
{
    edge_list edges = graph_predecessors(search->graph, node);
    bool room = true;
    for (uint32_t i = 0; room && i < edges.count; i++) {
        if (!holds(&search->goal_side, edges.items[i].to) &&
            overlay_cost(&search->costs, node, edges.items[i], GRAPH_BACKWARD) != COST_BARRED)
            room = add(search, edges.items[i].to);
    }
    return room;
}

bool enclosure_look(nav_search *search, double nearest)
{
    enclosure *self = &search->goal_side;
    const target_set *targets = &search->targets;
    const uint64_t limit = FEWEST_STANCES + search->expanded / WORK_A_STANCE;
    self->is_shut = false;
    double columns = 0;
    for (uint32_t i = 0; i < targets->list.count; i++) {
        double side = 2 * range_round(search, &targets->list.items[i], nearest);
        columns += side * side;
    }
    if (columns > (double)limit * COLUMNS_A_STANCE)
        return true;

    self->nodes.count = 0;
    self->bounds = box_of_point(targets->list.items[0].position);
    table_clear(&self->by_node);
    bool room = true;
    for (uint32_t i = 0; room && i < targets->list.count; i++)
        room = targets->list.items[i].is_rejected ||
               add_ends(search, &targets->list.items[i], nearest);

    uint32_t widened = 0, finished = 0;
    while (room && finished < self->nodes.count) {
        if (self->nodes.count > limit || holds(self, search->start))
            return true;
        room = widened < self->nodes.count
                   ? add_neighbours(search, self->nodes.items[widened++])
                   : add_predecessors(search, self->nodes.items[finished++]);
    }
    self->is_shut = true;
    return room && !search->graph->mover.out_of_memory;
}
