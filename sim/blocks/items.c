#include "sim/blocks/items.h"

#include "replay/base/suggest.h"
#include "sim/blocks/nature.h"

#include <string.h>
#include <strings.h>

/* Item 0 is air, which nobody carries. */
enum { FIRST_ITEM = 1 };

const char *item_name(item_kind kind)
{
    return item_nature_of(kind)->name;
}

static bool refuse_item(const char *name, problem *why)
{
    suggestion nearest = suggestion_for(name);
    for (uint32_t kind = FIRST_ITEM; kind < item_count(); kind++)
        suggestion_consider(&nearest, item_name((item_kind)kind));
    if (nearest.best)
        return FAIL(why, "unknown item \"%s\"; did you mean \"%s\"?", name, nearest.best);
    return FAIL(why, "unknown item \"%s\"", name);
}

bool item_parse(const char *written, item_kind *kind, problem *why)
{
    static const char prefix[] = "minecraft:";
    if (strncasecmp(written, prefix, strlen(prefix)) == 0)
        written += strlen(prefix);
    for (uint32_t each = FIRST_ITEM; each < item_count(); each++) {
        if (strcasecmp(written, item_name((item_kind)each)) == 0) {
            *kind = (item_kind)each;
            return true;
        }
    }
    block_state block;
    problem unused;
    if (!block_parse(written, &block, &unused))
        return refuse_item(written, why);
    item_kind item = block_nature_of(block)->item;
    if (!item)
        return FAIL(why, "\"%s\" is a block that nobody can carry", written);
    return FAIL(why, "\"%s\" is a block; its item is \"%s\"", written, item_name(item));
}

bool item_block(item_kind kind, block_state *state)
{
    block_kind block = item_nature_of(kind)->block;
    *state = block_kind_describe(block).default_state;
    return block != 0;
}

bool item_is_building_block(item_kind kind)
{
    const uint32_t harmless = NAV_BLOCK_STOPS_FLOW | NAV_BLOCK_SUFFOCATES | NAV_BLOCK_SOFT;
    block_state state;
    if (!item_block(kind, &state))
        return false;
    const block_fit *fit = block_fit_of(state);
    if (fit->whole_faces != ALL_FACES || fit->support != SUPPORT_NONE ||
        block_nature_of(state)->habits & (HABIT_HAS_USE | HABIT_FALLS | HABIT_RESTLESS))
        return false;
    block_label storage;
    nav_block_def def = block_definition(state, &storage);
    return !(def.traits & ~harmless) && def.slipperiness == 0;
}
