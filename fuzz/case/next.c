#include "fuzz/case/next.h"

#include "fuzz/case/body.h"
#include "fuzz/case/leads.h"
#include "fuzz/case/mutate.h"
#include "sim/blocks/blocks.h"

#include <string.h>

enum {
    PARENT_ODDS = 2,     /* feedback alone would keep to the neighbours of its first few cases */
    RUN_PARENT_ODDS = 6, /* and a whole run that has many features gives the rules many excuses */
    LEAD_ODDS = 4,
    PLAIN_ODDS = 3,
    DEAR_ODDS = 4,
    PUDDLE = 3, /* cells */
    DRAW_LIMIT = 16
};

static bool is_fluid(const fuzz_case *self, material each)
{
    block_label storage;
    return self->kind == NAV_WORLD_BLOCKS && each &&
           block_definition(each, &storage).traits & (NAV_BLOCK_WATER | NAV_BLOCK_LAVA);
}

/* Swarm testing: some faults show only where there is little else, as do the fast paths for plain
 * ground and the usual body. So it keeps one material at most besides the solid. */
static void make_plain(const subject *of, nav_random *random, fuzz_case *changed)
{
    material kept = changed->cells[nav_random_below(random, (uint32_t)case_cell_count(changed))];
    material last = 0, stand_in = 0;
    for (material *each = changed->cells; each < changed->cells + case_cell_count(changed);
         each++) {
        if (!*each || *each == kept)
            continue;
        if (*each != last)
            stand_in = is_fluid(changed, *each) ? 0 : of->palette.solid;
        last = *each;
        *each = stand_in;
    }
    if (nav_random_below(random, 2))
        changed->header.build = changed->kit = 0;
}

/* To our own planner, fluid and tools each make a case several times as slow. An outside
 * pathfinder's time is its own. */
static bool is_dear(const subject *of, const fuzz_case *drawn)
{
    if (of->kind != NAV_WORLD_BLOCKS || subject_is_outside(of))
        return false;
    scenario_body body = case_body(of, drawn);
    size_t fluid = 0;
    for (size_t i = 0; i < case_cell_count(drawn) && fluid <= PUDDLE; i++)
        fluid += drawn->cells[i] != of->palette.solid && is_fluid(drawn, drawn->cells[i]);
    return fluid > PUDDLE || (body.can_dig && !of->digging_is_set) ||
           (body.inventory[0].count > 0 && !of->inventory_is_set);
}

static void draw(const subject *of, nav_random *random, const fuzz_case *parent, fuzz_case *drawn)
{
    uint32_t odds = of->oracle == SCENARIO_CHECK_PIPELINE ? RUN_PARENT_ODDS : PARENT_ODDS;
    if (parent && nav_random_below(random, odds) == 1) {
        *drawn = *parent;
        case_mutate(of, random, drawn);
        return;
    }
    case_generate(of, random, drawn);
    if (!of->source && nav_random_below(random, PLAIN_ODDS) == 0)
        make_plain(of, random, drawn);
}

void case_next(const subject *of, nav_random *random, const fuzz_case *parent, fuzz_case *next)
{
    const fuzz_case *lead =
        parent && nav_random_below(random, LEAD_ODDS) == 0 ? leads_draw(random) : NULL;
    if (lead) {
        *next = *lead;
        case_nudge(of, random, next);
        return;
    }
    for (int draws = 0; draws < DRAW_LIMIT; draws++) {
        draw(of, random, draws ? NULL : parent, next);
        if (!is_dear(of, next) || nav_random_below(random, DEAR_ODDS) == 0)
            return;
    }
}

size_t case_mutate_bytes(const subject *of, uint64_t seed, uint8_t *bytes, size_t size,
                         size_t capacity)
{
    nav_random random = {seed};
    fuzz_case parent, next;
    case_decode(of->kind, bytes, size, &parent);
    case_next(of, &random, size < sizeof parent.header ? NULL : &parent, &next);
    uint8_t encoded[CASE_BYTE_LIMIT];
    size = case_encode(&next, encoded);
    size = size < capacity ? size : capacity;
    memcpy(bytes, encoded, size);
    return size;
}
