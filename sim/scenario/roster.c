#include "sim/scenario/roster.h"

enum { KINDS = SCENARIO_ACTOR_THREAT + 1 };

static void enrol(roster *self, const char *id, scenario_actor_kind kind, size_t index)
{
    lookup_add(&self->ids, key_of_name(id), index * KINDS + kind);
}

roster roster_of(const scenario *source)
{
    roster self = {0};
    for (size_t i = 0; i < source->agents.count; i++)
        enrol(&self, source->agents.items[i].id, SCENARIO_ACTOR_AGENT, i);
    for (size_t i = 0; i < source->obstacles.count; i++)
        enrol(&self, source->obstacles.items[i].id, SCENARIO_ACTOR_OBSTACLE, i);
    for (size_t i = 0; i < source->entities.count; i++)
        enrol(&self, source->entities.items[i].id, SCENARIO_ACTOR_ENTITY, i);
    for (size_t i = 0; i < source->threats.count; i++)
        enrol(&self, source->threats.items[i].id, SCENARIO_ACTOR_THREAT, i);
    return self;
}

scenario_actor roster_find(const roster *self, const char *id)
{
    size_t found = lookup_find(&self->ids, key_of_name(id));
    if (found == LOOKUP_ABSENT)
        return (scenario_actor){SCENARIO_ACTOR_NONE, 0};
    return (scenario_actor){(scenario_actor_kind)(found % KINDS), found / KINDS};
}
