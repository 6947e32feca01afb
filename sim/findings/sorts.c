#include "sim/findings/sorts.h"

#include "replay/base/vector.h"

#include <string.h>

#define THIN 0.2

static const struct {
    const char *name, *example;
    block_sort group; /* its first */
    uint32_t traits;  /* any of which makes a block of this sort */
} sorts[SORT_COUNT] = {
    [SORT_FLAME] = {"flame", "fire", SORT_FLAME, 0},
    [SORT_LAVA] = {"lava", "lava", SORT_FLAME, NAV_BLOCK_LAVA},
    [SORT_BUSH] = {"bush", "sweet_berry_bush[age=1]", SORT_FLAME, NAV_BLOCK_BUSH},
    [SORT_POWDER_SNOW] = {"powder_snow", "powder_snow", SORT_FLAME, NAV_BLOCK_POWDER_SNOW},
    [SORT_HARMFUL_SOLID] = {"harmful_solid", "cactus", SORT_FLAME, 0},
    [SORT_HOT_FLOOR] = {"hot_floor", "magma_block", SORT_FLAME, 0},
    [SORT_WATER] = {"water", "water", SORT_WATER, 0},
    [SORT_CURRENT] = {"current", "water[level=3]", SORT_WATER, 0},
    [SORT_BUBBLES] = {"bubbles", "bubble_column", SORT_WATER, NAV_BLOCK_LIFT | NAV_BLOCK_WHIRLPOOL},
    [SORT_CLIMBABLE] = {"climbable", "ladder", SORT_CLIMBABLE, 0},
    [SORT_SCAFFOLDING] = {"scaffolding", "scaffolding", SORT_CLIMBABLE, NAV_BLOCK_SCAFFOLDING},
    [SORT_WEB] = {"web", "cobweb", SORT_WEB, NAV_BLOCK_WEB},
    [SORT_BOUNCY] = {"bouncy", "slime_block", SORT_WEB, NAV_BLOCK_BOUNCY},
    [SORT_SLOWING] = {"slowing", "soul_sand", SORT_WEB, NAV_BLOCK_SLOWING},
    [SORT_SLIPPERY] = {"slippery", "packed_ice", SORT_WEB, 0},
    [SORT_LOW] = {"low", "stone_slab", SORT_LOW, 0},
    [SORT_THIN] = {"thin", "white_carpet", SORT_LOW, 0},
    [SORT_TALL] = {"tall", "oak_fence", SORT_LOW, 0},
    [SORT_NARROW] = {"narrow", "iron_bars", SORT_LOW, 0},
    [SORT_UNEVEN] = {"uneven", "stone_stairs", SORT_LOW, 0},
    [SORT_RAISED] = {"raised", "stone_slab[type=top]", SORT_LOW, 0},
    [SORT_CUBE] = {"cube", "stone", SORT_CUBE, 0},
    [SORT_EMPTY] = {"empty", "air", SORT_EMPTY, 0}};

static block_sort sort_of_boxes(nav_block_def block)
{
    if (block.box_count == 0)
        return SORT_EMPTY;
    nav_box all = block.boxes[0];
    for (uint32_t i = 1; i < block.box_count; i++)
        all = box_including(box_including(all, block.boxes[i].min), block.boxes[i].max);
    if (all.max.y > 1)
        return SORT_TALL;
    if (all.max.y < THIN)
        return SORT_THIN;
    if (fmin(all.max.x - all.min.x, all.max.z - all.min.z) < 1 - THIN)
        return SORT_NARROW;
    if (block.box_count > 1)
        return SORT_UNEVEN;
    return all.min.y > 0 ? SORT_RAISED : all.max.y < 1 ? SORT_LOW : SORT_CUBE;
}

block_sort sort_of_def(nav_block_def block)
{
    for (block_sort sort = 0; sort < SORT_COUNT; sort++)
        if (block.traits & sorts[sort].traits)
            return sort;
    if (block.traits & NAV_BLOCK_HARMS_INSIDE)
        return block.box_count ? SORT_HARMFUL_SOLID : SORT_FLAME;
    if (block.traits & NAV_BLOCK_HARMS_ON_TOP)
        return SORT_HOT_FLOOR;
    if (block.traits & NAV_BLOCK_CLIMBABLE)
        return SORT_CLIMBABLE;
    if (block.traits & NAV_BLOCK_WATER && block.box_count == 0)
        return block.level > 0 || block.traits & NAV_BLOCK_FALLING ? SORT_CURRENT : SORT_WATER;
    return block.slipperiness > USUAL_SLIPPERINESS ? SORT_SLIPPERY : sort_of_boxes(block);
}

block_sort sort_of(block_state state)
{
    block_label storage;
    return sort_of_def(block_definition(state, &storage));
}

block_sort sort_of_shape(block_state state)
{
    block_label storage;
    return sort_of_boxes(block_definition(state, &storage));
}

sort_set sort_group(block_sort sort)
{
    sort_set group = 0;
    for (block_sort each = 0; each < SORT_COUNT; each++)
        group |= (sort_set)(sorts[each].group == sorts[sort].group) << each;
    return group;
}

const char *sort_name(block_sort sort)
{
    return sorts[sort].name;
}

const char *sort_example(block_sort sort)
{
    return sorts[sort].example;
}

block_sort sort_named(const char *name)
{
    block_sort sort = 0;
    while (sort < SORT_COUNT && strcmp(sorts[sort].name, name) != 0)
        sort++;
    return sort;
}

bool block_twin(block_state state, bool from_end, block_state *twin)
{
    block_label storage;
    uint32_t traits = block_definition(state, &storage).traits, count = block_state_count();
    for (uint32_t i = 1; i < count; i++) {
        *twin = from_end ? count - i : i;
        if (block_shape(*twin) == block_shape(state) &&
            block_kind_of(*twin) != block_kind_of(state) &&
            block_definition(*twin, &storage).traits == traits)
            return true;
    }
    return false;
}
