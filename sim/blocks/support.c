#include "sim/blocks/support.h"

#include "sim/blocks/joins.h"

static void look_around(block_draft *blocks, nav_cell cell, block_state around[FACE_COUNT])
{
    for (cell_face face = 0; face < FACE_COUNT; face++)
        around[face] = draft_beyond(blocks, cell, face)->state;
}

block_state scaffolding_shaped(block_draft *blocks, nav_cell cell, block_state scaffolding)
{
    block_state around[FACE_COUNT];
    look_around(blocks, cell, around);
    return scaffolding_among(scaffolding, around);
}

static unsigned scaffolding_support(block_draft *blocks, nav_cell cell)
{
    block_state around[FACE_COUNT];
    look_around(blocks, cell, around);
    unsigned spare = SCAFFOLDING_TOO_FAR - scaffolding_distance(around);
    if (spare)
        return HELD_POORLY + spare;
    return is_empty(draft_beyond(blocks, cell, FACE_DOWN)) ? HELD_BY_NOTHING : HELD_POORLY;
}

/* `face` is the holder's own. */
static bool suits(const block_facts *block, const block_facts *holder, cell_face face)
{
    if (block->nature.habits & holder->nature.habits & HABIT_STALK &&
        block->fit.held_faces == holder->fit.held_faces)
        return true;
    switch (block->fit.support) {
    case SUPPORT_CENTRE:
        return faces_have(holder->fit.centre_faces, face);
    case SUPPORT_FACE:
        return faces_have(holder->fit.sturdy_faces, face);
    case SUPPORT_SOIL:
        return holder->nature.habits & HABIT_SOIL;
    case SUPPORT_WATER:
        return holder->traits & NAV_BLOCK_WATER || holder->nature.family == FAMILY_ICE;
    default:
        return !is_empty(holder);
    }
}

static bool hangs_from_vine(block_draft *blocks, nav_cell cell, const block_facts *vine)
{
    const block_facts *above = draft_beyond(blocks, cell, FACE_UP);
    return above->kind == vine->kind && above->fit.held_faces & vine->fit.held_faces;
}

static bool is_crowded(block_draft *blocks, nav_cell cell)
{
    for (cell_face side = 0; side < SIDE_COUNT; side++)
        if (draft_beyond(blocks, cell, side)->traits & NAV_BLOCK_STOPS_FLOW)
            return true;
    return false;
}

unsigned support_of(block_draft *blocks, nav_cell cell, const block_facts *block)
{
    block_family family = block->nature.family;
    if (block->fit.support == SUPPORT_NONE ||
        (family == FAMILY_VINE && hangs_from_vine(blocks, cell, block)))
        return HELD_WELL;
    if (family == FAMILY_SCAFFOLDING)
        return scaffolding_support(blocks, cell);
    hold best = HELD_BY_NOTHING;
    for (cell_face face = 0; face < FACE_COUNT; face++) {
        if (!faces_have(block->fit.held_faces, face))
            continue;
        const block_facts *holder = draft_beyond(blocks, cell, face);
        if (suits(block, holder, face_opposite(face)))
            return family == FAMILY_CACTUS && is_crowded(blocks, cell) ? HELD_POORLY : HELD_WELL;
        best = is_empty(holder) ? best : HELD_POORLY;
    }
    return best;
}
