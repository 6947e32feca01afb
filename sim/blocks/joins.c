#include "sim/blocks/joins.h"

static block_family family_of(block_state state)
{
    return block_nature_of(state)->family;
}

cell_face block_facing(block_state state)
{
    cell_face facing = FACE_NORTH;
    while (facing < FACE_WEST && !block_has(state, "facing", face_name(facing)))
        facing++;
    return facing;
}

static bool is_level_stair(block_state other, block_state stair)
{
    return family_of(other) == FAMILY_STAIRS &&
           block_has(other, "half", block_property(stair, "half"));
}

/* Whether the other carries on a straight run, which keeps this stair from turning. */
static bool continues_run(block_state other, block_state stair)
{
    return is_level_stair(other, stair) && block_facing(other) == block_facing(stair);
}

static const char *stair_shape(block_state stair, const block_state beside[SIDE_COUNT])
{
    cell_face facing = block_facing(stair), left = side_turned(facing, 3);
    block_state high = beside[facing], low = beside[face_opposite(facing)];
    if (is_level_stair(high, stair) && block_facing(high) % 2 != facing % 2 &&
        !continues_run(beside[face_opposite(block_facing(high))], stair))
        return block_facing(high) == left ? "outer_left" : "outer_right";
    if (is_level_stair(low, stair) && block_facing(low) % 2 != facing % 2 &&
        !continues_run(beside[block_facing(low)], stair))
        return block_facing(low) == left ? "inner_left" : "inner_right";
    return "straight";
}

block_state stair_shaped(block_state stair, const block_state beside[SIDE_COUNT])
{
    block_set_property(&stair, "shape", stair_shape(stair, beside));
    return stair;
}

static bool joins(block_family own, cell_face side, block_state other)
{
    block_family theirs = family_of(other);
    if (theirs == FAMILY_GATE)
        return own != FAMILY_PANE && block_facing(other) % 2 != side % 2;
    if (theirs >= FAMILY_WOODEN_FENCE)
        return theirs == own || (theirs >= FAMILY_PANE && own >= FAMILY_PANE);
    return theirs != FAMILY_UNJOINABLE &&
           faces_have(block_fit_of(other)->sturdy_faces, face_opposite(side));
}

block_state arm_joined(block_state state, cell_face side, block_state other)
{
    bool is_joined = joins(family_of(state), side, other);
    if (family_of(state) == FAMILY_WALL)
        block_set_property(&state, face_name(side), is_joined ? "low" : "none");
    else
        block_set_property(&state, face_name(side), is_joined ? "true" : "false");
    return state;
}

/* A bit for each side. */
static unsigned arms_of(block_state state)
{
    unsigned arms = 0;
    for (cell_face side = 0; side < SIDE_COUNT && family_of(state) >= FAMILY_WOODEN_FENCE; side++)
        if (!block_has(state, face_name(side), "none") &&
            !block_has(state, face_name(side), "false"))
            arms |= 1u << side;
    return arms;
}

enum {
    NORTH_TO_SOUTH = 1 << FACE_NORTH | 1 << FACE_SOUTH,
    EAST_TO_WEST = 1 << FACE_EAST | 1 << FACE_WEST,
    ALL_SIDES = NORTH_TO_SOUTH | EAST_TO_WEST
};

bool wall_is_straight(block_state wall)
{
    return arms_of(wall) == NORTH_TO_SOUTH || arms_of(wall) == EAST_TO_WEST;
}

block_state wall_topped(block_state wall, block_state above)
{
    const block_fit *cover = block_fit_of(above);
    unsigned arms = arms_of(wall);
    unsigned tall = faces_have(cover->whole_faces, FACE_DOWN) ? arms : arms & arms_of(above);
    for (cell_face side = 0; side < SIDE_COUNT; side++)
        if (faces_have(arms, side))
            block_set_property(&wall, face_name(side), faces_have(tall, side) ? "tall" : "low");

    bool is_even = wall_is_straight(wall) || arms == ALL_SIDES;
    bool is_under_post = family_of(above) == FAMILY_WALL && block_has(above, "up", "true");
    bool has_tall_run =
        (tall & NORTH_TO_SOUTH) == NORTH_TO_SOUTH || (tall & EAST_TO_WEST) == EAST_TO_WEST;
    bool bears = faces_have(cover->centre_faces | cover->held_faces, FACE_DOWN);
    bool has_post = !is_even || is_under_post || (bears && !has_tall_run);
    block_set_property(&wall, "up", has_post ? "true" : "false");
    return wall;
}

block_state chest_parted(block_state chest, cell_face side, block_state other)
{
    unsigned quarters = block_has(chest, "type", "left") ? 1 : 3;
    if (side == side_turned(block_facing(chest), quarters) && family_of(other) != FAMILY_CHEST)
        block_set_property(&chest, "type", "single");
    return chest;
}

static unsigned saved_distance(block_state state)
{
    if (family_of(state) != FAMILY_SCAFFOLDING)
        return SCAFFOLDING_TOO_FAR;
    return (unsigned)(*block_property(state, "distance") - '0');
}

unsigned scaffolding_distance(const block_state around[FACE_COUNT])
{
    block_state below = around[FACE_DOWN];
    if (family_of(below) != FAMILY_SCAFFOLDING &&
        faces_have(block_fit_of(below)->sturdy_faces, FACE_UP))
        return 0;
    unsigned distance = saved_distance(below);
    for (cell_face side = 0; side < SIDE_COUNT; side++) {
        unsigned sideways = saved_distance(around[side]) + 1;
        distance = sideways < distance ? sideways : distance;
    }
    return distance;
}

block_state scaffolding_among(block_state scaffolding, const block_state around[FACE_COUNT])
{
    unsigned distance = scaffolding_distance(around);
    bool overhangs = distance > 0 && family_of(around[FACE_DOWN]) != FAMILY_SCAFFOLDING;
    block_set_property(&scaffolding, "distance", (char[]){(char)('0' + distance), '\0'});
    block_set_property(&scaffolding, "bottom", overhangs ? "true" : "false");
    return scaffolding;
}
