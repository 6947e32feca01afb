/* What a world holds. Other layers read it through a view (view.h). */
#ifndef NAV_WORLD_WORLD_H
#define NAV_WORLD_WORLD_H

#include "nav/base/geometry.h"
#include "nav/base/memory.h"
#include "nav/base/table.h"
#include "nav/world/grid_bits.h"
#include "nav/world/platforms.h"
#include "nav/world/solids.h"
#include "nav/world/surfaces.h"
#include "nav/world/threats.h"

#define USUAL_SLIPPERINESS 0.6
#define FENCE_HEIGHT 1.5
#define OVERHANG 0.25 /* how far a shape may reach beside or below its cell */

/* Traits that follow from a block's definition. */
enum {
    BLOCK_TALL = 1 << 30,       /* its shape rises into the cell above */
    BLOCK_SLIPPERY = 1 << 29,   /* more so than usual, or less */
    BLOCK_IRREGULAR = 1 << 28,  /* in form */
    BLOCK_SOLID = 1 << 27,      /* it has a box, whoever meets it */
    BLOCK_SHIFTED = 1 << 26,    /* by its place */
    BLOCK_BARE_WATER = 1 << 25, /* nothing stands or grows in it */
    BLOCK_OVERHANGS = 1 << 24   /* its shape reaches into a cell beside or below, or over a fence */
};

/* In a mover's palette alone: its model would open the block, and the rules let it. */
#define BLOCK_OPENS (UINT32_C(1) << 31)

/* Groups of traits. */
enum {
    BLOCK_BUBBLES = NAV_BLOCK_LIFT | NAV_BLOCK_WHIRLPOOL,
    BLOCK_FLUID = NAV_BLOCK_WATER | NAV_BLOCK_LAVA,

    /* These and `sturdy_sides` matter only in a current, in bubbles, or to a body that is buried.
     */
    BLOCK_DETAILS =
        NAV_BLOCK_STOPS_FLOW | NAV_BLOCK_FALLING | NAV_BLOCK_SUFFOCATES | BLOCK_BARE_WATER,
    BLOCK_ONE_WAY = NAV_BLOCK_SCAFFOLDING | NAV_BLOCK_POWDER_SNOW /* solid only from above */
};

typedef enum {
    FORM_EMPTY,
    FORM_CUBE,
    FORM_LAYER,    /* fills its cell as seen from above: a slab, carpet, snow */
    FORM_IRREGULAR /* the rest: a stair, a post, a door */
} block_form;

typedef struct {
    nav_block_def def;
    block_form form;
    uint32_t traits;    /* those of `def` under the world's physics, and those that follow */
    uint64_t signature; /* equal for blocks that differ only in details; 0 for those like air */
    double cost;        /* a model's multiplier; 1 in a world's own palette */
    uint32_t dig_ticks; /* in a mover's palette: the fewest that it takes, or NAV_NEVER */
} block_type;

/* Both are in the order of section_index. A word of `filled` can be read from any row. */
typedef struct {
    nav_block_id ids[NAV_SECTION_CELLS];
    uint8_t filled[NAV_SECTION_CELLS / 8 + sizeof(uint64_t)]; /* a bit for each that is not air */
} section_cells;

typedef struct {
    nav_cell origin;
    section_cells *cells; /* NULL while all are `uniform` */
    nav_block_id uniform;
} block_section;

enum { EDITS_REMEMBERED = 64 };

struct nav_world {
    nav_allocator pool;      /* for what it keeps until it is destroyed */
    nav_allocator allocator; /* the caller's: for bakes, graphs and crowds */
    nav_world_kind kind;
    nav_box bounds;

    uint64_t revision;
    cell_range edits[EDITS_REMEMBERED]; /* a ring, indexed by the revision before each */

    ARRAY(solid_slot) solids;
    solid_map solid_map;
    ARRAY(platform) platforms;
    ARRAY(nav_link) links;
    threat_map threats;

    nav_physics physics;
    ARRAY(block_type) palette;
    index_table palette_by_name;
    uint32_t traits; /* those of all the palette together */
    ARRAY(block_section) sections;
    index_table sections_by_place;
    cell_range occupied; /* `bounds`, in cells */
    nav_rules rules;
    ARRAY(nav_edit) replaced; /* since the oldest open mark */
    uint32_t open_marks;

    nav_grid_def grid;
    uint8_t *terrain;
    grid_bits bits;

    surface_set surfaces;
};

/* An empty world, or NULL when memory runs out. */
nav_world *world_allocate(const nav_allocator *allocator, nav_world_kind kind);
void world_note_edit(nav_world *world, cell_range cells);

/* NULL if the handle is stale. */
solid_slot *world_solid(const nav_world *world, nav_solid solid);

/* `box` is relative to its cell. */
static inline bool box_overhangs(nav_box box)
{
    return box.min.x < 0 || box.min.y < 0 || box.min.z < 0 || box.max.x > 1 ||
           box.max.y > FENCE_HEIGHT || box.max.z > 1;
}

bool block_def_is_valid(const nav_block_def *def);

/* Copies all that a valid `def` points to, for block_type_classify. False when memory runs out. */
bool block_type_create(const nav_allocator *pool, const nav_block_def *def, block_type *type);

/* Works out `form`, `traits` and `signature` from `type->def`. */
void block_type_classify(block_type *type, nav_physics physics);

static inline uint64_t section_key(nav_cell cell)
{
    return (uint64_t)((uint32_t)cell.x >> 4 & 0xFFFFFF) << 40 |
           (uint64_t)((uint32_t)cell.z >> 4 & 0xFFFFFF) << 16 | ((uint32_t)cell.y >> 4 & 0xFFFF);
}

static inline uint32_t section_index(nav_cell cell)
{
    return ((uint32_t)cell.y & 15) << 8 | ((uint32_t)cell.z & 15) << 4 | ((uint32_t)cell.x & 15);
}

static inline bool share_section(nav_cell a, nav_cell b)
{
    return (uint32_t)((a.x ^ b.x) | (a.y ^ b.y) | (a.z ^ b.z)) < NAV_SECTION_SIZE;
}

/* The one that holds the cell. NULL if it has never been written. */
static inline block_section *world_section(const nav_world *world, nav_cell cell)
{
    uint32_t index = table_find(&world->sections_by_place, section_key(cell));
    if (index == NO_INDEX)
        return NULL;
    /* The cell may be so far above or below that the key has wrapped. */
    block_section *section = &world->sections.items[index];
    return (uint32_t)cell.y - (uint32_t)section->origin.y < NAV_SECTION_SIZE ? section : NULL;
}

/* `section` may be NULL. */
static inline nav_block_id section_block(const block_section *section, nav_cell cell)
{
    if (!section)
        return NAV_AIR;
    return section->cells ? section->cells->ids[section_index(cell)] : section->uniform;
}

static inline bool grid_holds(const nav_world *world, int32_t column, int32_t row)
{
    return (uint32_t)column < (uint32_t)world->grid.columns &&
           (uint32_t)row < (uint32_t)world->grid.rows;
}

/* The terrain's multiplier, or 0 for wall. */
static inline double grid_cost(const nav_world *world, int32_t column, int32_t row)
{
    const nav_grid_def *grid = &world->grid;
    if (!grid_holds(world, column, row))
        return 0;
    return grid->costs[world->terrain[row * grid->columns + column]];
}

/* What a letter is to a body that has its own terrain: `usual`, unless that names it. */
static inline double terrain_cost(const nav_terrain *own, uint8_t letter, double usual)
{
    for (size_t i = 0; i < NAV_TERRAIN_LIMIT && own->letters[i]; i++) {
        if (own->letters[i] == letter)
            return own->costs[i];
    }
    return usual;
}

#endif
