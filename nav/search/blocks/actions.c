/* A* over ways that may change the world. Trying a task is dear, so it waits in the queue at its
 * least cost.
 *
 * There is no end to the places that can be dug or built to. So for such a body a pass gives up
 * after so many previews, and the next makes more greedily for the targets. */
#include "nav/search/blocks/labels.h"

#define SITE_MARGIN 2.0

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

/* ---- The loop ---- */

static bool expand(void *context, open_entry entry)
{
    action_search *self = context;
    self->search->expanded++;
    bool room = entry.item & QUEUED_TASK
                    ? expand_task(self, self->tasks.items[entry.item - QUEUED_TASK])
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
    nav_graph *graph = graph_for_way(self, way);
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
    self->lead.count = self->labels.count = self->edits.count = self->tasks.count =
        self->open.count = 0;
    self->preview = NULL;
    table_clear(&self->first_labels);
    if (self->is_seeded)
        return running_if(seeds_offer(self));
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
    uint32_t count = self->lead.count ? self->lead.count - 1 : 0; /* it ends at the first label */
    for (uint32_t i = last; i != NO_INDEX; i = labels[i].parent)
        count++;
    if (!ARRAY_RESERVE(&search->allocator, &search->path, (size_t)count + 1))
        return false;
    search->path.count = count;
    for (uint32_t i = last; i != NO_INDEX; i = labels[i].parent)
        search->path.items[--count] = labels[i].move;
    for (uint32_t i = 0; i < self->lead.count; i++)
        search->path.items[i] = self->lead.items[i];
    search->outcome = labels[last].state;
    return true;
}

static nav_search_status take_route(action_search *self)
{
    action_label *best = &self->labels.items[self->found];
    if (best->last_edit == NO_INDEX)
        return NAV_SEARCH_UNREACHABLE; /* it has no action */
    nav_search_status lead = self->is_seeded ? seeds_find_lead(self, best) : NAV_SEARCH_FOUND;
    if (lead == NAV_SEARCH_UNREACHABLE) {
        self->is_seeded = false;
        return begin_pass(self, 0);
    }
    if (lead == NAV_SEARCH_OUT_OF_MEMORY || !trace(self, self->found))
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
    self->is_seeded = !digs_or_builds(search) && seeds_serve(search);
    self->reach = graph_reach_of(search->graph, box_of_cell((nav_cell){0}));
    self->site = box_union(search->graph->mover.world->bounds, box_of_point(search->def.from));
    for (uint32_t i = 0; i < search->targets.list.count; i++)
        self->site = box_union(self->site, box_of_point(search->targets.list.items[i].position));
    self->site = box_grow(self->site, SITE_MARGIN, SITE_MARGIN);
    return begin_pass(self, 0);
}

/* A* has explored every stance from which a cheaper route could go on, unless it has seen that the
 * goal is shut off. */
static bool came_near_door(const nav_search *search)
{
    const mover *who = &search->graph->mover;
    if (search->goal_side.is_shut) {
        nav_box around = graph_reach_of(search->graph, search->goal_side.bounds);
        return view_spans(&who->view, around, BLOCK_OPENS);
    }
    if (!search->method->has_reached)
        return true;
    for (uint32_t i = 0; i < search->explored.count; i++) {
        task_list tasks;
        node_tasks((block_graph *)search->graph, search->explored.items[i], &tasks);
        if (tasks.count)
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

bool actions_are_possible(const nav_search *search)
{
    const nav_graph *graph = search->graph;
    return graph->kind == &block_graph_kind && nav_world_rules(graph->mover.world) &&
           (digs_or_builds(search) || graph->mover.view.traits & BLOCK_OPENS);
}

bool actions_may_help(nav_search *search)
{
    if (!actions_are_possible(search) || search->def.no_actions || search->start == NO_NODE ||
        search->targets.rejected_count == search->targets.list.count)
        return false;

    /* Breadth-first asks for the fewest moves, whatever they cost. */
    if (search->status == NAV_SEARCH_FOUND && search->def.algorithm == NAV_ALGORITHM_BFS)
        return false;
    return digs_or_builds(search) || came_near_door(search);
}
