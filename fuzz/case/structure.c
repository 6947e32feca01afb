#include "fuzz/case/structure.h"

#include "sim/blocks/blocks.h"

#include <stdlib.h>

enum { EMPTY = 0, SKY = 8, FALLING_LEVEL = 8 };

/* Where a structure is built: at the feet, facing a random way. */
typedef struct {
    fuzz_case *target;
    const palette *palette;
    nav_random *random;
    nav_cell feet;
    int32_t facing; /* an index into `ways` */
    int32_t width;  /* cells to each side, for what comes in widths */
} site;

static const struct {
    int32_t x, z;
    const char *behind;
} ways[] = {{1, 0, "west"}, {0, 1, "north"}, {-1, 0, "east"}, {0, -1, "south"}};

static int32_t between(const site *at, int32_t low, int32_t high)
{
    return low + (int32_t)nav_random_below(at->random, (uint32_t)(high - low + 1));
}

static nav_cell cell_at(const site *at, int32_t ahead, int32_t up, int32_t aside)
{
    int32_t x = ways[at->facing].x, z = ways[at->facing].z;
    return (nav_cell){at->feet.x + ahead * x - aside * z, at->feet.y + up,
                      at->feet.z + ahead * z + aside * x};
}

static void column(const site *at, int32_t ahead, int32_t aside, int32_t low, int32_t high,
                   material with)
{
    case_fill(at->target, cell_at(at, ahead, low, aside), cell_at(at, ahead, high, aside), with);
}

static void slab(const site *at, int32_t near, int32_t far, int32_t low, int32_t high,
                 material with)
{
    case_fill(at->target, cell_at(at, near, low, -at->width), cell_at(at, far, high, at->width),
              with);
}

static material special(const site *at)
{
    return palette_pick(at->palette, at->random);
}

static material mostly_solid(const site *at)
{
    return between(at, 0, 2) == 0 ? special(at) : at->palette->solid;
}

static void stamp_block(const site *at)
{
    int32_t ahead = between(at, 0, 2), aside = between(at, -1, 1);
    int32_t up = between(at, -1, 2);
    column(at, ahead, aside, up, up, special(at));
}

static void stamp_hollow(const site *at)
{
    int32_t ahead = between(at, 0, 2), low = between(at, -1, 1);
    slab(at, ahead, ahead, low, low + between(at, 0, 2), EMPTY);
}

static void stamp_floor(const site *at)
{
    int32_t near = between(at, -1, 1), up = between(at, -1, 0);
    int32_t far = near + between(at, 0, 3);
    slab(at, near, far, up, up, special(at));
}

static void stamp_ledge(const site *at)
{
    int32_t top = between(at, 0, 2), far = between(at, 1, 3);
    slab(at, 1, far, -1, top, at->palette->solid);
    slab(at, 1, far, top, top, mostly_solid(at));
    if (between(at, 0, 1))
        slab(at, 1, far, top + 1, SKY, EMPTY);
}

static void stamp_staircase(const site *at)
{
    material tread = mostly_solid(at);
    for (int32_t step = between(at, 2, 4); step > 0; step--) {
        slab(at, step, step, -1, step - 2, at->palette->solid);
        slab(at, step, step, step - 1, step - 1, tread);
    }
}

static void stamp_gap(const site *at)
{
    int32_t length = between(at, 1, 6), landing = between(at, -2, 0);
    slab(at, 1, length, -SKY, 2, EMPTY);
    if (between(at, 0, 1))
        slab(at, length + 1, length + 1, landing, landing, mostly_solid(at));
}

static void stamp_corner(const site *at)
{
    int32_t low = between(at, 0, 3) / 3, high = between(at, low, 2);
    material with = mostly_solid(at);
    column(at, 1, 0, low, high, with);
    if (between(at, 0, 2))
        column(at, 0, 1, low, high, with);
}

static void stamp_diagonal_wall(const site *at)
{
    int32_t high = between(at, 0, 3);
    material with = mostly_solid(at);
    for (int32_t along = -at->width; along <= at->width + 1; along++)
        column(at, 1 - along, along, 0, high, with);
}

static void stamp_roof(const site *at)
{
    int32_t near = between(at, 0, 1), up = between(at, 2, 3);
    int32_t far = near + between(at, 0, 2);
    slab(at, near, far, up, up, mostly_solid(at));
}

static void stamp_roofed_ledge(const site *at)
{
    stamp_ledge(at);
    stamp_roof(at);
}

static void stamp_doorway(const site *at)
{
    int32_t ahead = between(at, 1, 2), aside = between(at, -1, 1);
    slab(at, ahead, ahead, 0, 2, mostly_solid(at));
    column(at, ahead, aside, 0, 1, EMPTY);
    if (between(at, 0, 1)) {
        int32_t up = between(at, 0, 1);
        column(at, ahead, aside, up, up, special(at));
    }
}

static void stamp_pool(const site *at)
{
    int32_t far = between(at, 1, 3), top = between(at, -1, 2);
    slab(at, 1, far, top - between(at, 0, 3), top, at->palette->water);
}

static material facing_back(const site *at, block_state state)
{
    if (at->palette->kind == NAV_WORLD_BLOCKS)
        block_set_property(&state, "facing", ways[at->facing].behind);
    return (material)state;
}

/* Returns the height of its top. */
static int32_t build_ladder(const site *at)
{
    int32_t top = between(at, 1, 4), low = between(at, 0, 3) / 3;
    slab(at, 2, 2, 0, top, at->palette->solid);
    column(at, 1, 0, low, top, facing_back(at, at->palette->ladder));
    return top;
}

static void stamp_ladder(const site *at)
{
    build_ladder(at);
}

/* ---- What only the game's own blocks can make ---- */

#define ONE_OF(at, names) palette_named((names)[between(at, 0, COUNT_OF(names) - 1)])

static void stamp_hatch(const site *at)
{
    int32_t top = build_ladder(at);
    material hatch = palette_named("oak_trapdoor[open=true]");
    column(at, 1, 0, top, top, between(at, 0, 3) ? facing_back(at, hatch) : hatch);
}

static void stamp_scaffolding(const site *at)
{
    int32_t ahead = between(at, 0, 1), low = between(at, -2, 0), top = between(at, 0, 3);
    column(at, ahead, 0, low, top, palette_named("scaffolding[distance=0]"));
    if (between(at, 0, 1))
        slab(at, ahead + 1, ahead + 1, top, top,
             between(at, 0, 1) ? palette_named("scaffolding[bottom=true,distance=1]")
                               : at->palette->solid);
}

static material flowing(block_state fluid, int32_t level)
{
    block_set_property(&fluid, "level", (char[]){(char)('0' + level), '\0'});
    return (material)fluid;
}

/* It runs down from a spring or a fall, and may pour over an edge at its end. Settling banks it. */
static void stamp_stream(const site *at)
{
    bool is_water = between(at, 0, 5);
    material fluid = is_water ? at->palette->water : palette_named("lava");
    int32_t first = between(at, -3, 1), length = between(at, 3, 9), up = between(at, -1, 0);
    int32_t fall = is_water ? 1 : 2;
    while (first < 0 && !case_get(at->target, cell_at(at, first, -at->feet.y, 0)))
        first++; /* so that the spring is in the case */
    for (int32_t along = 0; along < length && along * fall < FALLING_LEVEL; along++)
        slab(at, first + along, first + along, up, up, flowing(fluid, along * fall));
    if (between(at, 0, 2) == 0)
        slab(at, first, first, up, up + between(at, 1, 3), flowing(fluid, FALLING_LEVEL));
    if (between(at, 0, 2) == 0)
        slab(at, first + length - 1, first + length - 1, up - 3, up - 1, EMPTY);
}

/* In a pool, beside a ledge or alone. */
static void stamp_bubble_column(const site *at)
{
    int32_t low = between(at, -2, 0), top = between(at, 0, 4), setting = between(at, 0, 2);
    bool drags = between(at, 0, 1);
    if (setting == 0)
        slab(at, 1, 3, low, top, at->palette->water);
    if (setting == 1)
        slab(at, 2, 2, low, top, at->palette->solid);
    column(at, 1, 0, low - 1, low - 1, palette_named(drags ? "magma_block" : "soul_sand"));
    column(at, 1, 0, low, top,
           palette_named(drags ? "bubble_column[drag=true]" : "bubble_column[drag=false]"));
}

static void stamp_low_roof(const site *at)
{
    static const char *const roofs[] = {"oak_slab[type=top]", "oak_slab[type=top]",
                                        "oak_trapdoor[half=top]", "oak_stairs[half=top]", "stone"};
    int32_t far = between(at, 1, 3);
    slab(at, 1, far, 0, 0, between(at, 0, 3) ? EMPTY : special(at));
    slab(at, 1, far, 1, 1, ONE_OF(at, roofs));
    slab(at, 1, far, 2, between(at, 2, 4), at->palette->solid);
}

/* Two pools, and a wall between them with a way under it that is one block high. */
static void stamp_flooded_gap(const site *at)
{
    int32_t low = between(at, -1, 0), top = low + between(at, 0, 2), far = between(at, 2, 4);
    int32_t near = between(at, 0, 1);
    slab(at, near, far + 1, low, top, at->palette->water);
    slab(at, 2, far, low + 1, top + 2, at->palette->solid);
}

/* A tower to start from, and at its foot something that changes a fall. */
static void stamp_landing(const site *at)
{
    static const char *const pads[] = {"honey_block", "slime_block",       "red_bed", "hay_block",
                                       "powder_snow", "pointed_dripstone", "water",   "stone"};
    int32_t height = between(at, 1, 5);
    column(at, 0, 0, -1, height - 1, between(at, 0, 3) ? at->palette->solid : ONE_OF(at, pads));
    column(at, 0, 0, height, SKY, EMPTY);
    int32_t up = between(at, -1, 0);
    slab(at, 1, between(at, 1, 2), up, up, ONE_OF(at, pads));
}

static void stamp_stalks(const site *at)
{
    static const char *const stalks[] = {"bamboo", "pointed_dripstone"};
    material stalk = ONE_OF(at, stalks);
    for (int32_t count = between(at, 1, 4); count > 0; count--) {
        int32_t ahead = between(at, 1, 3), aside = between(at, -1, 1);
        column(at, ahead, aside, 0, between(at, 0, 2), stalk);
    }
}

static material with_property(block_state state, const char *property, const char *value)
{
    block_set_property(&state, property, value);
    return (material)state;
}

/* Mostly shut and square to the way, as doors are built. */
static material hung(const site *at, material leaf)
{
    site turned = *at;
    turned.facing = (at->facing + (between(at, 0, 5) ? 2 * between(at, 0, 1) : 1)) % 4;
    leaf = with_property(facing_back(&turned, leaf), "hinge", between(at, 0, 1) ? "left" : "right");
    return with_property(leaf, "open", between(at, 0, 5) ? "false" : "true");
}

static void stamp_door(const site *at)
{
    static const char *const doors[] = {"oak_door", "oak_door", "copper_door", "iron_door"};
    site wall = *at;
    wall.width = between(at, 0, 3) ? SKY : at->width;
    int32_t ahead = between(at, 1, 2), aside = between(at, -1, 1), up = between(at, 0, 5) / 5;
    material door = hung(at, ONE_OF(at, doors));
    slab(&wall, ahead, ahead, -1, between(at, 2, 4), at->palette->solid);
    column(at, ahead, aside, up, up, with_property(door, "half", "lower"));
    column(at, ahead, aside, up + 1, up + 1, with_property(door, "half", "upper"));
}

static void stamp_gate(const site *at)
{
    site fence = *at;
    fence.width = SKY;
    int32_t ahead = between(at, 1, 2), aside = between(at, -1, 1);
    slab(&fence, ahead, ahead, 0, 1, at->palette->solid);
    column(at, ahead, aside, 1, 1, EMPTY);
    column(at, ahead, aside, 0, 0, hung(at, palette_named("oak_fence_gate")));
}

/* A ladder up to a shut trapdoor in a ceiling. */
static void stamp_loft(const site *at)
{
    static const char *const hatches[] = {"oak_trapdoor", "oak_trapdoor[half=top]",
                                          "oak_trapdoor[half=top]", "iron_trapdoor[half=top]"};
    int32_t top = between(at, 2, 3);
    slab(at, -1, 2, top, top, at->palette->solid);
    column(at, 2, 0, 0, top, at->palette->solid);
    column(at, 1, 0, 0, top - 1, facing_back(at, at->palette->ladder));
    material hatch = ONE_OF(at, hatches);
    column(at, 1, 0, top, top, between(at, 0, 3) ? facing_back(at, hatch) : hung(at, hatch));
}

/* Something to dig through, which may hold up sand or hold back a fluid. */
static void stamp_soft_wall(const site *at)
{
    static const char *const soft[] = {"dirt",     "dirt",   "oak_leaves", "oak_planks",
                                       "sand",     "gravel", "netherrack", "glass",
                                       "obsidian", "bedrock"};
    static const char *const held[] = {"sand", "gravel", "water", "lava", "poppy", "anvil"};
    site wall = *at;
    wall.width = between(at, 0, 3) ? SKY : at->width;
    int32_t far = between(at, 1, 3), top = between(at, 1, 4);
    slab(&wall, 1, far, -1, top, ONE_OF(at, soft));
    if (between(at, 0, 1)) {
        int32_t up = between(at, 1, top + 1), ahead = between(at, 1, far),
                aside = between(at, -1, 1);
        column(at, ahead, aside, up, up, ONE_OF(at, held));
    }
}

/* A row that turns a corner, since only neighbours give a fence its arms or a stair its corner. */
static void stamp_bend(const site *at)
{
    static const char *const joined[] = {"oak_stairs", "oak_stairs",       "oak_stairs[half=top]",
                                         "oak_fence",  "cobblestone_wall", "glass_pane"};
    material with = ONE_OF(at, joined);
    int32_t ahead = between(at, 1, 2), way = 2 * between(at, 0, 1) - 1, up = between(at, -1, 2) / 2;
    site turned = *at;
    turned.facing = (at->facing + 2 * between(at, 0, 1)) % 4;
    for (int32_t aside = 0; aside <= 1 + at->width; aside++)
        column(at, ahead, way * aside, up, up, facing_back(&turned, with));
    turned.facing = (at->facing + 1 + 2 * between(at, 0, 1)) % 4;
    column(at, ahead + 2 * between(at, 0, 1) - 1, 0, up, up, facing_back(&turned, with));
}

typedef void stamp(const site *at);

void structure_stamp(fuzz_case *target, const palette *from, nav_cell feet, nav_random *random)
{
    /* Those that stand here twice are twice as likely. */
    static stamp *const stamps[] = {
        stamp_block,         stamp_block, stamp_block,       stamp_hollow, stamp_floor,
        stamp_floor,         stamp_ledge, stamp_ledge,       stamp_gap,    stamp_staircase,
        stamp_roof,          stamp_roof,  stamp_corner,      stamp_ladder, stamp_doorway,
        stamp_diagonal_wall, stamp_pool,  stamp_roofed_ledge};
    static stamp *const block_stamps[] = {
        stamp_hatch,       stamp_scaffolding, stamp_stream, stamp_bubble_column, stamp_low_roof,
        stamp_flooded_gap, stamp_landing,     stamp_stalks, stamp_door,          stamp_gate,
        stamp_loft,        stamp_soft_wall,   stamp_bend};
    static const int32_t widths[] = {0, 0, 1, 2, 10, 10};
    site at = {target, from, random, .feet = feet};
    at.facing = between(&at, 0, COUNT_OF(ways) - 1);
    at.width = widths[between(&at, 0, COUNT_OF(widths) - 1)];
    bool has_any_block = from->kind == NAV_WORLD_BLOCKS && !from->native.count;
    size_t count = COUNT_OF(stamps) + (has_any_block ? COUNT_OF(block_stamps) : 0);
    size_t drawn = nav_random_below(random, (uint32_t)count);
    (drawn < COUNT_OF(stamps) ? stamps[drawn] : block_stamps[drawn - COUNT_OF(stamps)])(&at);
}

void structure_obstruct(fuzz_case *target, const palette *from, nav_random *random)
{
    nav_cell start = voxel_cell(target->header.from), end = voxel_cell(target->header.to);
    int32_t east = end.x - start.x, south = end.z - start.z;
    site at = {target, from, random, start, .facing = abs(east) < abs(south)};
    int32_t eighths = between(&at, 2, 6), left = between(&at, 0, 2), right = between(&at, 0, 1);
    at.feet.x += east * eighths / 8;
    at.feet.z += south * eighths / 8;
    if (between(&at, 0, 3) == 0) {
        case_fill(target, cell_at(&at, 0, 0, -left), cell_at(&at, 0, 3, right), from->solid);
        return;
    }
    nuisance patch = palette_nuisance(from, random);
    int32_t up = target->kind != NAV_WORLD_GRID && patch.is_ground ? -1 : 0;
    int32_t depth = between(&at, 0, 3) / 3;
    case_fill(target, cell_at(&at, 0, up, -left / 2), cell_at(&at, depth, up, right),
              patch.material);
}
