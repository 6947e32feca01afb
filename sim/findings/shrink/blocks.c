/* Takes blocks away, and makes those that must stay as ordinary as they can be. */
#include "sim/findings/shrink/passes.h"

#include <stdlib.h>
#include <string.h>

static void erase_fills(scenario *source, size_t first, size_t count)
{
    for (size_t i = first; i < first + count; i++)
        free(source->world.fills.items[i].block);
    LIST_ERASE(&source->world.fills, first, count);
}

/* Cuts each fill of several cells in two across its longest side. The world stays the same. */
static bool halve_fills(scenario_fills *fills)
{
    size_t count = fills->count;
    for (size_t i = 0; i < count; i++) {
        scenario_fill *lower = &fills->items[i];
        scenario_fill upper = *lower;
        int32_t x = upper.to.x - upper.from.x, y = upper.to.y - upper.from.y,
                z = upper.to.z - upper.from.z;
        if (x + y + z == 0)
            continue;
        if (y >= x && y >= z)
            upper.from.y = (lower->to.y = lower->from.y + y / 2) + 1;
        else if (x >= z)
            upper.from.x = (lower->to.x = lower->from.x + x / 2) + 1;
        else
            upper.from.z = (lower->to.z = lower->from.z + z / 2) + 1;
        scenario_add_fill(fills, upper.from, upper.to, upper.block);
    }
    return fills->count > count;
}

bool shrink_blocks(shrinker *self)
{
    bool changed = false;
    do
        changed |= shrink_list(self, self->best.world.fills.count, erase_fills);
    while (halve_fills(&self->best.world.fills));
    return changed;
}

/* Takes over `block`. */
static bool try_material(shrinker *self, size_t index, char *block)
{
    scenario candidate = scenario_copy(&self->best);
    free(candidate.world.fills.items[index].block);
    candidate.world.fills.items[index].block = block;
    return shrinker_try(self, candidate);
}

/* Of "name[a=1,b=2]", tries "name[b=2]" and "name[a=1]". */
static bool drop_a_property(shrinker *self, size_t index)
{
    const char *block = self->best.world.fills.items[index].block;
    for (const char *before = strchr(block, '['); before; before = strchr(before + 1, ',')) {
        const char *after = before + 1 + strcspn(before + 1, ",]");
        int kept = (int)(before - block);
        char *fewer = *after == ','    ? text_format("%.*s%s", kept + 1, block, after + 1)
                      : *before == ',' ? text_format("%.*s]", kept, block)
                                       : text_format("%.*s", kept, block);
        if (try_material(self, index, fewer))
            return true;
    }
    return false;
}

bool shrink_materials(shrinker *self)
{
    const char *plainest = self->best.world.kind == NAV_WORLD_GRID ? "@" : "stone";
    bool changed = false;
    for (size_t i = 0; i < self->best.world.fills.count; i++) {
        if (strcmp(self->best.world.fills.items[i].block, plainest) != 0)
            changed |= try_material(self, i, copy_text(plainest));
        while (drop_a_property(self, i))
            changed = true;
    }
    return changed;
}
