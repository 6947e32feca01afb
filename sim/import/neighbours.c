#include "sim/import/neighbours.h"

#include <fnmatch.h>
#include <stdlib.h>
#include <string.h>

typedef enum { NORTH, EAST, SOUTH, WEST, SIDE_COUNT } side; /* clockwise */

static const char *const side_names[SIDE_COUNT] = {"north", "east", "south", "west"};
static const nav_cell side_steps[SIDE_COUNT] = {{0, 0, -1}, {1, 0, 0}, {0, 0, 1}, {-1, 0, 0}};
static const nav_cell above = {0, 1, 0}, below = {0, -1, 0};

typedef enum {
    PLAIN,
    UNJOINABLE, /* whole, and yet nothing joins it */
    STAIRS,
    DOOR,
    TALL_PLANT,
    CHEST,
    GATE,
    WOODEN_FENCE,
    BRICK_FENCE,
    PANE,
    WALL
} family;

/* The first pattern that matches decides. */
static const struct {
    const char *pattern;
    family family;
} family_names[] = {
    {"*_stairs", STAIRS},       {"*_door", DOOR},
    {"sunflower", TALL_PLANT},  {"lilac", TALL_PLANT},
    {"tall_grass", TALL_PLANT}, {"large_fern", TALL_PLANT},
    {"rose_bush", TALL_PLANT},  {"peony", TALL_PLANT},
    {"chest", CHEST},           {"trapped_chest", CHEST},
    {"*_fence_gate", GATE},     {"nether_brick_fence", BRICK_FENCE},
    {"*_fence", WOODEN_FENCE},  {"*_pane", PANE},
    {"iron_bars", PANE},        {"*_wall", WALL},
    {"*_leaves", UNJOINABLE},   {"*shulker_box", UNJOINABLE},
    {"*pumpkin", UNJOINABLE},   {"jack_o_lantern", UNJOINABLE},
    {"melon", UNJOINABLE},      {"barrier", UNJOINABLE},
};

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
        for (size_t i = 0; i < COUNT_OF(family_names) && !families[info.first_state]; i++)
            if (fnmatch(family_names[i].pattern, info.name, 0) == 0)
                memset(&families[info.first_state], (int)family_names[i].family, info.state_count);
    }
    return families;
}

static block_state neighbour(const surroundings *around, nav_cell step)
{
    nav_cell cell = {around->cell.x + step.x, around->cell.y + step.y, around->cell.z + step.z};
    block_state state = volume_holds(around->states, cell) ? *volume_at(around->states, cell) : 0;
    return state < block_state_count() ? state : around->cube;
}

static side turned(side from, unsigned quarters)
{
    return (from + quarters) % SIDE_COUNT;
}

static side facing_of(block_state state)
{
    side facing = NORTH;
    while (facing < WEST && !block_has(state, "facing", side_names[facing]))
        facing++;
    return facing;
}

static void copy_property(block_state *state, block_state source, const char *property)
{
    block_set_property(state, property, block_property(source, property));
}

static bool is_level_stair(const surroundings *around, block_state other, block_state stair)
{
    return around->families[other] == STAIRS &&
           block_has(other, "half", block_property(stair, "half"));
}

/* Whether the stair on that side carries on a straight run, which keeps this one from turning. */
static bool continues_run(const surroundings *around, block_state stair, side toward)
{
    block_state other = neighbour(around, side_steps[toward]);
    return is_level_stair(around, other, stair) && facing_of(other) == facing_of(stair);
}

static const char *stair_shape(const surroundings *around, block_state stair)
{
    side facing = facing_of(stair), left = turned(facing, 3);
    block_state high = neighbour(around, side_steps[facing]);
    if (is_level_stair(around, high, stair) && facing_of(high) % 2 != facing % 2 &&
        !continues_run(around, stair, turned(facing_of(high), 2)))
        return facing_of(high) == left ? "outer_left" : "outer_right";
    block_state low = neighbour(around, side_steps[turned(facing, 2)]);
    if (is_level_stair(around, low, stair) && facing_of(low) % 2 != facing % 2 &&
        !continues_run(around, stair, facing_of(low)))
        return facing_of(low) == left ? "inner_left" : "inner_right";
    return "straight";
}

static void complete_door(const surroundings *around, block_state *door)
{
    bool upper = block_has(*door, "half", "upper");
    block_state other = neighbour(around, upper ? below : above);
    if (around->families[other] != DOOR || block_has(other, "half", "upper") == upper)
        return;
    copy_property(door, other, upper ? "facing" : "hinge");
    copy_property(door, other, upper ? "open" : "powered");
}

static void complete_tall_plant(const surroundings *around, block_state *plant)
{
    block_state lower = neighbour(around, below);
    if (block_has(*plant, "half", "upper") && around->families[lower] == TALL_PLANT) {
        *plant = lower;
        block_set_property(plant, "half", "upper");
    }
}

static void complete_chest(const surroundings *around, block_state *chest)
{
    side facing = facing_of(*chest);
    for (unsigned quarters = 1; quarters <= 3; quarters += 2) {
        block_state other = neighbour(around, side_steps[turned(facing, quarters)]);
        if (block_kind_of(other) == block_kind_of(*chest) && facing_of(other) == facing)
            block_set_property(chest, "type", quarters == 1 ? "left" : "right");
    }
}

/* A block's boxes never overlap, so their areas can be summed. */
static bool has_whole_face(block_state state, side face)
{
    block_label storage;
    nav_block_def def = block_definition(state, &storage);
    double area = 0;
    for (uint32_t i = 0; i < def.box_count; i++) {
        nav_vec3 min = def.boxes[i].min, max = def.boxes[i].max;
        const bool touches[SIDE_COUNT] = {min.z <= 0, max.x >= 1, max.z >= 1, min.x <= 0};
        if (touches[face])
            area += (max.y - min.y) * (face % 2 ? max.z - min.z : max.x - min.x);
    }
    return area >= 1;
}

static bool joins(const surroundings *around, family own, side toward)
{
    block_state other = neighbour(around, side_steps[toward]);
    family theirs = around->families[other];
    if (theirs == GATE)
        return own != PANE && facing_of(other) % 2 != toward % 2;
    if (theirs >= WOODEN_FENCE)
        return theirs == own;
    return (theirs == PLAIN || theirs == STAIRS) && has_whole_face(other, turned(toward, 2));
}

static void complete_joins(const surroundings *around, family own, block_state *state)
{
    bool joined[SIDE_COUNT];
    for (side toward = NORTH; toward < SIDE_COUNT; toward++) {
        joined[toward] = joins(around, own, toward);
        if (joined[toward])
            block_set_property(state, side_names[toward], own == WALL ? "low" : "true");
    }
    if (own == WALL) {
        bool straight = joined[NORTH] == joined[SOUTH] && joined[EAST] == joined[WEST] &&
                        joined[NORTH] != joined[EAST];
        block_set_property(state, "up", straight && !neighbour(around, above) ? "false" : "true");
    }
}

static block_state completed(const surroundings *around, block_state state)
{
    family own = around->families[state];
    if (own == STAIRS)
        block_set_property(&state, "shape", stair_shape(around, state));
    else if (own == DOOR)
        complete_door(around, &state);
    else if (own == TALL_PLANT)
        complete_tall_plant(around, &state);
    else if (own == CHEST)
        complete_chest(around, &state);
    else if (own >= WOODEN_FENCE)
        complete_joins(around, own, &state);
    return state;
}

static void complete_families(surroundings *around, family first, family last)
{
    nav_block_id *cells = around->states->blocks;
    block_state state_count = block_state_count();
    for (size_t i = 0; i < around->states->count; i++) {
        family own = cells[i] < state_count ? around->families[cells[i]] : PLAIN;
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
    /* Joins come last, as they depend on the shapes of stairs. */
    complete_families(&around, STAIRS, CHEST);
    complete_families(&around, WOODEN_FENCE, WALL);
    free(around.families);
}
