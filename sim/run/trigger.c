/* Events that wait for an agent to enter a box. */
#include "replay/base/vector.h"
#include "sim/run/label.h"
#include "sim/run/state.h"

#include <math.h>
#include <stdlib.h>

enum { CELL_WIDTH = 4 };

void trigger_add(run *self, const scenario_event *source)
{
    *LIST_ADD(&self->triggers) =
        (trigger){.source = source,
                  .only = source->agent ? walker_named(self, source->agent) : NULL,
                  .armed_at = run_ticks_in(self, source->time)};
}

static void fire(run *self, trigger *which, const walker *who, nav_box box)
{
    char *message = text_format("entered the box from %s to %s", point_label(box.min).text,
                                point_label(box.max).text);
    record_message(self, REPLAY_EVENT_NOTE, who->actor, message);
    free(message);
    timeline_add(self, which->source,
                 self->result.ticks + 1 + run_ticks_in(self, which->source->delay));
    which->spent = !which->source->repeat;
}

/* The first in the scenario's order, or NULL. An agent that is in the box already when the trigger
 * is armed counts as entering it then. */
static const walker *find_entrant(run *self, const trigger *which, nav_box box, double longest_step)
{
    bool is_new = self->result.ticks == which->armed_at;
    const walker *first = NULL;
    spatial_hash_query(&self->nearby, box_grown(box, longest_step));
    for (size_t i = 0; i < self->nearby.found.count; i++) {
        const walker *who = &self->walkers[self->nearby.found.items[i]];
        if ((!which->only || which->only == who) && (!first || who < first) &&
            walker_step_enters(who, box) && (is_new || !box_holds(box, who->last_seen)))
            first = who;
    }
    return first;
}

static void watch_trigger(run *self, trigger *which, double longest_step)
{
    const scenario_boxes *boxes = &which->source->enters;
    const walker *who = NULL;
    for (size_t i = 0; i < boxes->count && !who; i++) {
        who = find_entrant(self, which, boxes->items[i], longest_step);
        if (who)
            fire(self, which, who, boxes->items[i]);
    }
}

void triggers_watch(run *self)
{
    if (self->triggers.count == 0)
        return;
    walkers_map_agents(self, CELL_WIDTH);
    double longest_step = 0;
    for (const walker *who = self->walkers; who < self->walkers + self->source->agents.count; who++)
        longest_step = fmax(longest_step, nav_distance(who->step_start, who->body.position));
    for (size_t i = 0; i < self->triggers.count; i++) {
        trigger *which = &self->triggers.items[i];
        if (!which->spent && self->result.ticks >= which->armed_at)
            watch_trigger(self, which, longest_step);
    }
    for (size_t i = 0; i < self->source->agents.count; i++)
        self->walkers[i].last_seen = self->walkers[i].body.position;
}
