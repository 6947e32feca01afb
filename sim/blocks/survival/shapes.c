/* The states, and some kinds, that blocks take from their neighbours. */
#include "replay/base/memory.h"
#include "sim/blocks/joins.h"
#include "sim/blocks/survival/flaw.h"

#include <stdio.h>
#include <string.h>

enum { LEAF_TOO_FAR = 7 };

static block_state with_flag(block_state state, const char *property, bool flag)
{
    return state_with(state, property, flag ? "true" : "false");
}

/* Another kind, with those of its properties that both have. */
static block_state renamed(block_state state, const char *name)
{
    block_state made = state_named(name);
    const char *property;
    for (uint32_t i = 0; (property = block_property_name(state, i)); i++)
        made = state_with(made, property, block_property(state, property));
    return made;
}

static bool touches_water(const block_site *site)
{
    uint32_t traits = site->self->traits;
    for (cell_face face = 0; face < FACE_COUNT; face++)
        traits |= site->beyond[face]->traits;
    return traits & NAV_BLOCK_WATER;
}

static block_state shape_stairs(const block_site *site)
{
    block_state beside[SIDE_COUNT];
    for (cell_face side = 0; side < SIDE_COUNT; side++)
        beside[side] = site->beyond[side]->state;
    return stair_shaped(site->self->state, beside);
}

static block_state shape_arms(const block_site *site)
{
    block_state state = site->self->state;
    for (cell_face side = 0; side < SIDE_COUNT; side++)
        state = arm_joined(state, side, site->beyond[side]->state);
    bool is_wall = site->self->nature.family == FAMILY_WALL;
    return is_wall ? wall_topped(state, site->beyond[FACE_UP]->state) : state;
}

static block_state shape_gate(const block_site *site)
{
    cell_face side = side_turned(block_facing(site->self->state), 1);
    return with_flag(site->self->state, "in_wall",
                     site->beyond[side]->nature.family == FAMILY_WALL ||
                         site->beyond[face_opposite(side)]->nature.family == FAMILY_WALL);
}

/* Those that are too far from a log last only if a player placed them. */
static block_state shape_leaves(const block_site *site)
{
    unsigned distance = LEAF_TOO_FAR;
    for (cell_face face = 0; face < FACE_COUNT; face++) {
        const state_facts *other = site->beyond[face];
        unsigned through = LEAF_TOO_FAR;
        if (other->shaped == shape_leaves)
            through = (unsigned)(*block_property(other->state, "distance") - '0') + 1;
        else if (block_property(other->state, "axis") &&
                 name_is_among(other->name, "*_log *_wood *_stem *_hyphae"))
            through = 1;
        distance = through < distance ? through : distance;
    }
    block_state state = state_with_digit(site->self->state, "distance", distance);
    return distance == LEAF_TOO_FAR ? with_flag(state, "persistent", true) : state;
}

static bool is_dripstone(const state_facts *block, cell_face way)
{
    return block->fit->held_faces == 1U << face_opposite(way) &&
           is_named(block, "pointed_dripstone");
}

static block_state shape_dripstone(const block_site *site)
{
    block_state state = site->self->state;
    cell_face way = is_dripstone(site->self, FACE_UP) ? FACE_UP : FACE_DOWN;
    const state_facts *ahead = site->beyond[way], *behind = site->beyond[face_opposite(way)];
    bool is_merged = block_has(ahead->state, "thickness", "tip_merge");
    const char *thickness = is_dripstone(behind, way) ? "middle" : "base";
    if (is_dripstone(ahead, face_opposite(way)))
        thickness = is_merged || block_has(state, "thickness", "tip_merge") ? "tip_merge" : "tip";
    else if (!is_dripstone(ahead, way))
        thickness = "tip";
    else if (is_merged || block_has(ahead->state, "thickness", "tip"))
        thickness = "frustum";
    return state_with(state, "thickness", thickness);
}

/* Its growing end is of one kind, and the rest of another. */
static block_state shape_stalk(const block_site *site)
{
    static const char *const names[][2] = {{"kelp", "kelp_plant"},
                                           {"weeping_vines", "weeping_vines_plant"},
                                           {"twisting_vines", "twisting_vines_plant"},
                                           {"cave_vines", "cave_vines_plant"},
                                           {"big_dripleaf", "big_dripleaf_stem"},
                                           {"bamboo_sapling", "bamboo"}};
    const state_facts *self = site->self;
    const state_facts *next =
        site->beyond[faces_have(self->fit->held_faces, FACE_UP) ? FACE_DOWN : FACE_UP];
    size_t row = 0;
    while (!is_named(self, names[row][0]) && !is_named(self, names[row][1]))
        row++;
    const char *name = names[row][is_named(next, names[row][0]) || is_named(next, names[row][1])];
    return is_named(self, name) ? self->state : renamed(self->state, name);
}

static block_state shape_chorus(const block_site *site)
{
    block_state state = site->self->state;
    for (cell_face face = 0; face < FACE_COUNT; face++)
        state = with_flag(state, face_name(face),
                          site->beyond[face]->ground == site->self->ground ||
                              (face == FACE_DOWN && is_named(site->beyond[face], "end_stone")));
    return state;
}

static block_state shape_path(const block_site *site)
{
    const state_facts *above = site->beyond[FACE_UP];
    return is_solid(above) && above->nature.family != FAMILY_GATE ? state_named("dirt")
                                                                  : site->self->state;
}

static block_state shape_turf(const block_site *site)
{
    const state_facts *above = site->beyond[FACE_UP];
    return with_flag(site->self->state, "snowy",
                     is_named(above, "snow") || is_named(above, "snow_block") ||
                         is_named(above, "powder_snow"));
}

static block_state shape_coral(const block_site *site)
{
    if (touches_water(site) || strncmp(site->self->name, "dead_", strlen("dead_")) == 0)
        return site->self->state;
    block_label dead;
    snprintf(dead.text, sizeof dead.text, "dead_%s", site->self->name);
    return renamed(site->self->state, dead.text);
}

static block_state shape_powder(const block_site *site)
{
    block_label set;
    const char *name = site->self->name;
    snprintf(set.text, sizeof set.text, "%.*s", (int)(strlen(name) - strlen("_powder")), name);
    return touches_water(site) ? state_named(set.text) : site->self->state;
}

static block_state shape_sponge(const block_site *site)
{
    return touches_water(site) ? state_named("wet_sponge") : site->self->state;
}

static block_state shape_flame(const block_site *site)
{
    bool is_wet = site->self->traits & NAV_BLOCK_WATER;
    return is_wet ? with_flag(site->self->state, "lit", false) : site->self->state;
}

/* On firm ground, fire and moss do not climb what is beside them. */
static block_state shape_plainly(const block_site *site)
{
    block_state usual = state_named(site->self->name);
    const char *age = block_property(site->self->state, "age");
    return age ? state_with(usual, "age", age) : usual;
}

/* A slope would need a block at its high end. */
static block_state shape_rail(const block_site *site)
{
    block_state state = site->self->state;
    bool slopes = strstr(block_property(state, "shape"), "ascending") != NULL;
    return slopes ? state_with(state, "shape", "north_south") : state;
}

static block_state shape_piston(const block_site *site)
{
    return with_flag(site->self->state, "short", false);
}

/* One that hangs would need mangrove leaves. */
static block_state shape_propagule(const block_site *site)
{
    return with_flag(site->self->state, "hanging", false);
}

/* A seedling soon grows, and until then does none of the harm that the judge takes a bush to do. */
static block_state shape_bush(const block_site *site)
{
    block_state state = site->self->state;
    return block_has(state, "age", "0") ? state_with(state, "age", "1") : state;
}

shape_rule *shape_rule_of(const state_facts *block)
{
    static const struct {
        const char *blocks;
        shape_rule *rule;
    } rules[] = {
        {"*_stairs", shape_stairs},
        {"*_fence_gate", shape_gate},
        {"*_leaves", shape_leaves},
        {"pointed_dripstone", shape_dripstone},
        {"kelp kelp_plant *_vines *_vines_plant big_dripleaf* bamboo_sapling", shape_stalk},
        {"chorus_plant", shape_chorus},
        {"dirt_path farmland", shape_path},
        {"grass_block podzol mycelium", shape_turf},
        {"*_coral *_coral_*", shape_coral},
        {"*_concrete_powder", shape_powder},
        {"sponge", shape_sponge},
        {"*campfire *candle", shape_flame},
        {"fire pale_moss_carpet", shape_plainly},
        {"*rail", shape_rail},
        {"*piston piston_head", shape_piston},
        {"sweet_berry_bush", shape_bush},
        {"mangrove_propagule", shape_propagule},
    };
    if (block->nature.family >= FAMILY_WOODEN_FENCE)
        return shape_arms;
    for (size_t i = 0; i < COUNT_OF(rules); i++)
        if (name_is_among(block->name, rules[i].blocks))
            return rules[i].rule;
    return NULL;
}

flaw shape_flaw(const block_site *site)
{
    const state_facts *self = site->self;
    if (self->at_rest != self->state)
        return (flaw){"would not stay in that state", .instead = self->at_rest};
    block_state shaped = self->shaped ? self->shaped(site) : self->state;
    return (flaw){shaped == self->state ? NULL : "does not suit its neighbours", .instead = shaped};
}
