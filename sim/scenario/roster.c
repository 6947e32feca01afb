#include "sim/scenario/roster.h"

#include "replay/base/map.h"

struct actor_by_id {
    const char *key;
    scenario_actor value;
};

roster roster_of(const scenario *source)
{
    struct actor_by_id *actors = NULL;
    shdefault(actors, (scenario_actor){0});
    for (scenario_actor each = {0}; scenario_next_actor(source, &each);)
        shput(actors, scenario_actor_id(source, each), each);
    return (roster){actors};
}

scenario_actor roster_find(const roster *self, const char *id)
{
    struct actor_by_id *actors = self->actors;
    return shget(actors, id);
}

void roster_free(roster *self)
{
    shfree(self->actors);
}
