#include "sim/oracle/earlier.h"

#include "sim/oracle/check.h"
#include "sim/outside/pathfinder.h"
#include "sim/scenario/external.h"

#include <string.h>

scenario earlier_world(const scenario *source, size_t index)
{
    const char *written = source->check.earlier.items[index];
    scenario read;
    problem why;
    if (!scenario_parse("an earlier world", written, strlen(written), &read, &why))
        return scenario_defaults(source->world.kind);
    scenario_replace_models(&read, source->check.model, source->check.against);
    return read;
}

/* What outlives a world in a simulator is as much a part of the history as a pathfinder's state. */
static void swap_memories(simulator *a, simulator *b)
{
    simulator was = *a;
    a->memo = b->memo;
    a->search = b->search;
    b->memo = was.memo;
    b->search = was.search;
}

verdict earlier_replay(simulator *sim, const scenario *source)
{
    size_t count = source->check.earlier.count;
    verdict found = {0};
    if (count == 0)
        return found;
    pathfinders_stop_all();
    simulator *before = simulator_create();
    swap_memories(sim, before);
    for (size_t i = 0; i < count && found.kind != FINDING_CRASH; i++) {
        scenario world = earlier_world(source, i);
        problem why;
        if (world.check.given && simulator_load(before, &world, &why))
            check_repeat(before, &world, &found, &why);
        scenario_free(&world);
    }
    simulator_set_world(before, NULL);
    swap_memories(sim, before);
    simulator_destroy(before);
    return found.kind == FINDING_CRASH ? verdict_about(found, source->check.from, source->check.to)
                                       : (verdict){0};
}
