#include "sim/scenario/actor_map.h"

#include "replay/base/map.h"

struct actor_by_id {
    const char *key;
    scenario_actor value;
};

actor_map actor_map_of(const scenario *source)
{
    struct actor_by_id *actors = NULL;
    shdefault(actors, (scenario_actor){0});
    for (scenario_actor each = {0}; scenario_next_actor(source, &each);)
        shput(actors, scenario_actor_id(source, each), each);
    return (actor_map){actors};
}

scenario_actor actor_map_find(const actor_map *self, const char *id)
{
    struct actor_by_id *actors = self->actors;
    return shget(actors, id);
}

void actor_map_free(actor_map *self)
{
    shfree(self->actors);
}
