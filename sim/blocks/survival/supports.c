/* What a block needs beside it: its other half, its ground, or a face to hold on to.
 *
 * These are stricter than support.c, which must also serve worlds that the game would not keep. */
#include "replay/base/memory.h"
#include "sim/blocks/joins.h"
#include "sim/blocks/survival/flaw.h"

#include <string.h>

static const char UNHELD[] = "has nothing to hold it";

#define DIRT "grass_block *dirt podzol mycelium *moss_block mud muddy_mangrove_roots"
#define SAND "sand red_sand suspicious_sand"

struct ground_rule {
    const char *blocks;
    const char *added;   /* NULL for blocks that last only as part of something larger */
    const char *grounds; /* any of which will do */
};

/* The first that a block matches is its rule. The last is for any other plant. Fire and mushrooms
 * get the ground on which they last for ever, in any light. */
static const ground_rule ground_rules[] = {
    {"moving_piston nether_portal frosted_ice attached_*_stem pitcher_crop frogspawn", NULL, ""},
    {"cactus", "sand", "cactus " SAND},
    {"cactus_flower", "cactus", "cactus farmland"},
    {"sugar_cane", "dirt", "sugar_cane " DIRT " " SAND},
    {"bamboo bamboo_sapling", "dirt", "bamboo *gravel " DIRT " " SAND},
    {"dead_bush *_dry_grass", "dirt", "*terracotta " DIRT " " SAND},
    {"wheat carrots potatoes beetroots pumpkin_stem melon_stem *_crop", "farmland", "farmland"},
    {"nether_wart", "soul_sand", "soul_sand"},
    {"*_fungus crimson_roots warped_roots nether_sprouts", "dirt", "*_nylium soul_soil " DIRT},
    {"red_mushroom brown_mushroom", "podzol", "podzol mycelium *_nylium"},
    {"small_dripleaf", "clay", "clay moss_block"},
    {"big_dripleaf*", "clay", "big_dripleaf_stem clay moss_block dirt grass_block"},
    {"chorus_*", "end_stone", "end_stone chorus_plant"},
    {"cocoa", "jungle_log", "*jungle_log *jungle_wood"},
    {"fire", "netherrack", "netherrack magma_block"},
    {"soul_fire", "soul_soil", "soul_soil soul_sand"},
    {"", "dirt", "farmland " DIRT},
};

static const ground_rule *const soil_rule = &ground_rules[COUNT_OF(ground_rules) - 1];

const ground_rule *ground_rule_of(const char *name)
{
    if (name_is_among(name, "potted_*"))
        return NULL;
    for (const ground_rule *rule = ground_rules; rule < soil_rule; rule++)
        if (name_is_among(name, rule->blocks))
            return rule;
    return NULL;
}

uint32_t grounds_given_by(const char *name)
{
    uint32_t bits = 0;
    if (name_is_among(name, "*_glazed_terracotta"))
        return bits;
    for (size_t i = 0; i < COUNT_OF(ground_rules); i++)
        bits |= (uint32_t)name_is_among(name, ground_rules[i].grounds) << i;
    return bits;
}

/* ---- Halves ---------------------------------------------------------------------------------- */

static flaw partner_flaw(const block_site *site, cell_face face, block_state partner)
{
    const state_facts *other = site->beyond[face];
    if (other->state == partner ||
        (other->can_be_waterlogged && state_with(other->state, "waterlogged", "false") ==
                                          state_with(partner, "waterlogged", "false")))
        return (flaw){0};
    return flaw_wanting(site, "lacks its other half", face, partner);
}

static flaw half_flaw(const block_site *site)
{
    block_state state = site->self->state;
    cell_face face = site->self->fit->other_half;
    if (face >= FACE_UP)
        return partner_flaw(site, face,
                            state_with(state, "half", face == FACE_UP ? "upper" : "lower"));
    bool is_foot = block_has(state, "part", "foot");
    return partner_flaw(site, face, state_with(state, "part", is_foot ? "head" : "foot"));
}

static flaw chest_flaw(const block_site *site)
{
    block_state state = site->self->state;
    if (block_has(state, "type", "single"))
        return (flaw){0};
    bool is_left = block_has(state, "type", "left");
    flaw found = partner_flaw(site, side_turned(block_facing(state), is_left ? 1 : 3),
                              state_with(state, "type", is_left ? "right" : "left"));
    found.instead = state_with(state, "type", "single");
    return found;
}

static cell_face any_facing(block_state state)
{
    return block_has(state, "facing", "up")     ? FACE_UP
           : block_has(state, "facing", "down") ? FACE_DOWN
                                                : block_facing(state);
}

static flaw piston_head_flaw(const block_site *site)
{
    block_state head = site->self->state;
    block_state base = state_named(block_has(head, "type", "sticky") ? "sticky_piston" : "piston");
    base = state_with(state_with(base, "extended", "true"), "facing", face_name(any_facing(head)));
    return partner_flaw(site, face_opposite(any_facing(head)), base);
}

/* It stays out only while it has power. */
static flaw extended_piston_flaw(const block_site *site)
{
    block_state base = site->self->state, head = state_named("piston_head");
    cell_face front = any_facing(base), back = face_opposite(front);
    head = state_with(state_with(head, "facing", face_name(front)), "type",
                      is_named(site->self, "piston") ? "normal" : "sticky");
    flaw found = partner_flaw(site, front, head);
    if (!found.reason && !is_named(site->beyond[back], "redstone_block"))
        found = flaw_wanting(site, "has no power", back, state_named("redstone_block"));
    found.instead = state_with(base, "extended", "false");
    return found;
}

/* ---- Ground ---------------------------------------------------------------------------------- */

static cell_face first_face(unsigned faces)
{
    return faces ? (cell_face)__builtin_ctz(faces) : FACE_DOWN;
}

static flaw cactus_flaw(const block_site *site)
{
    for (cell_face face = 0; face <= FACE_UP; face++) {
        uint32_t crowding =
            NAV_BLOCK_LAVA | (face == FACE_UP ? NAV_BLOCK_WATER : NAV_BLOCK_STOPS_FLOW);
        if (site->beyond[face]->traits & crowding)
            return flaw_wanting(site, "is crowded", face, 0);
    }
    return (flaw){0};
}

static flaw sugar_cane_flaw(const block_site *site)
{
    nav_cell ground = cell_beyond(site->cell, FACE_DOWN);
    bool is_watered = site->beyond[FACE_DOWN]->kind == site->self->kind;
    for (cell_face side = 0; side < SIDE_COUNT; side++)
        is_watered |= facts_of(block_box_at(site->blocks, cell_beyond(ground, side)))->traits &
                      NAV_BLOCK_WATER;
    if (is_watered)
        return (flaw){0};
    return (flaw){"has no water by its ground", 0, true, cell_beyond(ground, FACE_NORTH),
                  state_named("water")};
}

/* The game lets it branch, by rules that are not worth having here. */
static flaw chorus_flaw(const block_site *site)
{
    for (cell_face side = 0; side < SIDE_COUNT; side++)
        if (site->beyond[side]->ground == site->self->ground)
            return flaw_wanting(site, "is crowded", side, 0);
    return (flaw){0};
}

static flaw ground_flaw(const block_site *site, const ground_rule *rule)
{
    const state_facts *self = site->self;
    cell_face face = first_face(self->fit->held_faces);
    if (!rule->added)
        return (flaw){.reason = "does not last by itself"};
    if (!(site->beyond[face]->grounds >> (rule - ground_rules) & 1))
        return flaw_wanting(site, "is not on its ground", face, state_named(rule->added));
    if (self->nature.family == FAMILY_CACTUS)
        return cactus_flaw(site);
    if (is_named(self, "sugar_cane"))
        return sugar_cane_flaw(site);
    bool is_chorus = is_named(self, "chorus_plant") || is_named(self, "chorus_flower");
    return is_chorus ? chorus_flaw(site) : (flaw){0};
}

/* ---- Faces ----------------------------------------------------------------------------------- */

/* The end of a stalk of kelp or vines is one kind and the rest another, and their names begin
 * alike. */
static bool is_same_stalk(const state_facts *self, const state_facts *holder)
{
    size_t length = strcspn(self->name, "_");
    return self->nature.habits & holder->nature.habits & HABIT_STALK &&
           self->fit->held_faces == holder->fit->held_faces &&
           strncmp(self->name, holder->name, length) == 0;
}

static bool is_refused_by(const state_facts *self, const state_facts *holder)
{
    if (is_named(self, "snow"))
        return name_is_among(holder->name, "ice packed_ice barrier");
    return is_named(holder, "magma_block") && name_is_among(self->name, "kelp* *seagrass");
}

static bool holds(const block_site *site, cell_face face)
{
    const state_facts *self = site->self, *holder = site->beyond[face];
    const state_facts *above = site->beyond[FACE_UP];
    bool is_sturdy = faces_have(holder->fit->sturdy_faces, face_opposite(face));
    if (self->nature.family == FAMILY_VINE)
        return faces_have(holder->fit->whole_faces, face_opposite(face)) ||
               (face < SIDE_COUNT && above->kind == self->kind &&
                faces_have(above->fit->held_faces, face));
    if (is_same_stalk(self, holder))
        return true;
    switch (self->fit->support) {
    case SUPPORT_CENTRE:
        return faces_have(holder->fit->centre_faces, face_opposite(face));
    case SUPPORT_WATER:
        return is_fluid_source(holder, NAV_BLOCK_WATER) || holder->nature.family == FAMILY_ICE;
    case SUPPORT_ANY:
        return strstr(self->name, "_carpet")  ? holder->fit->outline_count > 0
               : strstr(self->name, "_wall_") ? is_solid(holder)
                                              : is_sturdy;
    default:
        return is_sturdy && !is_refused_by(self, holder);
    }
}

/* It has a patch on any of its faces, and each must be held. */
static bool is_creeper(const state_facts *block)
{
    return block_property(block->state, "up") != NULL;
}

static flaw bare_creeper_flaw(const block_site *site)
{
    cell_face side = FACE_WEST;
    while (side > FACE_NORTH && !holds(site, side))
        side--;
    return (flaw){"is on no face", 0, true, site->cell,
                  state_with(site->self->state, face_name(side), "true")};
}

static flaw face_flaw(const block_site *site)
{
    const state_facts *self = site->self;
    unsigned faces = self->fit->held_faces;
    if (!faces)
        return bare_creeper_flaw(site);
    if (block_has(self->state, "attachment", "double_wall"))
        faces |= 1U << face_opposite(first_face(faces));
    for (cell_face face = 0; face < FACE_COUNT; face++) {
        if (!faces_have(faces, face) || holds(site, face))
            continue;
        bool floats = self->fit->support == SUPPORT_WATER;
        flaw found = flaw_wanting(site, UNHELD, face, state_named(floats ? "water" : "stone"));
        if (is_creeper(self) && faces != 1U << face)
            found.instead = state_with(self->state, face_name(face), "false");
        return found;
    }
    return (flaw){0};
}

static flaw scaffolding_flaw(const block_site *site)
{
    block_state around[FACE_COUNT];
    for (cell_face face = 0; face < FACE_COUNT; face++)
        around[face] = site->beyond[face]->state;
    if (scaffolding_distance(around) == SCAFFOLDING_TOO_FAR) {
        bool has_room = !around[FACE_DOWN] && site->cell.y - 2 >= site->blocks->span.min.y;
        block_state column = state_with_digit(state_named("scaffolding"), "distance", 0);
        return flaw_wanting(site, UNHELD, FACE_DOWN, has_room ? column : state_named("stone"));
    }
    block_state shaped = scaffolding_among(site->self->state, around);
    return (flaw){shaped == site->self->state ? NULL : "is not as far out as it says",
                  .instead = shaped};
}

static flaw holding_flaw(const block_site *site)
{
    const state_facts *self = site->self;
    if (self->nature.habits & HABIT_FALLS && !is_solid(site->beyond[FACE_DOWN]))
        return flaw_wanting(site, "would fall", FACE_DOWN, state_named("stone"));
    if (self->fit->support == SUPPORT_NONE && (!self->ground || self->fit->other_half == FACE_DOWN))
        return (flaw){0};
    if (self->ground)
        return ground_flaw(site, self->ground);
    if (self->nature.family == FAMILY_SCAFFOLDING)
        return scaffolding_flaw(site);
    return self->fit->support == SUPPORT_SOIL ? ground_flaw(site, soil_rule) : face_flaw(site);
}

flaw support_flaw(const block_site *site)
{
    const state_facts *self = site->self;
    if (self->nature.family == FAMILY_CHEST)
        return chest_flaw(site);
    if (is_named(self, "piston_head"))
        return piston_head_flaw(site);
    if (self->nature.habits & HABIT_RESTLESS && block_has(self->state, "extended", "true"))
        return extended_piston_flaw(site);
    flaw found = holding_flaw(site);
    return found.reason || self->fit->other_half == FACE_COUNT ? found : half_flaw(site);
}
