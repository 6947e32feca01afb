/* Takes away actors, goals, events and expectations, and puts settings back to their defaults. */
#include "sim/findings/shrink/passes.h"

#include <stdlib.h>
#include <string.h>

/* Simplifies the item of this number. False if there is nothing to do to it. */
typedef bool edit(scenario *self, size_t index);

/* It is always true, as an edit that removes an item is. */
#define REMOVE(list, index, release)                                                               \
    (release(&(list)->items[index]), LIST_ERASE(list, index, 1), true)

static bool remove_event(scenario *self, size_t index)
{
    return REMOVE(&self->events, index, scenario_event_free);
}

static bool remove_expectation(scenario *self, size_t index)
{
    return REMOVE(&self->expectations, index, scenario_expectation_free);
}

static bool names(const char *reference, const char *id)
{
    return reference && strcmp(reference, id) == 0;
}

static void remove_references(scenario *self, const char *id)
{
    for (size_t i = self->events.count; i-- > 0;)
        if (names(self->events.items[i].id, id) || names(self->events.items[i].agent, id))
            remove_event(self, i);
    for (size_t i = self->expectations.count; i-- > 0;)
        if (names(self->expectations.items[i].agent, id))
            remove_expectation(self, i);
    for (size_t i = 0; i < self->agents.count; i++)
        for (size_t j = self->agents.items[i].goals.count; j-- > 0;)
            if (names(self->agents.items[i].goals.items[j].quarry, id))
                (void)REMOVE(&self->agents.items[i].goals, j, scenario_goal_free);
}

static bool remove_agent(scenario *self, size_t index)
{
    remove_references(self, self->agents.items[index].id);
    return REMOVE(&self->agents, index, scenario_agent_free);
}

static bool remove_obstacle(scenario *self, size_t index)
{
    remove_references(self, self->obstacles.items[index].id);
    return REMOVE(&self->obstacles, index, scenario_obstacle_free);
}

static bool remove_entity(scenario *self, size_t index)
{
    remove_references(self, self->entities.items[index].id);
    return REMOVE(&self->entities, index, scenario_entity_free);
}

static bool remove_threat(scenario *self, size_t index)
{
    remove_references(self, self->threats.items[index].id);
    return REMOVE(&self->threats, index, scenario_threat_free);
}

static bool remove_place(scenario *self, size_t index)
{
    free(self->places.items[index].name);
    LIST_ERASE(&self->places, index, 1);
    return true;
}

static bool remove_goal(scenario *self, size_t index)
{
    for (size_t i = 0; i < self->agents.count; index -= self->agents.items[i++].goals.count)
        if (index < self->agents.items[i].goals.count)
            return REMOVE(&self->agents.items[i].goals, index, scenario_goal_free);
    return false;
}

static bool remove_event_fill(scenario *self, size_t index)
{
    for (size_t i = 0; i < self->events.count; index -= self->events.items[i++].fills.count) {
        scenario_fills *fills = &self->events.items[i].fills;
        if (index >= fills->count)
            continue;
        if (fills->count == 1)
            return false;
        free(fills->items[index].block);
        LIST_ERASE(fills, index, 1);
        return true;
    }
    return false;
}

static bool remove_keyframe(scenario *self, size_t index)
{
    for (size_t i = 0; i < self->obstacles.count;
         index -= self->obstacles.items[i++].keyframes.count)
        if (index < self->obstacles.items[i].keyframes.count) {
            LIST_ERASE(&self->obstacles.items[i].keyframes, index, 1);
            return true;
        }
    return false;
}

static bool halt_obstacle(scenario *self, size_t index)
{
    scenario_obstacle *obstacle = &self->obstacles.items[index];
    bool moved = obstacle->path.count + obstacle->keyframes.count > 0;
    obstacle->path.count = obstacle->keyframes.count = 0;
    obstacle->loop = false;
    return moved;
}

static bool halt_entity(scenario *self, size_t index)
{
    scenario_entity *entity = &self->entities.items[index];
    bool moved = entity->behavior != SCENARIO_BEHAVIOR_STILL;
    entity->behavior = SCENARIO_BEHAVIOR_STILL;
    entity->path.count = 0;
    return moved;
}

static bool simplify_trigger(scenario *self, size_t index)
{
    scenario_event *event = &self->events.items[index];
    bool was_simple = !event->repeat && event->delay == 0;
    if (!event->repeat)
        event->delay = 0;
    event->repeat = false;
    return !was_simple;
}

/* The check's body comes after the agents'. */
static scenario_body *body_at(scenario *self, size_t index)
{
    return index < self->agents.count ? &self->agents.items[index].body : &self->check.body;
}

static bool lower_boost(scenario *self, size_t index)
{
    return body_at(self, index)->jump_boost-- != 0;
}

enum { EFFECT_COUNT = sizeof(nav_effects) / sizeof(int32_t) };

static bool remove_effect(scenario *self, size_t index)
{
    nav_effects *effects = &body_at(self, index / EFFECT_COUNT)->effects;
    int32_t levels[EFFECT_COUNT];
    memcpy(levels, effects, sizeof levels);
    bool had_it = levels[index % EFFECT_COUNT] != 0;
    levels[index % EFFECT_COUNT] = 0;
    memcpy(effects, levels, sizeof levels);
    return had_it;
}

static bool use_usual_health(scenario *self, size_t index)
{
    scenario_body *body = body_at(self, index);
    bool was_usual = body->health == 0 && !body->invulnerable;
    if (!body->invulnerable)
        body->health = 0;
    body->invulnerable = false;
    return !was_usual;
}

static bool remove_latency(scenario *self, size_t index)
{
    scenario_body *body = body_at(self, index);
    bool had_some = body->latency > 0;
    body->latency = 0;
    return had_some;
}

static bool remove_handling_limit(scenario *self, size_t index)
{
    scenario_body *body = body_at(self, index / 2);
    double *limit = index % 2 ? &body->acceleration : &body->turn_rate;
    bool had_it = *limit > 0;
    *limit = 0;
    return had_it;
}

static bool remove_terrain_cost(scenario *self, size_t index)
{
    nav_terrain *own = &body_at(self, index / NAV_TERRAIN_LIMIT)->terrain;
    bool had_it = own->letters[index % NAV_TERRAIN_LIMIT] != 0;
    for (size_t i = index % NAV_TERRAIN_LIMIT; i < NAV_TERRAIN_LIMIT; i++) {
        bool is_last = i + 1 == NAV_TERRAIN_LIMIT;
        own->letters[i] = is_last ? 0 : own->letters[i + 1];
        own->costs[i] = is_last ? 0 : own->costs[i + 1];
    }
    return had_it;
}

static bool forbid_digging(scenario *self, size_t index)
{
    scenario_body *body = body_at(self, index);
    bool could = body->can_dig;
    body->can_dig = false;
    return could;
}

static bool remove_item(scenario *self, size_t index)
{
    nav_item *items = body_at(self, index / NAV_ITEM_LIMIT)->inventory;
    size_t slot = index % NAV_ITEM_LIMIT;
    bool had_it = items[slot].count > 0;
    memmove(items + slot, items + slot + 1, (NAV_ITEM_LIMIT - 1 - slot) * sizeof *items);
    items[NAV_ITEM_LIMIT - 1] = (nav_item){0};
    return had_it;
}

static bool use_default_algorithm(scenario *self, size_t index)
{
    nav_algorithm before = self->agents.items[index].algorithm;
    self->agents.items[index].algorithm = NAV_ALGORITHM_DEFAULT;
    return before != NAV_ALGORITHM_DEFAULT;
}

static bool remove_cap(scenario *self, size_t index)
{
    int32_t *caps[] = {&self->budget, &self->max_requests, &self->obstacle_slots};
    bool was_set = *caps[index] != 0;
    *caps[index] = 0;
    return was_set;
}

/* Goals, fills and keyframes are each numbered on from one owner to the next. This bounds all. */
static size_t count_parts(const scenario *source)
{
    size_t count = 0;
    for (size_t i = 0; i < source->agents.count; i++)
        count += source->agents.items[i].goals.count;
    for (size_t i = 0; i < source->events.count; i++)
        count += source->events.items[i].fills.count;
    for (size_t i = 0; i < source->obstacles.count; i++)
        count += source->obstacles.items[i].keyframes.count;
    return count;
}

bool shrink_actors(shrinker *self)
{
    const scenario *best = &self->best;
    const size_t parts = count_parts(best), bodies = best->agents.count + 1, caps = 3;
    const size_t effects = bodies * EFFECT_COUNT, items = bodies * NAV_ITEM_LIMIT;
    const size_t limits = bodies * 2, letters = bodies * NAV_TERRAIN_LIMIT;
    const struct {
        edit *simplify;
        const size_t *count; /* which falls as items go */
    } edits[] = {{remove_agent, &best->agents.count},
                 {remove_obstacle, &best->obstacles.count},
                 {remove_entity, &best->entities.count},
                 {remove_event, &best->events.count},
                 {remove_goal, &parts},
                 {remove_expectation, &best->expectations.count},
                 {remove_event_fill, &parts},
                 {remove_place, &best->places.count},
                 {halt_obstacle, &best->obstacles.count},
                 {lower_boost, &bodies},
                 {remove_effect, &effects},
                 {use_usual_health, &bodies},
                 {remove_latency, &bodies},
                 {remove_handling_limit, &limits},
                 {remove_terrain_cost, &letters},
                 {forbid_digging, &bodies},
                 {remove_item, &items},
                 {use_default_algorithm, &best->agents.count},
                 {remove_cap, &caps},
                 {remove_keyframe, &parts},
                 {halt_entity, &best->entities.count},
                 {simplify_trigger, &best->events.count},
                 {remove_threat, &best->threats.count}};
    bool changed = false;
    for (size_t i = 0; i < COUNT_OF(edits); i++)
        for (size_t index = 0; index < *edits[i].count;) {
            scenario candidate = scenario_copy(best);
            bool made = edits[i].simplify(&candidate, index);
            if (!made)
                scenario_free(&candidate);
            if (made && shrinker_try(self, candidate))
                changed = true;
            else
                index++;
        }
    return changed;
}
