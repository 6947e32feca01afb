/* A* over ways that may change the world. Far from its edits a way takes the graph's own moves, and
 * near them those of a preview. Trying a task is dear, so it waits in the queue at its least cost.
 *
 * There is no end to the places that can be dug or built to. So for such a body a pass gives up
 * after so many previews, and the next makes more greedily for the targets. */
#include "nav/search/blocks/labels.h"

#define SITE_MARGIN 2.0

enum { ACTIONS_A_TASK = 24 };

static const struct {
    double greed;
    uint64_t previews;
} PASSES[] = {{0, 1024}, {4, 512}, {16, 512}, {64, 2048}, {256, 32768}};

enum { PASSES_TO_IMPROVE = 3 }; /* on a route that does no harm */

static bool digs_or_builds(const nav_search *search)
{
    const nav_hands *hands = &search->graph->mover.body.hands;
    return hands->can_dig || hands->blocks > search->def.vitals.blocks;
}

/* ---- Expanding ---- */

/* The graph in which to go on from a way. NULL when memory runs out. */
static nav_graph *graph_for(action_search *self, const action_label *way)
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
static bool offer_moves(action_search *self, nav_graph *graph, uint32_t from, const nav_vec3 *aim)
{
    node_id node = graph_node_at(graph, self->labels.items[from].move.to);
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

static bool expand_label(action_search *self, uint32_t index)
{
    action_label *way = &self->labels.items[index];
    way->is_expanded = true;
    nav_graph *graph = graph_for(self, way);
    if (!graph)
        return false;
    self->previews += graph != self->search->graph;

    task tasks[TASK_LIMIT];
    const mover *who = &graph->mover;
    uint32_t count = tasks_list(who, way->move.to, way->placed < who->body.hands.blocks, tasks);
    for (uint32_t i = 0; i < count; i++) {
        if (!labels_offer_task(self, index, tasks[i]))
            return false;
    }
    return offer_moves(self, graph, index, NULL);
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

static bool try_task(action_search *self, queued_task queued)
{
    self->previews++;
    if (!labels_show(self, &self->labels.items[queued.label]))
        return false;
    const uint32_t first = self->labels.count;
    for (uint32_t last = queued.label;; last = self->labels.count - 1) {
        action_label way = child_of(self, last);
        nav_action action;
        task_state state =
            task_next_action(&self->preview->base.mover, way.move.to, queued.task, &action);
        /* What is still in the way may be a step now, as a trapdoor that lies flat is. */
        if (state != TASK_GOES_ON || is_futile(self, first, action))
            return offer_moves(self, &self->preview->base, last, &queued.task.aim);

        action_trial result = try_action(self, &way, action);
        if (result == ACTION_REFUSED &&
            task_find_clutter(&self->preview->base.mover, way.move.to, queued.task, &action))
            result = try_action(self, &way, action);
        if (result != ACTION_DONE)
            return result != ACTION_OUT_OF_MEMORY;
        if (way.move.kind == NAV_MOVE_TOWER)
            return labels_offer(self, way);
        if (!labels_keep(self, way))
            return false;
    }
}

/* ---- The loop ---- */

static bool expand(void *context, open_entry entry)
{
    action_search *self = context;
    self->search->expanded++;
    bool room = entry.item & QUEUED_TASK
                    ? try_task(self, self->tasks.items[entry.item - QUEUED_TASK])
                    : expand_label(self, entry.item);
    return room && !self->search->graph->mover.out_of_memory;
}

static bool is_stale(void *context, open_entry entry)
{
    const action_search *self = context;
    return entry.item & QUEUED_TASK
               ? labels_task_is_needless(self, self->tasks.items[entry.item - QUEUED_TASK])
               : self->labels.items[entry.item].is_beaten;
}

static bool is_goal(void *context, open_entry entry)
{
    action_search *self = context;
    if (entry.item & QUEUED_TASK)
        return false;
    const action_label *way = &self->labels.items[entry.item];
    nav_graph *graph = graph_for(self, way);
    self->found = entry.item;
    self->target =
        graph ? targets_match_in(&self->search->targets, graph, way->move.to, &self->end) : -1;
    return self->target >= 0;
}

static nav_search_status begin_pass(action_search *self, uint32_t pass)
{
    nav_search *search = self->search;
    self->pass = pass;
    self->greed = PASSES[pass].greed;
    self->previews = self->queued = 0;
    self->labels.count = self->edits.count = self->tasks.count = self->open.count = 0;
    self->preview = NULL;
    table_clear(&self->first_labels);
    action_label first = {{.to = graph_stance(search->graph, search->start)},
                          .state = forecast_begin(&search->graph->mover, search->def.vitals,
                                                  search->entry.to.position),
                          .placed = search->def.vitals.blocks,
                          .last_edit = NO_INDEX,
                          .parent = NO_INDEX};
    return running_if(labels_offer(self, first));
}

static bool trace(action_search *self, uint32_t last)
{
    nav_search *search = self->search;
    const action_label *labels = self->labels.items;
    uint32_t count = 0;
    for (uint32_t i = last; i != NO_INDEX; i = labels[i].parent)
        count++;
    if (!ARRAY_RESERVE(&search->allocator, &search->path, (size_t)count + 1))
        return false;
    search->path.count = count;
    for (uint32_t i = last; i != NO_INDEX; i = labels[i].parent)
        search->path.items[--count] = labels[i].move;
    search->outcome = labels[last].state;
    return true;
}

static nav_search_status take_route(action_search *self)
{
    if (self->labels.items[self->found].last_edit == NO_INDEX)
        return NAV_SEARCH_UNREACHABLE; /* the best way has no action */
    if (!trace(self, self->found))
        return NAV_SEARCH_OUT_OF_MEMORY;
    self->search->target = self->target;
    search_add_last_walk(self->search, self->end);
    return NAV_SEARCH_FOUND;
}

void actions_get_nearer(nav_search *search)
{
    action_search *self = search->actions;
    if (!search->path.count)
        return;
    double least =
        targets_distance(&search->targets, search->path.items[search->path.count - 1].to.position);
    uint32_t nearest = NO_INDEX;
    for (uint32_t i = 0; i < self->labels.count; i++) {
        const action_label *way = &self->labels.items[i];
        double distance = targets_distance(&search->targets, way->move.to.position);
        if (distance < least && way->is_expanded && !way->has_reshaped &&
            (!graph_minds_vitals(search->graph) || search_may_stop_short(search, way->state))) {
            least = distance;
            nearest = i;
        }
    }
    if (nearest != NO_INDEX && !trace(self, nearest))
        search->status = NAV_SEARCH_OUT_OF_MEMORY;
}

nav_search_status actions_advance(nav_search *search, uint64_t until)
{
    action_search *self = search->actions;
    self->preview = NULL; /* another search may have had it */
    size_t passes = self->to_beat < COST_PER_DAMAGE ? PASSES_TO_IMPROVE : COUNT_OF(PASSES);
    nav_search_status status = NAV_SEARCH_RUNNING;
    while (status == NAV_SEARCH_RUNNING && search->expanded < until) {
        if (self->previews < PASSES[self->pass].previews || !digs_or_builds(search))
            status = best_first_run(
                (best_first){HEAP_LIST(&self->open), is_stale, is_goal, expand, self},
                NAV_COST_UNLIMITED, &search->expanded, search->expanded + 1);
        else if (self->pass + 1 < passes)
            status = begin_pass(self, self->pass + 1);
        else
            status = NAV_SEARCH_OUT_OF_WORK;
    }
    return status == NAV_SEARCH_FOUND ? take_route(self) : status;
}

/* ---- Beginning ---- */

static nav_cost cost_to_beat(nav_search *search)
{
    if (search->status != NAV_SEARCH_FOUND)
        return NAV_COST_UNLIMITED;
    nav_cost cost = cost_of_damage(search->outcome.drowning);
    for (uint32_t i = 1; i < search->nodes.count; i++) {
        leg made = {search->path.items[i - 1].to, search->path.items[i]};
        nav_cost toll = search->costs.is_empty ? 0 : overlay_leg_toll(&search->costs, &made);
        cost += made.move.cost + (toll > 0 ? toll : 0);
    }
    return cost;
}

nav_search_status actions_begin(nav_search *search)
{
    if (!search->actions)
        search->actions = memory_zeroed(&search->allocator, sizeof *search->actions);
    action_search *self = search->actions;
    if (!self)
        return NAV_SEARCH_OUT_OF_MEMORY;
    self->search = search;
    self->to_beat = cost_to_beat(search);
    self->reach = graph_reach_of(search->graph, box_of_cell((nav_cell){0}));
    self->site = box_union(search->graph->mover.world->bounds, box_of_point(search->def.from));
    for (uint32_t i = 0; i < search->targets.list.count; i++)
        self->site = box_union(self->site, box_of_point(search->targets.list.items[i].position));
    self->site = box_grow(self->site, SITE_MARGIN, SITE_MARGIN);
    return begin_pass(self, 0);
}

/* A* has explored every stance from which a cheaper route could go on. */
static bool came_near_door(const nav_search *search)
{
    const mover *who = &search->graph->mover;
    if (!search->method->has_reached)
        return true;
    for (uint32_t i = 0; i < search->explored.count; i++) {
        task tasks[TASK_LIMIT];
        if (tasks_list(who, graph_stance(search->graph, search->explored.items[i]), false, tasks))
            return true;
    }
    /* No stance serves a target that is in a shut gate, or hidden by a door. */
    for (uint32_t i = 0; i < search->targets.list.count; i++) {
        const search_target *target = &search->targets.list.items[i];
        double range = search->def.distance + 2;
        if (!target->open && !target->is_rejected &&
            view_spans(&who->view, box_grow(stance_box(who, target->position), range, range),
                       BLOCK_OPENS))
            return true;
    }
    return false;
}

bool actions_may_help(nav_search *search)
{
    const nav_graph *graph = search->graph;
    if (graph->kind != &block_graph_kind || !nav_world_rules(graph->mover.world) ||
        search->def.no_actions || search->start == NO_NODE ||
        search->targets.rejected_count == search->targets.list.count)
        return false;

    /* Breadth-first asks for the fewest moves, whatever they cost. */
    if (search->status == NAV_SEARCH_FOUND && search->def.algorithm == NAV_ALGORITHM_BFS)
        return false;
    return digs_or_builds(search) ||
           (graph->mover.view.traits & BLOCK_OPENS && came_near_door(search));
}
