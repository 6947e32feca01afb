#include "sim/blocks/fluid.h"

enum { FLUIDS = NAV_BLOCK_WATER | NAV_BLOCK_LAVA, SHALLOWEST = 7 };

static bool is_source(const block_facts *block)
{
    return block->level == 0 && !(block->traits & NAV_BLOCK_FALLING);
}

bool is_water_source(const block_facts *block)
{
    return block->traits & NAV_BLOCK_WATER && is_source(block);
}

bool water_covers(block_draft *blocks, nav_vec3 point)
{
    nav_cell cell = nav_cell_at(point);
    const block_facts *block = draft_at(blocks, cell);
    return block->traits & NAV_BLOCK_WATER &&
           (point.y - cell.y < (8 - block->level) / 9.0 ||
            draft_beyond(blocks, cell, FACE_UP)->traits & NAV_BLOCK_WATER);
}

const block_facts *remains_of(block_draft *blocks, nav_cell cell, bool dug)
{
    const block_facts *block = draft_at(blocks, cell);
    bool melts = dug && block->nature.family == FAMILY_ICE &&
                 draft_beyond(blocks, cell, FACE_DOWN)->traits & (NAV_BLOCK_STOPS_FLOW | FLUIDS);
    block_kind water;
    if ((melts || block->traits & NAV_BLOCK_WATER) && block_kind_find("water", &water))
        return catalog_by_state(&blocks->catalog, block_kind_describe(water).default_state);
    return catalog_by_id(&blocks->catalog, NAV_AIR);
}

/* What only passes through a cell on its way down does not spread from it. */
static bool spreads_sideways(block_draft *blocks, nav_cell cell, const block_facts *fluid)
{
    return is_source(fluid) ||
           (fluid->level < SHALLOWEST && !is_empty(draft_beyond(blocks, cell, FACE_DOWN)));
}

static bool find_inflow(block_draft *blocks, nav_cell cell, uint32_t fluids, nav_cell *fluid)
{
    for (cell_face face = 0; face <= FACE_UP; face++) {
        *fluid = cell_beyond(cell, face);
        const block_facts *other = draft_at(blocks, *fluid);
        if (other->traits & fluids && !faces_have(other->fit.whole_faces, face_opposite(face)) &&
            (face == FACE_UP || spreads_sideways(blocks, *fluid, other)))
            return true;
    }
    return false;
}

static bool has_outflow(block_draft *blocks, nav_cell cell, unsigned opened_faces)
{
    for (cell_face face = 0; face < FACE_COUNT; face++) {
        if (face == FACE_UP || !faces_have(opened_faces, face))
            continue;
        const block_facts *other = draft_beyond(blocks, cell, face);
        if (other->top == 0 && !(other->traits & (NAV_BLOCK_WATER | NAV_BLOCK_STOPS_FLOW)))
            return true;
    }
    return false;
}

bool find_loose_fluid(block_draft *blocks, nav_cell cell, const block_facts *before,
                      nav_cell *fluid)
{
    const block_facts *after = draft_at(blocks, cell);
    if (after->id == NAV_AIR)
        return find_inflow(blocks, cell, FLUIDS, fluid);
    /* Kelp and the like held nothing back. */
    if (!(after->traits & NAV_BLOCK_WATER) || before->top == 0)
        return false;
    if (is_empty(after) && find_inflow(blocks, cell, NAV_BLOCK_LAVA, fluid))
        return true;
    *fluid = cell;
    unsigned opened = before->fit.whole_faces & ~(unsigned)after->fit.whole_faces;
    return has_outflow(blocks, cell, is_empty(after) ? ALL_FACES : opened);
}
