/* Takes away actors, goals, events and expectations, and puts settings back to their defaults. */
#include "sim/findings/shrink/passes.h"

#include <stdlib.h>
#include <string.h>

#define LIST_REMOVE(list, index)                                                                   \
    memmove(&(list)->items[index], &(list)->items[(index) + 1],                                    \
            (--(list)->count - (index)) * sizeof *(list)->items)

typedef enum {
    EDIT_MADE,
    EDIT_SKIPPED, /* there is nothing to do at this index */
    EDIT_PAST_END
} edit_outcome;

/* Makes the simplification that has this number. */
typedef edit_outcome edit(scenario *self, size_t index);

static bool names(const char *reference, const char *id)
{
    return reference && strcmp(reference, id) == 0;
}

static edit_outcome remove_event(scenario *self, size_t index)
{
    if (index >= self->events.count)
        return EDIT_PAST_END;
    scenario_event_free(&self->events.items[index]);
    LIST_REMOVE(&self->events, index);
    return EDIT_MADE;
}

static edit_outcome remove_expectation(scenario *self, size_t index)
{
    if (index >= self->expectations.count)
        return EDIT_PAST_END;
    scenario_expectation_free(&self->expectations.items[index]);
    LIST_REMOVE(&self->expectations, index);
    return EDIT_MADE;
}

static void drop_goal(scenario_agent *agent, size_t index)
{
    scenario_goal_free(&agent->goals.items[index]);
    LIST_REMOVE(&agent->goals, index);
}

/* Removes all that refers to an actor. */
static void forget(scenario *self, const char *id)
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
                drop_goal(&self->agents.items[i], j);
}

static edit_outcome remove_agent(scenario *self, size_t index)
{
    if (index >= self->agents.count)
        return EDIT_PAST_END;
    forget(self, self->agents.items[index].id);
    scenario_agent_free(&self->agents.items[index]);
    LIST_REMOVE(&self->agents, index);
    return EDIT_MADE;
}

static edit_outcome remove_obstacle(scenario *self, size_t index)
{
    if (index >= self->obstacles.count)
        return EDIT_PAST_END;
    forget(self, self->obstacles.items[index].id);
    scenario_obstacle_free(&self->obstacles.items[index]);
    LIST_REMOVE(&self->obstacles, index);
    return EDIT_MADE;
}

static edit_outcome remove_entity(scenario *self, size_t index)
{
    if (index >= self->entities.count)
        return EDIT_PAST_END;
    forget(self, self->entities.items[index].id);
    scenario_entity_free(&self->entities.items[index]);
    LIST_REMOVE(&self->entities, index);
    return EDIT_MADE;
}

static edit_outcome remove_threat(scenario *self, size_t index)
{
    if (index >= self->threats.count)
        return EDIT_PAST_END;
    forget(self, self->threats.items[index].id);
    scenario_threat_free(&self->threats.items[index]);
    LIST_REMOVE(&self->threats, index);
    return EDIT_MADE;
}

static edit_outcome remove_place(scenario *self, size_t index)
{
    if (index >= self->places.count)
        return EDIT_PAST_END;
    free(self->places.items[index].name);
    LIST_REMOVE(&self->places, index);
    return EDIT_MADE;
}

/* Goals are numbered across all agents. */
static edit_outcome remove_goal(scenario *self, size_t index)
{
    for (size_t i = 0; i < self->agents.count; index -= self->agents.items[i++].goals.count)
        if (index < self->agents.items[i].goals.count) {
            drop_goal(&self->agents.items[i], index);
            return EDIT_MADE;
        }
    return EDIT_PAST_END;
}

/* Fills are numbered across all events. */
static edit_outcome remove_event_fill(scenario *self, size_t index)
{
    for (size_t i = 0; i < self->events.count; index -= self->events.items[i++].fills.count) {
        scenario_fills *fills = &self->events.items[i].fills;
        if (index >= fills->count)
            continue;
        if (fills->count == 1)
            return EDIT_SKIPPED;
        free(fills->items[index].block);
        LIST_REMOVE(fills, index);
        return EDIT_MADE;
    }
    return EDIT_PAST_END;
}

static edit_outcome halt_obstacle(scenario *self, size_t index)
{
    if (index >= self->obstacles.count)
        return EDIT_PAST_END;
    scenario_obstacle *obstacle = &self->obstacles.items[index];
    if (obstacle->path.count + obstacle->keyframes.count == 0)
        return EDIT_SKIPPED;
    obstacle->path.count = obstacle->keyframes.count = 0;
    obstacle->loop = false;
    return EDIT_MADE;
}

/* Keyframes are numbered across all obstacles. */
static edit_outcome remove_keyframe(scenario *self, size_t index)
{
    for (size_t i = 0; i < self->obstacles.count;
         index -= self->obstacles.items[i++].keyframes.count)
        if (index < self->obstacles.items[i].keyframes.count) {
            LIST_REMOVE(&self->obstacles.items[i].keyframes, index);
            return EDIT_MADE;
        }
    return EDIT_PAST_END;
}

static edit_outcome halt_entity(scenario *self, size_t index)
{
    if (index >= self->entities.count)
        return EDIT_PAST_END;
    scenario_entity *entity = &self->entities.items[index];
    if (entity->behavior == SCENARIO_BEHAVIOR_STILL)
        return EDIT_SKIPPED;
    entity->behavior = SCENARIO_BEHAVIOR_STILL;
    entity->path.count = 0;
    return EDIT_MADE;
}

static edit_outcome simplify_trigger(scenario *self, size_t index)
{
    if (index >= self->events.count)
        return EDIT_PAST_END;
    scenario_event *event = &self->events.items[index];
    if (!event->repeat && event->delay == 0)
        return EDIT_SKIPPED;
    if (!event->repeat)
        event->delay = 0;
    event->repeat = false;
    return EDIT_MADE;
}

static edit_outcome lower_boost(scenario *self, size_t index)
{
    if (index > self->agents.count)
        return EDIT_PAST_END;
    scenario_body *body =
        index < self->agents.count ? &self->agents.items[index].body : &self->check.body;
    if (body->jump_boost == 0)
        return EDIT_SKIPPED;
    body->jump_boost--;
    return EDIT_MADE;
}

static edit_outcome use_astar(scenario *self, size_t index)
{
    if (index >= self->agents.count)
        return EDIT_PAST_END;
    if (self->agents.items[index].algorithm == NAV_ALGORITHM_ASTAR)
        return EDIT_SKIPPED;
    self->agents.items[index].algorithm = NAV_ALGORITHM_ASTAR;
    return EDIT_MADE;
}

static edit_outcome remove_cap(scenario *self, size_t index)
{
    int32_t *caps[] = {&self->budget, &self->max_requests, &self->obstacle_slots};
    if (index >= COUNT_OF(caps))
        return EDIT_PAST_END;
    if (*caps[index] == 0)
        return EDIT_SKIPPED;
    *caps[index] = 0;
    return EDIT_MADE;
}

static bool apply_everywhere(shrinker *self, edit *simplify)
{
    bool changed = false;
    edit_outcome outcome = EDIT_MADE;
    for (size_t index = 0; outcome != EDIT_PAST_END;) {
        scenario candidate = scenario_copy(&self->best);
        outcome = simplify(&candidate, index);
        if (outcome != EDIT_MADE)
            scenario_free(&candidate);
        if (outcome == EDIT_MADE && shrinker_try(self, candidate))
            changed = true;
        else
            index++;
    }
    return changed;
}

bool shrink_actors(shrinker *self)
{
    static edit *const edits[] = {
        remove_agent,    remove_obstacle,    remove_entity,     remove_event,
        remove_goal,     remove_expectation, remove_event_fill, remove_place,
        halt_obstacle,   lower_boost,        use_astar,         remove_cap,
        remove_keyframe, halt_entity,        simplify_trigger,  remove_threat};
    bool changed = false;
    for (size_t i = 0; i < COUNT_OF(edits); i++)
        changed |= apply_everywhere(self, edits[i]);
    return changed;
}
