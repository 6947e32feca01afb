#include "sim/blocks/placing.h"

#include "replay/base/vector.h"
#include "sim/blocks/cascade.h"
#include "sim/blocks/fluid.h"
#include "sim/blocks/sight.h"
#include "sim/blocks/support.h"

#include <string.h>

static block_state default_of(block_state state)
{
    return block_kind_describe(block_kind_of(state)).default_state;
}

static block_state as_chosen(block_state asked)
{
    static const char *const chosen[] = {
        "facing",   "axis",        "half",    "hinge",      "type",  "face",
        "rotation", "orientation", "hanging", "attachment", "shape", "north",
        "east",     "south",       "west",    "up",         "down",  "vertical_direction"};
    block_state state = default_of(asked);
    for (size_t i = 0; i < COUNT_OF(chosen) && state != asked; i++) {
        const char *value = block_property(asked, chosen[i]);
        if (value && strcmp(value, "double") != 0 && strcmp(value, "upper") != 0)
            block_set_property(&state, chosen[i], value);
    }
    return state;
}

static const block_facts *as_placed(block_draft *blocks, nav_cell cell, block_state state)
{
    bool is_wet = is_water_source(draft_at(blocks, cell));
    block_set_property(&state, "waterlogged", is_wet ? "true" : "false");
    block_set_property(&state, "persistent", "true");
    return shaped_among(blocks, cell, catalog_by_state(&blocks->catalog, state));
}

static bool would_stay(block_draft *blocks, nav_cell cell, const block_facts *block)
{
    return support_of(blocks, cell, block) >= HELD_WELL &&
           (!(block->traits & NAV_BLOCK_WATER) || is_water_source(draft_at(blocks, cell)));
}

refusal placement_at(block_draft *blocks, nav_cell cell, block_state asked, placement *made)
{
    if (!draft_at(blocks, cell)->fit.is_replaceable)
        return REFUSAL_OCCUPIED;
    block_state state = as_chosen(asked);
    const block_facts *block = as_placed(blocks, cell, state);
    /* A ladder or the like that was given no facing turns its back to any wall. */
    for (cell_face side = 0; !would_stay(blocks, cell, block); side++) {
        if (side == SIDE_COUNT || asked != default_of(asked) ||
            !block_set_property(&state, "facing", face_name(side)))
            return REFUSAL_NO_SUPPORT;
        block = as_placed(blocks, cell, state);
    }
    *made = (placement){1, {{cell, block}}};
    if (block->fit.other_half == FACE_COUNT)
        return REFUSAL_NONE;

    nav_cell other = cell_beyond(cell, block->fit.other_half);
    if (!draft_at(blocks, other)->fit.is_replaceable)
        return REFUSAL_OCCUPIED;
    block_set_property(&state, "half", "upper");
    block_set_property(&state, "part", "head");
    *made = (placement){2, {{cell, block}, {other, as_placed(blocks, other, state)}}};
    return REFUSAL_NONE;
}

static bool block_meets(const nav_world *world, nav_cell cell, nav_block_id id, nav_box body)
{
    /* The game's own allowance, so that a body which only touches is not in the way. */
    const double touching = 1e-7;
    nav_block_def def = nav_world_block_def(world, id);
    nav_vec3 corner = cell_corner(cell);
    if (nav_world_physics(world) == NAV_PHYSICS_JAVA)
        corner = vec3_add(corner, nav_block_shift(def.shift, cell));
    for (uint32_t i = 0; i < def.box_count && !(def.traits & NAV_BLOCK_SCAFFOLDING); i++)
        if (boxes_touch(box_moved(def.boxes[i], corner), box_grown(body, -touching)))
            return true;
    return false;
}

bool placement_meets(const placement *made, const nav_world *world, nav_box body)
{
    for (size_t i = 0; i < made->count; i++)
        if (block_meets(world, made->parts[i].cell, made->parts[i].block->id, body))
            return true;
    return false;
}

refusal find_face(block_draft *blocks, nav_vec3 eye, nav_cell cell, bool is_sneaking)
{
    bool has_face = !is_empty(draft_at(blocks, cell));
    sighting best = sight_of_block(blocks, eye, cell, ALL_FACES);
    for (cell_face face = FACE_COUNT; face-- > 0 && best != SIGHT_CLEAR;) {
        const block_facts *other = draft_beyond(blocks, cell, face);
        if (is_empty(other) || other->fit.is_replaceable ||
            (other->nature.habits & HABIT_HAS_USE && !is_sneaking))
            continue;
        has_face = true;
        sighting seen =
            sight_of_block(blocks, eye, cell_beyond(cell, face), 1u << face_opposite(face));
        best = seen > best ? seen : best;
    }
    if (best == SIGHT_CLEAR)
        return REFUSAL_NONE;
    if (best == SIGHT_HIDDEN)
        return REFUSAL_OUT_OF_SIGHT;
    return has_face ? REFUSAL_OUT_OF_REACH : REFUSAL_NO_FACE;
}
