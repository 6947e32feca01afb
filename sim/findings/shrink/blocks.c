/* Takes blocks away, and makes those that must stay as ordinary as they can be. */
#include "sim/findings/shrink/passes.h"

#include <stdlib.h>
#include <string.h>

/* A failure that needs more fills than this needs a large world, and single blocks of that are not
 * worth the time that it takes to try each. */
enum { FILL_LIMIT = 256 };

static const char *plainest_of(const scenario *source)
{
    return source->world.kind == NAV_WORLD_GRID ? "@" : "stone";
}

/* What is left to shrink, the weightiest first. */
typedef struct {
    size_t blocks, unusual_blocks, letters;
} bulk;

static bulk bulk_of(const scenario *source)
{
    bulk sum = {0};
    for (size_t i = 0; i < source->world.fills.count; i++) {
        const scenario_fill *fill = &source->world.fills.items[i];
        size_t volume = span_volume(span_between(fill->from, fill->to));
        sum.blocks += volume;
        sum.unusual_blocks += strcmp(fill->block, plainest_of(source)) ? volume : 0;
        sum.letters += volume * strlen(fill->block);
    }
    return sum;
}

/* Settling may put back what was taken, so this is what makes shrinking end. */
static bool try_if_smaller(shrinker *self, scenario candidate)
{
    bulk now = bulk_of(&candidate), was = bulk_of(&self->best);
    if (now.blocks != was.blocks                   ? now.blocks < was.blocks
        : now.unusual_blocks != was.unusual_blocks ? now.unusual_blocks < was.unusual_blocks
                                                   : now.letters < was.letters)
        return shrinker_try(self, candidate);
    scenario_free(&candidate);
    return false;
}

/* What has lost its hold goes too. Failing that it is given another, as half a pool is a wall. */
static bool try_settled(shrinker *self, scenario candidate)
{
    if (!self->must_survive || !shrinker_goes_on(self))
        return try_if_smaller(self, candidate);
    scenario mended = scenario_copy(&candidate);
    bool was_unsettled = settle_world(self, &candidate, true);
    bool kept = try_if_smaller(self, candidate);
    if (kept || !was_unsettled) {
        scenario_free(&mended);
        return kept;
    }
    settle_world(self, &mended, false);
    return try_if_smaller(self, mended);
}

static bool try_without(shrinker *self, size_t first, size_t count)
{
    scenario candidate = scenario_copy(&self->best);
    for (size_t i = first; i < first + count; i++)
        free(candidate.world.fills.items[i].block);
    LIST_ERASE(&candidate.world.fills, first, count);
    return try_settled(self, candidate);
}

/* As shrink_list, but other fills may go with those that are taken out. */
static bool erase_fills(shrinker *self)
{
    const scenario_fills *fills = &self->best.world.fills;
    bool changed = false;
    for (size_t span = (fills->count + 1) / 2; span > 0; span /= 2) {
        if (fills->count / span > FILL_LIMIT)
            break;
        for (size_t end = fills->count; end > 0; end = end < fills->count ? end : fills->count) {
            size_t count = span < end ? span : end;
            end -= count;
            changed |= try_without(self, end, count);
        }
    }
    return changed;
}

/* Cuts each fill of several cells in two across its longest side. The world stays the same. */
static bool halve_fills(scenario_fills *fills)
{
    size_t count = fills->count;
    for (size_t i = 0; i < count && fills->count < FILL_LIMIT; i++) {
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
        changed |= erase_fills(self);
    while (halve_fills(&self->best.world.fills));
    return changed;
}

/* Takes over `block`. */
static bool try_material(shrinker *self, size_t index, char *block)
{
    scenario candidate = scenario_copy(&self->best);
    free(candidate.world.fills.items[index].block);
    candidate.world.fills.items[index].block = block;
    return try_settled(self, candidate);
}

/* The judge takes any bush for harmful, but in the game one of the default age is too young. */
static bool must_keep_state(const char *block)
{
    static const char bush[] = "sweet_berry_bush[";
    return strncmp(block, bush, strlen(bush)) == 0;
}

/* Of "name[a=1,b=2]", tries "name[b=2]" and "name[a=1]". */
static bool drop_a_property(shrinker *self, size_t index)
{
    const char *block = self->best.world.fills.items[index].block;
    if (must_keep_state(block))
        return false;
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
    const char *plainest = plainest_of(&self->best);
    const scenario_fills *fills = &self->best.world.fills;
    bool changed = false;
    for (size_t i = 0; i < fills->count; i++) {
        if (strcmp(fills->items[i].block, plainest) != 0)
            changed |= try_material(self, i, copy_text(plainest));
        while (i < fills->count && drop_a_property(self, i))
            changed = true;
    }
    return changed;
}
