#include "sim/import/neighbours.h"

#include "sim/blocks/joins.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
    const block_volume *states;
    uint8_t *families; /* by state */
    block_state cube;  /* stands in for unknown blocks */
    nav_cell cell;     /* the one being completed */
} surroundings;

static uint8_t *list_families(void)
{
    uint8_t *families = allocate(block_state_count(), 1);
    for (block_kind kind = 0; kind < block_kind_count(); kind++) {
        block_kind_info info = block_kind_describe(kind);
        memset(&families[info.first_state], block_nature_of(info.first_state)->family,
               info.state_count);
    }
    return families;
}

static block_state neighbour(const surroundings *around, cell_face face)
{
    nav_cell cell = cell_beyond(around->cell, face);
    block_state state = volume_holds(around->states, cell) ? *volume_at(around->states, cell) : 0;
    return state < block_state_count() ? state : around->cube;
}

static void copy_property(block_state *state, block_state source, const char *property)
{
    block_set_property(state, property, block_property(source, property));
}

static void complete_stair(const surroundings *around, block_state *stair)
{
    block_state beside[SIDE_COUNT];
    for (cell_face side = 0; side < SIDE_COUNT; side++)
        beside[side] = neighbour(around, side);
    *stair = stair_shaped(*stair, beside);
}

static void complete_door(const surroundings *around, block_state *door)
{
    bool upper = block_has(*door, "half", "upper");
    block_state other = neighbour(around, upper ? FACE_DOWN : FACE_UP);
    if (around->families[other] != FAMILY_DOOR || block_has(other, "half", "upper") == upper)
        return;
    copy_property(door, other, upper ? "facing" : "hinge");
    copy_property(door, other, upper ? "open" : "powered");
}

static void complete_tall_plant(const surroundings *around, block_state *plant)
{
    block_state lower = neighbour(around, FACE_DOWN);
    if (block_has(*plant, "half", "upper") && around->families[lower] == FAMILY_TALL_PLANT) {
        *plant = lower;
        block_set_property(plant, "half", "upper");
    }
}

static void complete_chest(const surroundings *around, block_state *chest)
{
    cell_face facing = block_facing(*chest);
    for (unsigned quarters = 1; quarters <= 3; quarters += 2) {
        block_state other = neighbour(around, side_turned(facing, quarters));
        if (block_kind_of(other) == block_kind_of(*chest) && block_facing(other) == facing)
            block_set_property(chest, "type", quarters == 1 ? "left" : "right");
    }
}

static void complete_arms(const surroundings *around, block_family own, block_state *state)
{
    for (cell_face side = 0; side < SIDE_COUNT; side++)
        *state = arm_joined(*state, side, neighbour(around, side));
    /* Walls had no tall arms then, and a post under any block. */
    if (own == FAMILY_WALL) {
        bool has_post = !wall_is_straight(*state) || neighbour(around, FACE_UP);
        block_set_property(state, "up", has_post ? "true" : "false");
    }
}

static block_state completed(const surroundings *around, block_state state)
{
    block_family own = around->families[state];
    if (own == FAMILY_STAIRS)
        complete_stair(around, &state);
    else if (own == FAMILY_DOOR)
        complete_door(around, &state);
    else if (own == FAMILY_TALL_PLANT)
        complete_tall_plant(around, &state);
    else if (own == FAMILY_CHEST)
        complete_chest(around, &state);
    else
        complete_arms(around, own, &state);
    return state;
}

static void complete_families(surroundings *around, block_family first, block_family last)
{
    nav_block_id *cells = around->states->blocks;
    block_state state_count = block_state_count();
    for (size_t i = 0; i < around->states->count; i++) {
        block_family own = cells[i] < state_count ? around->families[cells[i]] : FAMILY_PLAIN;
        if (own >= first && own <= last) {
            around->cell = volume_cell(around->states, i);
            cells[i] = (nav_block_id)completed(around, cells[i]);
        }
    }
}

void neighbours_complete(const block_volume *states)
{
    surroundings around = {.states = states, .families = list_families()};
    block_from_legacy(1, 0, &around.cube);
    /* Arms come last, as they depend on the shapes of stairs and doors. */
    complete_families(&around, FAMILY_DOOR, FAMILY_CHEST);
    complete_families(&around, FAMILY_WOODEN_FENCE, FAMILY_WALL);
    free(around.families);
}
