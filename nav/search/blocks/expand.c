/* Going on from a way. Far from its edits it takes the graph's own moves, and near them those of a
 * preview. */
#include "nav/search/blocks/labels.h"

enum { ACTIONS_A_TASK = 24 };

nav_graph *graph_for_way(action_search *self, const action_label *way)
{
    if (!labels_edits_are_near(self, way))
        return self->search->graph;
    return labels_show(self, way) ? &self->preview->base : NULL;
}

static overlay_costs costs_in(const action_search *self, nav_graph *graph)
{
    overlay_costs costs = overlay_costs_of(graph, &self->search->over);
    costs.solids.edits = costs.tolled.edits = graph->mover.view.edits;
    return costs;
}

/* Takes the way on by a move. False if the overlay bars that. */
static bool go_on(action_search *self, overlay_costs *costs, action_label *way, nav_move move)
{
    mover *who = &costs->graph->mover;
    leg made = {way->move.to, move};
    nav_cost toll = costs->is_empty ? 0 : overlay_leg_toll(costs, &made);
    self->search->met_solid |= costs->met_solid;
    if (toll == COST_BARRED)
        return false;
    leg_strain strain = {0};
    if (graph_minds_vitals(costs->graph)) {
        strain = strain_of(who, &made);
        way->state = forecast_after(way->state, strain,
                                    heading_between(made.from.position, move.to.position));
        if (way->state.breath > 0 && can_breathe_at(who, move.to.position))
            way->state = forecast_rested(way->state);
    }
    way->length += toll + cost_less_damage(move.cost, strain.damage);
    way->move = move;
    return true;
}

static action_label child_of(const action_search *self, uint32_t parent)
{
    action_label way = self->labels.items[parent];
    way.parent = parent;
    way.is_beaten = way.is_expanded = false;
    return way;
}

/* Whether a move that costs at least this much could be of use. It spares most rollouts. */
static bool is_promising(const action_search *self, uint32_t from, nav_vec3 to, nav_cost least)
{
    action_label best = child_of(self, from);
    best.length += least % COST_PER_DAMAGE;
    best.state = forecast_rested(best.state);
    return !labels_rule_out(self, &best, to);
}

static bool offer_move(action_search *self, overlay_costs *costs, uint32_t from, nav_move move)
{
    action_label way = child_of(self, from);
    return !is_promising(self, from, move.to.position, move.cost) ||
           !go_on(self, costs, &way, move) || labels_offer(self, way);
}

/* A link's ends are stances of the world as it is. */
static bool offer_links(action_search *self, overlay_costs *costs, uint32_t from)
{
    nav_graph *graph = self->search->graph;
    nav_stance start = self->labels.items[from].move.to;
    node_id node = graph->links.usable.count ? graph_node_at(graph, start) : NO_NODE;
    edge_list links = node == NO_NODE
                          ? (edge_list){0}
                          : graph_links_merge(graph, node, GRAPH_FORWARD, (edge_list){0});
    const mover *who = &costs->graph->mover;
    for (uint32_t i = 0; i < links.count; i++) {
        leg crossed = {start, graph_move(graph, links.items[i])};
        if (graph_node_at(costs->graph, crossed.move.to) != NO_NODE &&
            link_sweep(&who->view, &who->body, &crossed).kind == NAV_HIT_NOTHING &&
            !offer_move(self, costs, from, crossed.move))
            return false;
    }
    return true;
}

/* All of them, or only those toward `aim` if that is not NULL. */
static bool offer_moves(action_search *self, nav_graph *graph, node_id node, uint32_t from,
                        const nav_vec3 *aim)
{
    if (node == NO_NODE)
        return true;
    block_graph *blocks = (block_graph *)graph;
    overlay_costs costs = costs_in(self, graph);
    edge_list edges =
        aim ? node_edges_toward(blocks, node, *aim) : block_candidate_edges(blocks, node);
    for (graph_edge *edge = (graph_edge *)edges.items; edges.count--; edge++) {
        if (is_promising(self, from, graph_stance(graph, edge->to).position, edge->cost) &&
            edge_try(blocks, node, edge) &&
            !offer_move(self, &costs, from, graph_move(graph, *edge)))
            return false;
    }
    return (aim || offer_links(self, &costs, from)) && !graph->mover.out_of_memory;
}

bool expand_label(action_search *self, uint32_t index)
{
    action_label *way = &self->labels.items[index];
    way->is_expanded = true;
    nav_graph *graph = graph_for_way(self, way);
    if (!graph)
        return false;
    self->previews += graph != self->search->graph;

    task_list tasks;
    const mover *who = &graph->mover;
    node_id node = graph_node_at(graph, way->move.to);
    bool may_build = way->placed < who->body.hands.blocks;
    if (may_build || who->body.hands.can_dig || node == NO_NODE)
        tasks_list(who, way->move.to, may_build, &tasks);
    else
        node_tasks((block_graph *)graph, node, &tasks);
    return labels_offer_tasks(self, index, &tasks) && offer_moves(self, graph, node, index, NULL);
}

/* ---- Tasks ---- */

/* It would only undo or repeat one of those since `first`. Sand may have to be dug again. */
static bool is_futile(const action_search *self, uint32_t first, nav_action action)
{
    for (uint32_t i = first; i < self->labels.count && action.kind != NAV_ACTION_DIG; i++) {
        nav_action earlier = self->labels.items[i].move.action;
        if (earlier.kind == action.kind && same_cell(earlier.cell, action.cell))
            return true;
    }
    return self->labels.count - first == ACTIONS_A_TASK;
}

static bool is_filled_by_solid(const overlay_costs *costs, nav_action action)
{
    return action.kind == NAV_ACTION_PLACE && costs->has_solids &&
           !view_fits(&costs->solids, box_of_cell(action.cell));
}

typedef enum {
    ACTION_DONE,
    ACTION_REFUSED, /* and the way is as it was */
    ACTION_USELESS, /* the overlay bars it, or it takes the body's stance away */
    ACTION_OUT_OF_MEMORY
} action_trial;

static action_trial try_action(action_search *self, action_label *way, nav_action action)
{
    nav_graph *graph = &self->preview->base;
    mover *who = &graph->mover;
    leg tried = {way->move.to, move_of_action(who, way->move.to, action)};
    nav_outcome outcome;
    if (!who->motor->admit_action(who, &tried, &outcome))
        return who->out_of_memory ? ACTION_OUT_OF_MEMORY : ACTION_REFUSED;
    overlay_costs costs = costs_in(self, graph);
    if (is_filled_by_solid(&costs, action) || !go_on(self, &costs, way, tried.move))
        return ACTION_USELESS;

    way->has_reshaped |= action.kind != NAV_ACTION_USE;
    way->placed += action.kind == NAV_ACTION_PLACE;
    way->length += action.kind == NAV_ACTION_PLACE ? PLACE_TOLL
                   : action.kind == NAV_ACTION_DIG ? DIG_TOLL
                                                   : 0;
    for (uint32_t i = 0; i < outcome.edit_count; i++) {
        if (!labels_edit(self, way, outcome.edits[i]))
            return ACTION_OUT_OF_MEMORY;
    }
    preview_rebuild(self->preview);
    node_id node = graph_node_at(graph, tried.move.to);
    bool stays = node != NO_NODE && graph_stance(graph, node).mode == tried.move.to.mode;
    return who->out_of_memory ? ACTION_OUT_OF_MEMORY : stays ? ACTION_DONE : ACTION_USELESS;
}

bool expand_task(action_search *self, queued_task queued)
{
    self->previews++;
    if (!labels_show(self, &self->labels.items[queued.label]))
        return false;
    const uint32_t first = self->labels.count;
    for (uint32_t last = queued.label;; last = self->labels.count - 1) {
        action_label way = child_of(self, last);
        nav_action action;
        nav_graph *graph = &self->preview->base;
        task_state state = task_next_action(&graph->mover, way.move.to, queued.task, &action);
        /* What is still in the way may be a step now, as a trapdoor that lies flat is. */
        if (state != TASK_GOES_ON || is_futile(self, first, action))
            return offer_moves(self, graph, graph_node_at(graph, way.move.to), last,
                               &queued.task.aim);

        action_trial result = try_action(self, &way, action);
        if (result == ACTION_REFUSED &&
            task_find_clutter(&graph->mover, way.move.to, queued.task, &action))
            result = try_action(self, &way, action);
        if (result != ACTION_DONE)
            return result != ACTION_OUT_OF_MEMORY;
        if (way.move.kind == NAV_MOVE_TOWER)
            return labels_offer(self, way);
        if (!labels_keep(self, way))
            return false;
    }
}
