#include "fuzz/case/structure.h"

#include "sim/blocks/blocks.h"

enum { EMPTY = 0, SKY = 8 };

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

static void stamp_ladder(const site *at)
{
    block_state ladder = at->palette->ladder;
    if (at->palette->kind == NAV_WORLD_BLOCKS)
        block_set_property(&ladder, "facing", ways[at->facing].behind);
    int32_t top = between(at, 1, 4), low = between(at, 0, 3) / 3;
    slab(at, 2, 2, 0, top, at->palette->solid);
    column(at, 1, 0, low, top, (material)ladder);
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
    static const int32_t widths[] = {0, 0, 1, 2, 10, 10};
    site at = {target, from, random, .feet = feet};
    at.facing = between(&at, 0, COUNT_OF(ways) - 1);
    at.width = widths[between(&at, 0, COUNT_OF(widths) - 1)];
    stamps[between(&at, 0, COUNT_OF(stamps) - 1)](&at);
}
