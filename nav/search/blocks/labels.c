#include "nav/search/blocks/labels.h"

/* ---- The queue ---- */

/* In a greedy pass, a block must bring the target this much nearer to be worth it. Or it would
 * build toward the target from afar, and run out. */
#define BLOCK_WORTH 0.8

/* Never more than the cost of the rest of the way. */
static nav_cost estimate_from(const action_search *self, nav_vec3 position)
{
    const nav_search *search = self->search;
    const mover *who = &search->graph->mover;
    double least = INFINITY;
    for (uint32_t i = 0; i < search->targets.list.count; i++) {
        const search_target *target = &search->targets.list.items[i];
        if (target->is_rejected)
            continue;
        double reach = greater(target->reach, search->def.distance);
        nav_box ends = box_grow(box_of_point(target->position), reach, 0);
        least = lesser(least, (double)estimate_to_box(who, position, ends));
    }
    return (nav_cost)least;
}

/* A way that has been expanded stands, or a greedy pass would go over the same ground again. */
static bool beats(const action_label *a, const action_label *b)
{
    return a->placed <= b->placed && a->state.breath <= b->state.breath &&
           forecast_damage(a->state) <= forecast_damage(b->state) &&
           (a->is_expanded || a->length <= b->length);
}

bool labels_rule_out(const action_search *self, const action_label *best, nav_vec3 position)
{
    for (uint32_t i = table_find(&self->first_labels, hash_add_point(0, position)); i != NO_INDEX;
         i = self->labels.items[i].next) {
        if (beats(&self->labels.items[i], best))
            return true;
    }
    const nav_search *search = self->search;
    nav_cost least = estimate_from(self, position);
    return label_cost(best) + least >= self->to_beat || best->length + least > search->cost_limit ||
           (graph_minds_vitals(search->graph) &&
            forecast_is_deadly(&search->graph->mover, search->def.vitals, best->state)) ||
           (self->is_seeded && seeds_beat(self, best, position));
}

static bool enqueue(action_search *self, const action_label *way, nav_vec3 position, uint32_t item)
{
    const nav_search *search = self->search;
    double left = targets_distance(&search->targets, position) + BLOCK_WORTH * way->placed;
    double greedy = self->greed * left * (double)search->graph->mover.straight_cost;
    nav_cost priority =
        label_cost(way) + (self->greed > 0 ? (nav_cost)greedy : estimate_from(self, position));
    return heap_push(&self->search->allocator, &self->open,
                     (heap_entry){priority, -(nav_cost)self->queued++, item});
}

bool labels_keep(action_search *self, action_label way)
{
    return ARRAY_PUSH(&self->search->allocator, &self->labels, way);
}

bool labels_offer(action_search *self, action_label way)
{
    nav_vec3 position = way.move.to.position;
    if (labels_rule_out(self, &way, position))
        return true;
    uint64_t key = hash_add_point(0, position);
    way.next = table_find(&self->first_labels, key);
    for (uint32_t *link = &way.next; *link != NO_INDEX;) {
        action_label *known = &self->labels.items[*link];
        known->is_beaten = beats(&way, known);
        if (known->is_beaten)
            *link = known->next;
        else
            link = &known->next;
    }
    uint32_t index = self->labels.count;
    return labels_keep(self, way) &&
           table_set(&self->search->allocator, &self->first_labels, key, index) &&
           enqueue(self, &way, position, index);
}

/* The best that could come of it. */
static action_label at_aim(const action_search *self, queued_task queued)
{
    const mover *who = &self->search->graph->mover;
    action_label way = self->labels.items[queued.label];
    way.length += queued.task.least + estimate_between(who, way.move.to.position, queued.task.aim);
    way.placed += queued.task.kind != TASK_CLEAR;
    way.state = forecast_rested(way.state);
    return way;
}

bool labels_task_is_needless(const action_search *self, queued_task queued)
{
    action_label best = at_aim(self, queued);
    return labels_rule_out(self, &best, queued.task.aim);
}

static bool offer_task(action_search *self, uint32_t label, task next)
{
    queued_task queued = {label, next};
    action_label best = at_aim(self, queued);
    return (next.kind != TASK_CLEAR && !box_holds(self->site, next.aim)) ||
           labels_rule_out(self, &best, next.aim) ||
           (ARRAY_PUSH(&self->search->allocator, &self->tasks, queued) &&
            enqueue(self, &best, next.aim, QUEUED_TASK | (self->tasks.count - 1)));
}

bool labels_offer_tasks(action_search *self, uint32_t label, const task_list *tasks)
{
    bool room = true;
    for (uint32_t i = 0; room && i < tasks->count; i++)
        room = offer_task(self, label, tasks->items[i]);
    return room;
}

/* ---- Edits ---- */

bool labels_edit(action_search *self, action_label *way, nav_edit edit)
{
    NAV_ASSERT(self->shown == way->last_edit);
    if (!ARRAY_PUSH(&self->search->allocator, &self->edits, ((linked_edit){edit, way->last_edit})))
        return false;
    self->shown = way->last_edit = self->edits.count - 1;
    return preview_edit(self->preview, edit);
}

bool labels_show(action_search *self, const action_label *way)
{
    if (self->preview && self->shown == way->last_edit)
        return true;
    self->preview = preview_begin(self->search->graph);
    self->shown = way->last_edit;
    bool room = self->preview != NULL;
    for (uint32_t i = way->last_edit; room && i != NO_INDEX; i = self->edits.items[i].previous) {
        nav_edit edit = self->edits.items[i].edit;
        bool is_newest = table_find(&self->preview->edits.blocks, cell_key(edit.cell)) == NO_INDEX;
        room = !is_newest || preview_edit(self->preview, edit);
    }
    if (room)
        preview_rebuild(self->preview);
    return room;
}

bool labels_edits_are_near(const action_search *self, const action_label *way)
{
    for (uint32_t i = way->last_edit; i != NO_INDEX; i = self->edits.items[i].previous) {
        nav_vec3 corner = cell_corner(self->edits.items[i].edit.cell);
        if (box_holds(self->reach, vec_sub(way->move.to.position, corner)))
            return true;
    }
    return false;
}
