#include "tests/support/game_rules.h"

#include "sim/blocks/box.h"
#include "sim/blocks/cascade.h"
#include "sim/blocks/joins.h"
#include "sim/blocks/support.h"

#include <stdlib.h>
#include <string.h>

enum { FLUIDS = NAV_BLOCK_WATER | NAV_BLOCK_LAVA };

typedef struct {
    const block_facts *self, *next[FACE_COUNT];
} view;

static bool is(const block_facts *block, const char *name)
{
    return strcmp(block_name(block->state), name) == 0;
}

static bool is_like(const block_facts *block, const char *part)
{
    return strstr(block_name(block->state), part) != NULL;
}

/* As the game numbers it: 0 is a source, and 8 falls. */
static long level_of(const block_facts *block)
{
    bool is_bare = is(block, "water") || is(block, "lava");
    return is_bare ? strtol(block_property(block->state, "level"), NULL, 10) : 0;
}

static bool is_sealed(const view *at, cell_face face)
{
    return faces_have(at->self->fit.whole_faces, face) ||
           faces_have(at->next[face]->fit.whole_faces, face_opposite(face));
}

static bool is_washed_away(const block_facts *block)
{
    return !(block->traits & (FLUIDS | NAV_BLOCK_STOPS_FLOW)) && !is_like(block, "_door") &&
           !is(block, "sugar_cane") && !block_property(block->state, "waterlogged");
}

static const char *fluid_fault(const view *at)
{
    uint32_t fluid = at->self->traits & FLUIDS;
    long level = level_of(at->self), step = fluid == NAV_BLOCK_LAVA ? 2 : 1, fed = 99;
    bool drains = level > 0 && at->next[FACE_DOWN]->traits & fluid && !is_sealed(at, FACE_DOWN);
    for (cell_face face = 0; fluid && face < FACE_COUNT; face++) {
        const block_facts *other = at->next[face];
        bool flows = face == FACE_DOWN || (face != FACE_UP && !drains && level % 8 + step < 8);
        if (other->traits & FLUIDS & ~fluid)
            return "meets the other fluid";
        if (is_sealed(at, face))
            continue;
        if (flows && is_washed_away(other))
            return "spreads";
        if (face < FACE_UP && other->traits & fluid && level_of(other) % 8 + step < fed)
            fed = level_of(other) % 8 + step;
        if (face == FACE_UP && other->traits & fluid)
            fed = -1;
    }
    return level == 0 || (level == 8 ? fed == -1 : fed == level) ? NULL : "is not fed so";
}

static const char *ground_fault(const view *at)
{
    const block_facts *self = at->self, *below = at->next[FACE_DOWN];
    bool lifts = is(below, "soul_sand") || below->traits & NAV_BLOCK_LIFT;
    bool drags = is(below, "magma_block") || below->traits & NAV_BLOCK_WHIRLPOOL;
    if ((self->traits & NAV_BLOCK_LIFT && !lifts) ||
        (self->traits & NAV_BLOCK_WHIRLPOOL && !drags) ||
        (is(self, "water") && level_of(self) == 0 && (lifts || drags)))
        return "does not bubble as it should";
    if (self->nature.habits & HABIT_FALLS && below->fit.is_replaceable)
        return "falls";
    if ((is(self, "cactus") && !is(below, "cactus") && !is_like(below, "sand")) ||
        (is(self, "poppy") && (is_like(below, "sand") || is_like(below, "soul"))) ||
        (is(self, "wheat") && !is(below, "farmland")) ||
        (is(self, "fire") && !is(below, "netherrack") && !is(below, "magma_block")) ||
        (is(self, "dirt_path") && is(at->next[FACE_UP], "stone")))
        return "does not last there";
    return NULL;
}

static bool agree(const block_facts *a, const block_facts *b, const char *property)
{
    const char *value = block_property(a->state, property);
    return !value || block_has(b->state, property, value);
}

static const char *half_fault(const view *at)
{
    const block_facts *self = at->self;
    cell_face face = self->fit.other_half;
    bool is_chest = self->nature.family == FAMILY_CHEST;
    if (is_chest && !block_has(self->state, "type", "single"))
        face =
            side_turned(block_facing(self->state), block_has(self->state, "type", "left") ? 1 : 3);
    if (is(self, "piston_head")) {
        const block_facts *base = at->next[__builtin_ctz(self->fit.held_faces)];
        bool is_out = block_has(base->state, "extended", "true") && agree(self, base, "facing");
        return is_out ? NULL : "has no piston";
    }
    if (face == FACE_COUNT)
        return NULL;
    const block_facts *other = at->next[face];
    bool is_whole =
        other->kind == self->kind && agree(self, other, "facing") && agree(self, other, "open") &&
        agree(self, other, "hinge") &&
        (is_chest ? !agree(self, other, "type") && !block_has(other->state, "type", "single")
                  : other->fit.other_half == face_opposite(face));
    return is_whole ? NULL : "is half of itself";
}

/* The rules for hands know fewer soils than the game has. */
static bool is_on_rare_soil(const view *at)
{
    const block_facts *below = at->next[FACE_DOWN];
    return at->self->fit.support == SUPPORT_SOIL &&
           (is(below, "clay") || is_like(below, "gravel") || is_like(below, "terracotta") ||
            is(below, "suspicious_sand"));
}

static const char *fault_at(block_draft *blocks, nav_cell cell)
{
    view at = {.self = draft_at(blocks, cell)};
    if (at.self->id == NAV_AIR)
        return NULL;
    for (cell_face face = 0; face < FACE_COUNT; face++)
        at.next[face] = draft_beyond(blocks, cell, face);
    if (support_of(blocks, cell, at.self) < HELD_WELL && !is_on_rare_soil(&at) &&
        !is(at.self, "cactus_flower"))
        return "is not held";
    if (shaped_among(blocks, cell, at.self)->state != at.self->state)
        return "is not joined to its neighbours";
    const char *fault = fluid_fault(&at);
    fault = fault ? fault : ground_fault(&at);
    return fault ? fault : half_fault(&at);
}

bool game_keeps(nav_world *world, problem *why)
{
    block_draft blocks = {.catalog.world = world};
    draft_begin(&blocks, nav_world_blocks(world));
    nav_box bounds = nav_world_bounds(world);
    cell_span span = {nav_cell_at(bounds.min), nav_cell_at(bounds.max)};
    bool keeps = true;
    FOR_EACH_CELL (cell, span) {
        const char *fault = keeps ? fault_at(&blocks, cell) : NULL;
        if (fault)
            keeps = FAIL(why, "the %s at %d,%d,%d %s",
                         block_format(draft_at(&blocks, cell)->state).text, cell.x, cell.y, cell.z,
                         fault);
    }
    draft_free(&blocks);
    return keeps;
}
