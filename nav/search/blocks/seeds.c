/* The method has found the cheapest way without actions to every stance from which a better route
 * could go on. So a search for doors need not find those again: it starts from the explored stances
 * that have a task, and drops any way that comes to an explored stance no sooner.
 *
 * The method knows nothing of air. So a seed is taken to have a full breath, and that is checked
 * only for the one that a route goes through. */
#include "nav/search/blocks/labels.h"

bool seeds_serve(const nav_search *search)
{
    const target_set *targets = &search->targets;
    return search->method->keeps_costs && search->def.algorithm != NAV_ALGORITHM_BFS &&
           search->def.max_cost == 0 && !search->goal_side.is_shut &&
           search->revision == search->graph->revision &&
           targets->open_count + targets->rejected_count == targets->list.count &&
           (search->status == NAV_SEARCH_FOUND || !search->def.partial);
}

bool seeds_offer(action_search *self)
{
    nav_search *search = self->search;
    for (uint32_t i = 0; i < search->explored.count; i++) {
        node_id node = search->explored.items[i];
        task_list tasks;
        node_tasks((block_graph *)search->graph, node, &tasks);
        if (!tasks.count)
            continue;
        /* Its damage stays in its length, which comes to the same cost. */
        action_label seed = {{.to = graph_stance(search->graph, node)},
                             records_cost(&search->open.records, node),
                             .placed = search->def.vitals.blocks,
                             .last_edit = NO_INDEX,
                             .parent = NO_INDEX};
        if (!labels_keep(self, seed) || !labels_offer_tasks(self, self->labels.count - 1, &tasks))
            return false;
    }
    return true;
}

bool seeds_beat(const action_search *self, const action_label *way, nav_vec3 position)
{
    const nav_search *search = self->search;
    node_id node = graph_node_at(search->graph, (nav_stance){.position = position});
    const node_record *known = node == NO_NODE ? NULL : records_find(&search->open.records, node);
    return known && known->closed && known->cost <= label_cost(way);
}

/* Into `self->lead`, which stays empty if an edit has taken away a move. */
static bool trace_to(action_search *self, node_id seed)
{
    nav_search *search = self->search;
    const node_list *nodes = &search->nodes;
    node_id end = search->end;
    search->end = seed;
    search->nodes.count = self->lead.count = 0;
    bool room = search->method->trace(search) &&
                ARRAY_RESERVE(&search->allocator, &self->lead, nodes->count);
    search->end = end;
    bool is_whole = room;
    for (uint32_t i = 0; is_whole && i < nodes->count; i++) {
        nav_move *move = &self->lead.items[i];
        *move = (nav_move){.to = graph_stance(search->graph, nodes->items[i])};
        is_whole =
            i == 0 || graph_edge_between(search->graph, nodes->items[i - 1], nodes->items[i], move);
    }
    self->lead.count = is_whole ? nodes->count : 0;
    return room;
}

nav_search_status seeds_find_lead(action_search *self, action_label *way)
{
    nav_search *search = self->search;
    const action_label *seed = way;
    while (seed->parent != NO_INDEX)
        seed = &self->labels.items[seed->parent];
    node_id node = graph_node_at(search->graph, seed->move.to);
    if (node != NO_NODE && !trace_to(self, node))
        return NAV_SEARCH_OUT_OF_MEMORY;
    if (node == NO_NODE || !self->lead.count)
        return NAV_SEARCH_UNREACHABLE;
    if (!graph_minds_vitals(search->graph))
        return NAV_SEARCH_FOUND;
    mover *who = &search->graph->mover;
    forecast at_seed = forecast_path(who, search->def.vitals, search->entry.to.position,
                                     (nav_path){self->lead.items, self->lead.count});
    way->state.falls += at_seed.falls;
    bool is_as_taken = at_seed.breath == 0 && at_seed.drowning == 0;
    return is_as_taken && !forecast_is_deadly(who, search->def.vitals, way->state)
               ? NAV_SEARCH_FOUND
               : NAV_SEARCH_UNREACHABLE;
}
