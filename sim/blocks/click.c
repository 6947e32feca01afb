#include "sim/blocks/click.h"

#include "replay/base/vector.h"
#include "sim/blocks/fluid.h"
#include "sim/blocks/joins.h"
#include "sim/blocks/placing.h"
#include "sim/blocks/sight.h"

/* ---- The hand -------------------------------------------------------------------------------- */

/* An edit reaches the cells beside this one, and they too must be in the world. */
static bool is_near(nav_vec3 eye, nav_cell cell, double reach)
{
    nav_vec3 corner = cell_corner(cell);
    return fabs(corner.x) < NAV_COORDINATE_LIMIT && fabs(corner.z) < NAV_COORDINATE_LIMIT &&
           fabs(corner.y) < NAV_HEIGHT_LIMIT &&
           distance_to_box(eye, box_of_cells(cell, cell)) <= reach;
}

static refusal aim_at_block(block_draft *blocks, click *aimed)
{
    if (!is_near(aimed->eye, aimed->cell, HAND_REACH))
        return REFUSAL_OUT_OF_REACH;
    const block_facts *block = draft_at(blocks, aimed->cell);
    if (is_empty(block))
        return REFUSAL_NOTHING_THERE;
    aimed->block = block;
    sighting seen = sight_of_block(blocks, aimed->eye, aimed->cell, ALL_FACES);
    if (seen == SIGHT_CLEAR)
        return REFUSAL_NONE;
    return seen == SIGHT_HIDDEN ? REFUSAL_OUT_OF_SIGHT : REFUSAL_OUT_OF_REACH;
}

static refusal aim_use(block_draft *blocks, const nav_hands *held, bool is_sneaking, click *aimed)
{
    refusal reason = aim_at_block(blocks, aimed);
    if (reason != REFUSAL_NONE)
        return reason;
    if (!(aimed->block->nature.habits & HABIT_OPENS))
        return REFUSAL_NO_USE;
    return is_sneaking && held->items[0].count ? REFUSAL_SNEAKING : REFUSAL_NONE;
}

static refusal aim_dig(block_draft *blocks, const nav_hands *held, click *aimed)
{
    refusal reason = held->can_dig ? aim_at_block(blocks, aimed) : REFUSAL_CANNOT_DIG;
    if (reason != REFUSAL_NONE)
        return reason;
    return aimed->block->nature.hardness < 0 ? REFUSAL_UNBREAKABLE : REFUSAL_NONE;
}

/* With no block, the first building block. Returns 0 if it has none. */
static item_kind find_item(const nav_hands *held, const block_facts *block)
{
    for (size_t i = 0; i < NAV_ITEM_LIMIT && held->items[i].count; i++) {
        item_kind item = held->items[i].kind;
        if (block ? item == block->nature.item : item_is_building_block(item))
            return item;
    }
    return 0;
}

static refusal aim_place(block_draft *blocks, const nav_hands *held, bool is_sneaking, click *aimed)
{
    /* The face may be deep in the next cell, as the top of a carpet is. */
    if (!is_near(aimed->eye, aimed->cell, HAND_REACH + 1))
        return REFUSAL_OUT_OF_REACH;
    if (!draft_at(blocks, aimed->cell)->fit.is_replaceable)
        return REFUSAL_OCCUPIED;
    aimed->item = find_item(held, aimed->block);
    if (!aimed->item)
        return REFUSAL_NOT_IN_INVENTORY;
    block_state usual;
    if (!aimed->block && item_block(aimed->item, &usual))
        aimed->block = catalog_by_state(&blocks->catalog, usual);
    return find_face(blocks, aimed->eye, aimed->cell, is_sneaking);
}

refusal click_aim(block_draft *blocks, const nav_body_def *def, const nav_body *body,
                  nav_action action, click *aimed)
{
    *aimed =
        (click){action.kind, action.cell, .eye = nav_pose_eye(def, body->pose, body->position)};
    bool is_sneaking = body->memory.was_sneaking;
    switch (action.kind) {
    case NAV_ACTION_USE:
        return aim_use(blocks, &def->hands, is_sneaking, aimed);
    case NAV_ACTION_DIG:
        return aim_dig(blocks, &def->hands, aimed);
    case NAV_ACTION_PLACE:
        if (action.block != NAV_AIR)
            aimed->block = catalog_by_id(&blocks->catalog, action.block);
        return aim_place(blocks, &def->hands, is_sneaking, aimed);
    default:
        return REFUSAL_NOTHING_THERE;
    }
}

/* ---- The world ------------------------------------------------------------------------------- */

/* A gate swings away from whoever opens it. */
static block_state turned_away(block_state gate, nav_cell cell, nav_vec3 eye)
{
    cell_face facing = block_facing(gate);
    nav_vec3 ahead = vec3_subtract(cell_corner(cell_beyond(cell, facing)), cell_corner(cell));
    if (vec3_dot(vec3_subtract(eye, box_centre(box_of_cells(cell, cell))), ahead) > 0)
        block_set_property(&gate, "facing", face_name(face_opposite(facing)));
    return gate;
}

static void set_open(cascade *world, nav_cell cell, block_state state, bool open)
{
    block_set_property(&state, "open", open ? "true" : "false");
    cascade_put(world, cell, catalog_by_state(&world->blocks.catalog, state));
}

static void toggle(cascade *world, const click *aimed, const block_facts *block)
{
    bool opens = block_has(block->state, "open", "false");
    bool swings = opens && block->nature.family == FAMILY_GATE;
    set_open(world, aimed->cell,
             swings ? turned_away(block->state, aimed->cell, aimed->eye) : block->state, opens);
    if (block->fit.other_half == FACE_COUNT)
        return;
    nav_cell beyond = cell_beyond(aimed->cell, block->fit.other_half);
    const block_facts *other = draft_at(&world->blocks, beyond);
    if (other->kind == block->kind && other->fit.other_half != block->fit.other_half)
        set_open(world, beyond, other->state, opens);
}

static refusal place(cascade *world, click *aimed, const nav_box *bodies, size_t body_count)
{
    placement made;
    refusal reason = placement_at(&world->blocks, aimed->cell, aimed->block->state, &made);
    if (reason != REFUSAL_NONE)
        return reason;
    for (size_t i = 0; i < body_count; i++)
        if (placement_meets(&made, world->blocks.catalog.world, bodies[i]))
            return REFUSAL_BODY_IN_THE_WAY;
    for (size_t i = 0; i < made.count; i++)
        cascade_put(world, made.parts[i].cell, made.parts[i].block);
    aimed->block = made.parts[0].block;
    return REFUSAL_NONE;
}

refusal click_answer(cascade *world, click *aimed, const nav_box *bodies, size_t body_count)
{
    if (aimed->kind == NAV_ACTION_PLACE)
        return place(world, aimed, bodies, body_count);
    const block_facts *block = draft_at(&world->blocks, aimed->cell);
    if (block->kind != aimed->block->kind)
        return REFUSAL_NOTHING_THERE;
    if (aimed->kind == NAV_ACTION_USE)
        toggle(world, aimed, block);
    else
        cascade_put(world, aimed->cell, remains_of(&world->blocks, aimed->cell, true));
    return REFUSAL_NONE;
}
