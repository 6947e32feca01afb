/* The parts of a scenario that can never take effect, or that hold whatever happens. A run would
 * pass with them as it does without, and seem to prove more. */
#include "replay/base/vector.h"
#include "sim/judge/judge.h"
#include "sim/run/label.h"
#include "sim/run/prepare.h"
#include "sim/run/run.h"
#include "sim/scenario/actor_map.h"
#include "sim/scenario/world.h"

#include <stdlib.h>
#include <string.h>

/* A box that spans more solids than this is given the benefit of the doubt. */
enum { SOLID_LIMIT = 4096 };

/* Beyond the world and every start: no fall or leap takes a body so far. */
#define FAR_OUT 64.0

/* Fills of events are compared with one another only while they are few. */
enum { EVENT_LIMIT = 256 };

/* The kinds of event, as bits, that act on each obstacle and each threat. */
typedef struct {
    unsigned *obstacles, *threats;
} event_kinds;

typedef struct {
    const scenario *source;
    const nav_world *world;
    bool world_changes, time_passes, has_script;
    bool may_edit; /* some agent can dig or build */
    actor_map names;
    event_kinds acted_on;
    run_result *result;
} review;

#define FLAG(self, ...)                                                                            \
    (*LIST_ADD(&(self)->result->failures) =                                                        \
         (run_failure){FAILURE_VACUOUS, .message = text_format(__VA_ARGS__)})

/* Something that is due then would act on a tick after the last. */
static bool is_too_late(const review *self, double time)
{
    return scenario_ticks_in(self->source, time) >=
           scenario_ticks_in(self->source, self->source->max_time);
}

/* Whether it is a door or the like, which any agent might open. */
static bool opens(const review *self, nav_cell cell)
{
    if (self->source->world.kind != NAV_WORLD_BLOCKS)
        return false;
    nav_block_def block = nav_world_block_def(self->world, nav_world_block_at(self->world, cell));
    return block.state && strstr(block.state, "open=");
}

/* ---- Boxes that no feet can enter ---- */

/* Takes the solid at the box's lowest corner out of it, and asks the same of what is left. */
static bool is_filled(const review *self, nav_box box, int *allowance)
{
    const nav_world *world = self->world;
    nav_body_def usual = nav_body_defaults(nav_world_kind_of(world));
    nav_hit solid = judge_solid_at(world, &usual, box.min);
    const nav_surfaces_def *level = nav_world_surfaces(world);
    if (!solid.kind || solid.kind == NAV_HIT_TRIANGLE || --*allowance < 0 ||
        opens(self, solid.cell) || (level && level->colliders[solid.tag].slope_rise != 0))
        return false;

    /* Feet can be on a solid's top, but never against its side. */
    nav_vec3 end = solid.box.max;
    nav_box above = box, east = box, south = box;
    above.min.y = end.y;
    east.max.y = south.max.y = fmin(box.max.y, end.y - 1e-3);
    east.min.x = end.x;
    south.max.x = fmin(box.max.x, end.x);
    south.min.z = end.z;
    return (box.max.y < end.y || is_filled(self, above, allowance)) &&
           (box.max.x <= end.x || is_filled(self, east, allowance)) &&
           (box.max.z <= end.z || is_filled(self, south, allowance));
}

/* Whether some agent may pass through what stops the usual body. */
static bool may_pass_through_solids(const scenario *source)
{
    for (size_t i = 0; i < source->agents.count; i++) {
        const scenario_body *body = &source->agents.items[i].body;
        if (body->flying || body->terrain.letters[0] || body->collision_mask)
            return true;
    }
    return false;
}

static bool is_far_out(const review *self, nav_box box)
{
    const scenario *source = self->source;
    nav_box used = nav_world_bounds(self->world);
    for (size_t i = 0; i < source->agents.count; i++)
        used = box_including(used, source->agents.items[i].at);
    return source->events.count == 0 && source->world.links.count == 0 &&
           !boxes_touch(box, box_grown(used, FAR_OUT));
}

/* Why not, or NULL if they may. */
static const char *why_no_feet_enter(const review *self, nav_box box)
{
    const scenario *source = self->source;
    if (source->world.kind == NAV_WORLD_GRID) {
        nav_box grid = nav_world_bounds(self->world);
        if (box.min.x > grid.max.x || box.max.x < 0 || box.min.z > grid.max.z || box.max.z < 0)
            return "outside the grid";
        if (source->world.links.count > 0)
            return NULL;
        if (box.min.y > 0 || box.max.y < 0)
            return "off the floor, which is at y = 0";
        box.min.y = box.max.y = 0;
    }
    if (is_far_out(self, box))
        return "far outside the world";
    int allowance = SOLID_LIMIT;
    return !self->world_changes && !self->may_edit && !may_pass_through_solids(source) &&
                   is_filled(self, box, &allowance)
               ? "inside solids"
               : NULL;
}

static void review_boxes(review *self, const char *list, size_t index, const char *key,
                         const scenario_boxes *boxes)
{
    for (size_t i = 0; i < boxes->count; i++) {
        const char *why = why_no_feet_enter(self, boxes->items[i]);
        if (why)
            FLAG(self, "%s[%zu]: no feet can enter the \"%s\" box from %s to %s, which is %s", list,
                 index, key, point_label(boxes->items[i].min).text,
                 point_label(boxes->items[i].max).text, why);
    }
}

/* ---- Events ---- */

static unsigned *kinds_acting_on(const review *self, scenario_actor actor)
{
    if (actor.kind == SCENARIO_ACTOR_OBSTACLE)
        return &self->acted_on.obstacles[actor.index];
    return actor.kind == SCENARIO_ACTOR_THREAT ? &self->acted_on.threats[actor.index] : NULL;
}

static scenario_actor actor_of(const review *self, const scenario_event *event)
{
    return event->id ? actor_map_find(&self->names, event->id) : (scenario_actor){0};
}

/* Why the event finds its obstacle or threat as it would leave it, or NULL if it may not. */
static const char *why_idle(const review *self, const scenario_event *event)
{
    scenario_actor actor = actor_of(self, event);
    const unsigned *others = kinds_acting_on(self, actor);
    if (!others)
        return NULL;
    const scenario_obstacle *obstacle =
        actor.kind == SCENARIO_ACTOR_OBSTACLE ? &self->source->obstacles.items[actor.index] : NULL;
    bool enabled = obstacle ? obstacle->enabled : self->source->threats.items[actor.index].enabled;
    bool moving = obstacle && obstacle->moving;
    bool starts = event->kind == SCENARIO_EVENT_START, stops = event->kind == SCENARIO_EVENT_STOP;
    if (!enabled && !(*others >> SCENARIO_EVENT_ENABLE & 1))
        return "is never enabled";
    if (event->kind == SCENARIO_EVENT_ENABLE && enabled && !(*others >> SCENARIO_EVENT_DISABLE & 1))
        return "is always enabled";
    if ((starts || stops) && obstacle && !scenario_obstacle_has_course(obstacle))
        return "has nowhere to go";
    if (starts && moving && !(*others >> SCENARIO_EVENT_STOP & 1))
        return "is always moving";
    return stops && !moving && !(*others >> SCENARIO_EVENT_START & 1) ? "never moves" : NULL;
}

static void review_fills(review *self, const char *holder, const scenario_fills *fills)
{
    const nav_grid_def *grid = nav_world_grid(self->world);
    for (size_t i = 0; grid && i < fills->count; i++) {
        nav_box span = scenario_fill_span(&fills->items[i]);
        if (span.max.x < 0 || span.min.x >= grid->columns || span.max.z < 0 ||
            span.min.z >= grid->rows)
            FLAG(self, "%s.fill[%zu] can never take effect: it is outside the grid of %d by %d",
                 holder, i, grid->columns, grid->rows);
    }
}

static bool is_filled_by_another(const scenario *source, const scenario_event *own, nav_box cells)
{
    for (size_t i = 0; i < source->events.count; i++) {
        const scenario_event *other = &source->events.items[i];
        for (size_t j = 0; other != own && j < other->fills.count; j++)
            if (boxes_touch(cells, scenario_fill_span(&other->fills.items[j])))
                return true;
    }
    return false;
}

/* Whether all that the event fills is so from the start, and stays so. */
static bool fills_nothing_new(const review *self, const scenario_event *event)
{
    const scenario *source = self->source;
    bool is_idle = event->kind == SCENARIO_EVENT_FILL && source->events.count <= EVENT_LIMIT &&
                   !self->has_script && !self->may_edit;
    for (size_t i = 0; i < event->fills.count && is_idle; i++)
        is_idle = scenario_fill_is_there(&event->fills.items[i], self->world) &&
                  !opens(self, event->fills.items[i].from) &&
                  !is_filled_by_another(source, event, scenario_fill_span(&event->fills.items[i]));
    return is_idle;
}

static void review_event(review *self, size_t index)
{
    const scenario_event *event = &self->source->events.items[index];
    char *name = text_format("events[%zu]", index);
    const char *idle = why_idle(self, event);
    if (is_too_late(self, event->time + event->delay))
        FLAG(self, "%s can never take effect: it is due at %g s, and \"max_time\" is %g", name,
             event->time + event->delay, self->source->max_time);
    else if (!self->time_passes)
        FLAG(self, "%s can never take effect: no agent has anything to do, so no time passes",
             name);
    else if (idle)
        FLAG(self, "%s can never take effect: \"%s\" %s", name, event->id, idle);
    else if (fills_nothing_new(self, event))
        FLAG(self, "%s can never take effect: what it fills is so already", name);
    review_boxes(self, "events", index, "enters", &event->enters);
    review_fills(self, name, &event->fills);
    free(name);
}

static void review_events(review *self)
{
    const scenario *source = self->source;
    for (size_t i = 0; i < source->events.count; i++) {
        unsigned *kinds = kinds_acting_on(self, actor_of(self, &source->events.items[i]));
        if (kinds)
            *kinds |= 1U << source->events.items[i].kind;
    }
    for (size_t i = 0; i < source->events.count; i++)
        review_event(self, i);
}

/* ---- Agents and expectations ---- */

static bool has_work(const scenario_agent *agent)
{
    return agent->goals.count > 0 || agent->inputs.count > 0 || agent->script.text;
}

static void review_agent(review *self, const scenario_agent *agent)
{
    const scenario *source = self->source;
    if (has_work(agent) && is_too_late(self, agent->start_time)) {
        FLAG(self, "\"%s\" can never set off: its \"start_time\" is %g s, and \"max_time\" is %g",
             agent->id, agent->start_time, source->max_time);
        return;
    }
    double due = scenario_ticks_in(source, agent->start_time);
    for (size_t i = 0; i < agent->inputs.count; due += agent->inputs.items[i++].ticks)
        if (is_too_late(self, due / source->tick_rate)) {
            FLAG(self,
                 "inputs[%zu] of \"%s\" can never take effect: it is due at %g s, and \"max_time\" "
                 "is %g",
                 i, agent->id, due / source->tick_rate, source->max_time);
            return;
        }
}

static bool has_live_threat(const review *self)
{
    for (size_t i = 0; i < self->source->threats.count; i++)
        if (self->source->threats.items[i].enabled ||
            self->acted_on.threats[i] >> SCENARIO_EVENT_ENABLE & 1)
            return true;
    return false;
}

static void review_expectation(review *self, size_t index)
{
    const scenario_expectation *expected = &self->source->expectations.items[index];
    review_boxes(self, "expect", index, "avoids", &expected->avoids);
    if (expected->max_under_threat.given && !has_live_threat(self))
        FLAG(self, "expect[%zu]: \"max_under_threat\" cannot fail, since no threat is ever enabled",
             index);
    if (expected->within.given && !self->time_passes)
        FLAG(self, "expect[%zu]: \"within\" cannot fail, since no agent has anything to do", index);
    const scenario_route *route = &expected->route;
    if ((route->max_length.given || route->max_actions.given) && !route->reachable)
        FLAG(self, "expect[%zu]: \"%s\" cannot apply to a route that must not exist", index,
             route->max_length.given ? "max_length" : "max_actions");
}

void vacuous_parts_find(const scenario *source, const nav_world *world, run_result *result)
{
    review self = {source, world, run_edits_world(source), .result = result};
    problem why;
    if (!scenario_patterns_match(&source->world, &why))
        FLAG(&self, "%s", why.text);
    /* Shrinking may leave a finding with idle parts, and its check decides. */
    if (source->check.given)
        return;
    review_fills(&self, "world", &source->world.fills);
    for (size_t i = 0; i < source->agents.count; i++) {
        const scenario_agent *agent = &source->agents.items[i];
        self.time_passes |= has_work(agent) || agent->start_time > 0;
        self.has_script |= agent->script.text != NULL;
        self.may_edit |= agent->body.can_dig || agent->body.inventory[0].count > 0;
        review_agent(&self, agent);
    }
    self.names = actor_map_of(source);
    self.acted_on = (event_kinds){allocate(source->obstacles.count, sizeof(unsigned)),
                                  allocate(source->threats.count, sizeof(unsigned))};
    review_events(&self);
    for (size_t i = 0; i < source->expectations.count; i++)
        review_expectation(&self, i);
    free(self.acted_on.obstacles);
    free(self.acted_on.threats);
    actor_map_free(&self.names);
}

bool scenario_has_claims(const scenario *source)
{
    bool has = source->expectations.count > 0 || source->check.given;
    for (size_t i = 0; i < source->agents.count && !has; i++)
        has = has_work(&source->agents.items[i]);
    return has;
}
