/* Events that wait for an agent to enter a box. A tick looks only at the boxes that are armed on
 * it, and at those that some agent's step has come up to. */
#include "replay/base/vector.h"
#include "sim/run/label.h"
#include "sim/run/state.h"

#include <math.h>
#include <stdlib.h>

enum { CELL_WIDTH = 4 };

/* One of an event's boxes. */
typedef struct {
    const scenario_event *source;
    size_t number; /* among the boxes of that event */
    size_t entry;  /* in the tree, which hides it unless it is armed */
    uint32_t armed_at;
} trigger;

struct trigger_set {
    LIST(trigger) all; /* in the scenario's order */
    box_tree tree;
    agenda arming;
    index_list suspects; /* scratch */
};

void triggers_prepare(run *self)
{
    trigger_set *set = self->triggers = allocate(1, sizeof *set);
    FOR_EACH (const scenario_event, source, &self->source->events) {
        uint32_t armed_at = run_ticks_in(self, source->time);
        for (size_t i = 0; i < source->enters.count; i++) {
            uint32_t index = (uint32_t)set->all.count;
            *LIST_ADD(&set->all) = (trigger){source, i, .armed_at = armed_at};
            *LIST_ADD(&set->tree) = (box_entry){source->enters.items[i], index, .is_hidden = true};
            agenda_add(&set->arming, armed_at, index);
        }
    }
    box_tree_build(&set->tree);
    for (size_t i = 0; i < set->tree.count; i++)
        set->all.items[set->tree.items[i].item].entry = i;
}

void triggers_destroy(trigger_set *set)
{
    if (!set)
        return;
    free(set->all.items);
    free(set->tree.items);
    agenda_free(&set->arming);
    free(set->suspects.items);
    free(set);
}

static nav_box box_of(const trigger *which)
{
    return which->source->enters.items[which->number];
}

static void fire(run *self, const trigger *which, const walker *who)
{
    const scenario_event *source = which->source;
    char *message =
        text_format("entered the box from %s to %s", point_label(box_of(which).min).text,
                    point_label(box_of(which).max).text);
    record_message(self, REPLAY_EVENT_NOTE, who->actor, message);
    free(message);
    timeline_add(self, source, self->result.ticks + 1 + run_ticks_in(self, source->delay));
    const trigger *first = which - which->number;
    for (size_t i = 0; !source->repeat && i < source->enters.count; i++)
        box_tree_set_hidden(&self->triggers->tree, first[i].entry, true);
}

/* The first in the scenario's order, or NULL. An agent that is in the box already when the trigger
 * is armed counts as entering it then. */
static const walker *find_entrant(run *self, const trigger *which, double longest_step)
{
    nav_box box = box_of(which);
    bool is_new = self->result.ticks == which->armed_at;
    const walker *only = which->source->agent ? walker_named(self, which->source->agent) : NULL;
    const walker *first = NULL;
    spatial_hash_query(&self->nearby, box_grown(box, longest_step));
    for (size_t i = 0; i < self->nearby.found.count; i++) {
        const walker *who = &self->walkers[self->nearby.found.items[i]];
        if ((!only || only == who) && (!first || who < first) && walker_step_enters(who, box) &&
            (is_new || !box_holds(box, who->last_seen)))
            first = who;
    }
    return first;
}

static int ascending(const void *left, const void *right)
{
    uint32_t a = *(const uint32_t *)left, b = *(const uint32_t *)right;
    return (a > b) - (a < b);
}

/* In the scenario's order, and no event more than once. */
static void fire_suspects(run *self, index_list *suspects)
{
    walkers_map_agents(self, CELL_WIDTH);
    double longest_step = 0;
    for (const walker *who = self->walkers; who < self->walkers + self->source->agents.count; who++)
        longest_step = fmax(longest_step, nav_distance(who->step_start, who->body.position));
    qsort(suspects->items, suspects->count, sizeof *suspects->items, ascending);
    const scenario_event *fired = NULL;
    for (size_t i = 0; i < suspects->count; i++) {
        const trigger *which = &self->triggers->all.items[suspects->items[i]];
        if (which->source == fired || (i > 0 && suspects->items[i] == suspects->items[i - 1]))
            continue;
        const walker *who = find_entrant(self, which, longest_step);
        if (who) {
            fire(self, which, who);
            fired = which->source;
        }
    }
}

void triggers_watch(run *self)
{
    trigger_set *set = self->triggers;
    if (set->all.count == 0)
        return;
    size_t agent_count = self->source->agents.count;
    set->suspects.count = 0;
    for (const walker *who = self->walkers; who < self->walkers + agent_count; who++)
        if (!who->retired)
            box_tree_find_new(&set->tree, walker_step_bounds(who), &who->last_seen, &set->suspects);
    for (uint32_t index; agenda_take(&set->arming, self->result.ticks, &index);) {
        box_tree_set_hidden(&set->tree, set->all.items[index].entry, false);
        *LIST_ADD(&set->suspects) = index;
    }
    if (set->suspects.count > 0)
        fire_suspects(self, &set->suspects);
    for (size_t i = 0; i < agent_count; i++)
        self->walkers[i].last_seen = self->walkers[i].body.position;
}
