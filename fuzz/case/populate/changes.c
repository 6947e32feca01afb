/* What gets in their way: obstacles, threats, links and events. */
#include "fuzz/case/populate/builder.h"
#include "replay/base/vector.h"
#include "sim/judge/footing.h"

#include <stdlib.h>

#define LONGEST_GATE 64.0

/* Across the trip, from beyond one side of the world to the other, or to a gap short of that. */
static void widen_to_gate(const builder *self, scenario_obstacle *gate, element given)
{
    nav_box bounds = nav_world_bounds(self->scene->trial.world);
    nav_vec3 trip = vec3_subtract(self->scene->to, self->scene->from);
    bool spans_z = fabs(trip.x) > fabs(trip.z);
    double *centre = spans_z ? &gate->at.z : &gate->at.x;
    double low = (spans_z ? bounds.min.z : bounds.min.x) - 1;
    double high = (spans_z ? bounds.max.z : bounds.max.x) + 1;
    double gap = given.to.z % 2 ? 2 + 2 * body_radius(self) : 0;
    bool is_open_high = high - *centre > *centre - low;
    *(is_open_high ? &high : &low) += is_open_high ? -gap : gap;
    scenario_obstacle wide = *gate;
    *(spans_z ? &wide.at.z : &wide.at.x) = (low + high) / 2;
    double length = fmin(high - low, LONGEST_GATE);
    wide.size = (nav_vec3){spans_z ? 0.25 : length, 3, spans_z ? length : 0.25};
    nav_box reach = box_grown(scenario_obstacle_box(&wide, wide.at), body_radius(self) + 0.1);
    for (size_t i = 0; i < self->made.agents.count; i++)
        if (box_holds(reach, self->made.agents.items[i].at))
            return;
    *gate = length > 0 ? wide : *gate;
}

/* NULL if it would start on an agent. */
static scenario_obstacle *add_box(builder *self, element given)
{
    static const nav_vec3 sizes[] = {{1, 2, 1}, {0.5, 1, 0.5}, {2, 2, 0.25}, {0.8, 0.5, 1.5}};
    nav_vec3 at = site_of(self, given);
    if (!is_clear_of_agents(self, at, 1 + 1.5 * body_radius(self)))
        return NULL;
    scenario_obstacle *obstacle = scenario_add_obstacle(&self->made, next_id(self).text, at);
    obstacle->size = sizes[given.variety % COUNT_OF(sizes)];
    /* A platform's top is level with the ground. */
    obstacle->platform = self->made.world.kind == NAV_WORLD_SURFACES && given.variety >= 192;
    obstacle->at.y -= obstacle->platform ? obstacle->size.y : 0;
    return obstacle;
}

/* Where an obstacle is when it is at the element's other place. */
static nav_vec3 far_end(const builder *self, const scenario_obstacle *obstacle, element given)
{
    nav_vec3 end = place(self, given.to);
    end.y -= obstacle->platform ? obstacle->size.y : 0;
    return end;
}

/* Most boxes are simply walked round, so half of those that stay put bar the whole way. */
static scenario_obstacle *add_barrier(builder *self, element given)
{
    scenario_obstacle *obstacle = add_box(self, given);
    if (obstacle && !obstacle->platform && given.to.x % 2)
        widen_to_gate(self, obstacle, given);
    return obstacle;
}

void add_crate(builder *self, element given)
{
    const trial *in = &self->scene->trial;
    const scenario_obstacle *crate = add_barrier(self, given);
    if (crate && (given.time >= 192 || nav_body_at(in->world, &in->body, site_of(self, given)).wet))
        self->made.agents.items[0].blocked_timeout = LONG_WAIT;
}

/* It has the only slot, so searches know of no other obstacle, and agents must recover from them.
 * If it goes, the next one takes the slot. */
void add_unseen_crate(builder *self, element given)
{
    if (self->made.obstacles.count == 0) {
        nav_vec3 far_away =
            vec3_add(nav_world_bounds(self->scene->trial.world).max, (nav_vec3){4, 0, 4});
        far_away.y = self->scene->from.y;
        scenario_obstacle *decoy = scenario_add_obstacle(&self->made, next_id(self).text, far_away);
        decoy->size = (nav_vec3){1, 1, 1};
        if (given.time % 4 == 0)
            scenario_add_event(&self->made, SCENARIO_EVENT_REMOVE, 0.05)->id = copy_text(decoy->id);
    }
    self->made.obstacle_slots = 1;
    add_barrier(self, given);
}

void add_patrol(builder *self, element given)
{
    scenario_obstacle *obstacle = add_box(self, given);
    if (!obstacle)
        return;
    *LIST_ADD(&obstacle->path) = far_end(self, obstacle, given);
    obstacle->speed = 0.5 + given.time % 8 / 2.0;
    obstacle->loop = given.variety & 4;
}

/* It keeps the half that the first agent comes to, and the other becomes an obstacle of its own. */
static void split_gate(builder *self, size_t index, nav_vec3 crossing)
{
    scenario_obstacle whole = self->made.obstacles.items[index];
    nav_vec3 quarter = whole.size.x > whole.size.z ? (nav_vec3){whole.size.x / 4, 0, 0}
                                                   : (nav_vec3){0, 0, whole.size.z / 4};
    double side = vec3_dot(vec3_subtract(crossing, whole.at), quarter) > 0 ? 1 : -1;
    scenario_obstacle *rest = scenario_add_obstacle(&self->made, next_id(self).text,
                                                    vec3_add(whole.at, vec3_scale(quarter, -side)));
    scenario_obstacle *leaf = &self->made.obstacles.items[index];
    leaf->at = vec3_add(whole.at, vec3_scale(quarter, side));
    leaf->size = rest->size = vec3_subtract(whole.size, vec3_scale(quarter, 2));
}

void add_door(builder *self, element given)
{
    static const scenario_event_kind kinds[] = {SCENARIO_EVENT_ENABLE, SCENARIO_EVENT_DISABLE,
                                                SCENARIO_EVENT_REMOVE};
    scenario_obstacle *obstacle = add_barrier(self, given);
    if (!obstacle)
        return;
    scenario_event_kind kind = kinds[given.variety / 4 % COUNT_OF(kinds)];
    obstacle->enabled = kind != SCENARIO_EVENT_ENABLE;
    scenario_add_event(&self->made, kind, time_of(self, given))->id = copy_text(obstacle->id);
    if (given.to.x % 2 && given.variety < 192 && !obstacle->platform)
        split_gate(self, self->made.obstacles.count - 1, site_of(self, given));
}

/* It goes there, pauses, and comes back; with no time for the way, it jumps. */
void add_shuttle(builder *self, element given)
{
    scenario_obstacle *obstacle = add_box(self, given);
    if (!obstacle)
        return;
    double way = given.time % 4 / 2.0, pause = 0.25 + given.time / 4 % 8 / 2.0;
    *LIST_ADD(&obstacle->keyframes) =
        (scenario_keyframe){way, far_end(self, obstacle, given), pause};
    if (given.variety & 8)
        *LIST_ADD(&obstacle->keyframes) = (scenario_keyframe){2 * way + pause, obstacle->at, pause};
    obstacle->loop = given.variety & 4;
    if (given.variety / 16 % 4 == 0) {
        obstacle->moving = given.variety & 64;
        scenario_add_event(&self->made,
                           obstacle->moving ? SCENARIO_EVENT_STOP : SCENARIO_EVENT_START,
                           time_of(self, given))
            ->id = copy_text(obstacle->id);
    }
}

static bool has_movable_event(const builder *self)
{
    size_t count = self->made.events.count;
    return count > 0 && self->made.events.items[count - 1].kind != SCENARIO_EVENT_FILL;
}

/* The latest event, or else that of a new door, waits for an agent to come by. */
void add_trigger(builder *self, element given)
{
    if (!has_movable_event(self) || given.time & 128)
        add_door(self, given);
    if (!has_movable_event(self))
        return;
    scenario_event *event = &self->made.events.items[self->made.events.count - 1];
    *LIST_ADD(&event->enters) =
        box_grown((nav_box){place(self, given.to), place(self, given.to)}, 1);
    event->time = 0;
    event->delay = given.time % 4 / 2.0;
    event->repeat = given.variety & 64;
    if (given.variety & 128 && !event->agent)
        event->agent = copy_text(some_agent(self, given)->id);
}

/* A grid has its own. */
void add_threat(builder *self, element given)
{
    if (self->made.world.kind == NAV_WORLD_GRID)
        return;
    scenario_threat *threat =
        scenario_add_threat(&self->made, next_id(self).text, site_of(self, given));
    threat->radius = 0.25 + given.variety % 8 * 0.4;

    /* In a small world most would cover the start, and the agent would never come up to one. */
    double room = level_distance(threat->at, self->scene->from) - 2 * body_radius(self);
    if (given.variety >= 96 && room > 0.5)
        threat->radius = fmin(threat->radius, 0.7 * room);
}

void add_link(builder *self, element given)
{
    nav_link link = nav_link_defaults(given.variety & 1 ? NAV_LINK_CLIMB : NAV_LINK_JUMP);
    link.from = place(self, given.at);
    link.to = place(self, given.to);
    link.duration = 0.25 + time_of(self, given) / 2;
    link.bidirectional = given.variety & 2;
    *LIST_ADD(&self->made.world.links) = link;
}

/* Edits keep the world as the game would only in the order in which they were drawn. Surfaces
 * cannot be edited, and get a link. */
void add_edit(builder *self, element given)
{
    if (self->scene->source->kind == NAV_WORLD_SURFACES) {
        if (!subject_is_outside(self->scene->subject))
            add_link(self, given);
        return;
    }
    if (given.time >= 224)
        slow_searches(self, given);
    scenario_fills fills = {0};
    aim_edit(self->scene, &self->edits, site_of(self, given), given.variety, &fills);
    self->edited_at = fmax(self->edited_at, time_of(self, given));
    if (fills.count > 0)
        scenario_add_event(&self->made, SCENARIO_EVENT_FILL, self->edited_at)->fills = fills;
}

void add_teleport(builder *self, element given)
{
    if (given.variety >= 192)
        slow_searches(self, given);
    scenario_event *event =
        scenario_add_event(&self->made, SCENARIO_EVENT_TELEPORT, time_of(self, given));
    const scenario *made = &self->made;
    const char *id = some_agent(self, given)->id;
    if (given.variety % 4 == 1 && made->obstacles.count > 0)
        id = made->obstacles.items[0].id;
    if (given.variety % 4 == 2 && made->entities.count > 0)
        id = made->entities.items[0].id;
    event->id = copy_text(id);
    event->to = place(self, given.to);
}

void remove_quarry(builder *self, element given)
{
    if (self->made.entities.count > 0)
        scenario_add_event(&self->made, SCENARIO_EVENT_REMOVE, time_of(self, given))->id =
            copy_text(self->made.entities.items[0].id);
}
