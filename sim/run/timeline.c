/* The scenario's events. One applies as the first tick that starts at or after its time begins. */
#include "sim/run/label.h"
#include "sim/run/state.h"
#include "sim/scenario/world.h"

#include <math.h>
#include <stdlib.h>

typedef struct {
    const scenario_event *source;
} timed_event;

static int by_time_then_as_written(const void *left, const void *right)
{
    const scenario_event *a = ((const timed_event *)left)->source;
    const scenario_event *b = ((const timed_event *)right)->source;
    if (a->time != b->time)
        return a->time < b->time ? -1 : 1;
    return (a > b) - (a < b);
}

void timeline_prepare(run *self)
{
    self->result.changed_at = -1;
    self->has_happened = allocate(self->source->events.count, sizeof *self->has_happened);
    LIST(timed_event) timed = {0};
    FOR_EACH (const scenario_event, source, &self->source->events)
        if (source->enters.count == 0)
            *LIST_ADD(&timed) = (timed_event){source};
    if (timed.count > 0)
        qsort(timed.items, timed.count, sizeof *timed.items, by_time_then_as_written);
    FOR_EACH (const timed_event, each, &timed)
        timeline_add(self, each->source, run_ticks_in(self, each->source->time) + 1);
    free(timed.items);
}

void timeline_add(run *self, const scenario_event *source, uint32_t tick)
{
    agenda_add(&self->timeline, tick, (uint32_t)(source - self->source->events.items));
}

static void apply_fills(run *self, const scenario_fills *fills)
{
    for (size_t i = 0; i < fills->count && !self->broken; i++) {
        /* One at a time, since the recorder reads back what each has put there. */
        scenario_fills one = {&fills->items[i], 1, 1};
        self->broken = !scenario_fills_apply(&one, self->world, &self->why);
        if (!self->broken)
            record_fill(self, &fills->items[i]);
    }
    self->fall_line = fmin(self->fall_line, judge_fall_line(self->world));
}

static void hand_over(void *context, const nav_graph *old, nav_graph *graph)
{
    run *self = context;
    if (self->agent_crowd)
        nav_crowd_replace_graph(self->agent_crowd, old, graph);
    if (self->entity_crowd)
        nav_crowd_replace_graph(self->entity_crowd, old, graph);
    for (size_t i = 0; i < self->walker_count; i++)
        if (self->walkers[i].graph == old)
            self->walkers[i].graph = graph;
}

static void apply_rebake(run *self, scenario_volumes volumes)
{
    self->broken = self->broken ||
                   !scenario_volumes_apply(self->world, self->source->world, volumes, &self->why) ||
                   !simulator_renew_graphs(self->sim, hand_over, self, &self->why);
    record_message(self, REPLAY_EVENT_NOTE, REPLAY_NO_ACTOR, "the graph was baked again");
}

static void note(run *self, int32_t actor, const scenario_event *event)
{
    static const char *const verbs[] = {[SCENARIO_EVENT_ENABLE] = "enabled",
                                        [SCENARIO_EVENT_DISABLE] = "disabled",
                                        [SCENARIO_EVENT_REMOVE] = "removed",
                                        [SCENARIO_EVENT_START] = "started",
                                        [SCENARIO_EVENT_STOP] = "stopped"};
    char *message = event->kind == SCENARIO_EVENT_TELEPORT
                        ? text_format("teleported to %s", point_label(event->to).text)
                        : copy_text(verbs[event->kind]);
    record_message(self, REPLAY_EVENT_NOTE, actor, message);
    free(message);
}

static void apply_to_actor(run *self, const scenario_event *event)
{
    scenario_actor named = actor_map_find(&self->names, event->id);
    scenario_event_kind kind = event->kind;
    walker *who = walker_named(self, event->id);
    if (named.kind == SCENARIO_ACTOR_OBSTACLE) {
        obstacle *which = &self->obstacles[named.index];
        note(self, which->actor, event);
        if (kind == SCENARIO_EVENT_TELEPORT)
            obstacle_put(self, which, event->to);
        else if (kind == SCENARIO_EVENT_START || kind == SCENARIO_EVENT_STOP)
            which->moving = kind == SCENARIO_EVENT_START;
        else
            obstacle_enable(self, which, kind == SCENARIO_EVENT_ENABLE);
        which->removed |= kind == SCENARIO_EVENT_REMOVE;
    } else if (named.kind == SCENARIO_ACTOR_THREAT) {
        threat *which = &self->threats[named.index];
        note(self, which->actor, event);
        if (kind == SCENARIO_EVENT_TELEPORT)
            threat_put(self, which, event->to);
        else
            threat_enable(self, which, kind == SCENARIO_EVENT_ENABLE);
        which->removed |= kind == SCENARIO_EVENT_REMOVE;
    } else if (who) {
        note(self, who->actor, event);
        if (kind == SCENARIO_EVENT_TELEPORT)
            walker_teleport(self, who, event->to);
        else if (kind == SCENARIO_EVENT_REMOVE && named.kind == SCENARIO_ACTOR_ENTITY)
            walker_retire(self, who);
    }
}

static void apply(run *self, const scenario_event *event)
{
    self->has_happened[event - self->source->events.items] = true;
    if (event->kind == SCENARIO_EVENT_FILL)
        apply_fills(self, &event->fills);
    else if (event->kind == SCENARIO_EVENT_REBAKE)
        apply_rebake(self, event->volumes);
    else
        apply_to_actor(self, event);
}

bool timeline_advance(run *self)
{
    bool has_changed = false;
    for (uint32_t due; agenda_take(&self->timeline, self->result.ticks, &due); has_changed = true)
        apply(self, &self->source->events.items[due]);
    if (has_changed)
        self->result.changed_at = run_time(self);
    return has_changed;
}

void timeline_report(run *self)
{
    size_t missed = 0, first = 0;
    for (size_t i = self->source->events.count; i-- > 0;)
        if (!self->has_happened[i]) {
            missed++;
            first = i;
        }
    if (missed == 0)
        return;
    text said = {0};
    text_printf(&said, "the run ended at %g s without events[%zu]", run_time(self), first);
    if (missed > 1)
        text_printf(&said, " and %zu more", missed - 1);
    *LIST_ADD(&self->result.notes) = said.bytes;
}
