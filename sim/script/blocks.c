/* Looking at blocks. On a grid a block is a cell's terrain. On surfaces it is a unit cube, which is
 * solid if any shape meets it. */
#include "replay/base/vector.h"
#include "replay/format/records.h"
#include "sim/blocks/traits.h"
#include "sim/script/api.h"

#include <stdlib.h>
#include <string.h>

/* ---- Blocks are numbered by palette, by terrain letter, or as 0 for air and 1 for solid. ---- */

typedef struct {
    const char *name;
    char letter[2];
    bool is_air, is_solid;
} block_facts;

static uint32_t block_number(const nav_world *world, nav_cell cell)
{
    const nav_grid_def *grid = nav_world_grid(world);
    if (grid) {
        bool inside = cell.x >= 0 && cell.z >= 0 && cell.x < grid->columns && cell.z < grid->rows;
        return inside ? grid->cells[(size_t)cell.z * (size_t)grid->columns + (size_t)cell.x] : '@';
    }
    if (nav_world_surfaces(world))
        return nav_world_overlap(world, box_of_cells(cell, cell)).kind != NAV_HIT_NOTHING;
    return nav_world_block_at(world, cell);
}

static uint32_t number_count(const nav_world *world)
{
    return nav_world_grid(world)       ? 256
           : nav_world_surfaces(world) ? 2
                                       : nav_world_palette_size(world);
}

static void describe(const nav_world *world, uint32_t number, block_facts *facts)
{
    const nav_grid_def *grid = nav_world_grid(world);
    if (grid) {
        bool is_open = grid->costs[number] > 0;
        *facts = (block_facts){facts->letter, {(char)number}, is_open, !is_open};
    } else if (nav_world_surfaces(world)) {
        *facts = (block_facts){number ? "solid" : "air", .is_air = !number, .is_solid = number};
    } else {
        nav_block_def def = nav_world_block_def(world, (nav_block_id)number);
        *facts =
            (block_facts){def.name, .is_air = number == NAV_AIR, .is_solid = def.box_count > 0};
    }
}

static void push_block(lua_State *lua, nav_cell cell)
{
    block_facts facts;
    describe(host_of(lua)->world, block_number(host_of(lua)->world, cell), &facts);
    sandbox_spend(lua, STEPS_PER_SHAPE_QUERY + STEPS_PER_TABLE);
    lua_createtable(lua, 0, 6);
    lua_pushfstring(lua, "%s%s", is_on_blocks(lua) ? "minecraft:" : "", facts.name);
    lua_setfield(lua, -2, "name");
    set_flag(lua, "is_air", facts.is_air);
    set_flag(lua, "is_solid", facts.is_solid);
    set_integer(lua, "x", cell.x);
    set_integer(lua, "y", cell.y);
    set_integer(lua, "z", cell.z);
}

static int core_block(lua_State *lua)
{
    push_block(lua, check_cell(lua));
    return 1;
}

bool cell_is_air(const nav_world *world, nav_cell cell)
{
    block_facts facts;
    describe(world, block_number(world, cell), &facts);
    return facts.is_air;
}

static int core_is_air(lua_State *lua)
{
    sandbox_spend(lua, STEPS_PER_SHAPE_QUERY);
    return give_flag(lua, cell_is_air(host_of(lua)->world, check_cell(lua)));
}

/* (cell) -> the set of its traits' names */
static int core_traits(lua_State *lua)
{
    const nav_world *world = host_of(lua)->world;
    nav_cell cell = check_cell(lua);
    uint32_t traits =
        is_on_blocks(lua) ? replay_block(world, nav_world_block_at(world, cell)).traits : 0;
    sandbox_spend(lua, STEPS_PER_TABLE);
    lua_newtable(lua);
    for (size_t bit = 0; block_trait_names[bit]; bit++)
        if (traits >> bit & 1)
            set_flag(lua, block_trait_names[bit], true);
    return 1;
}

/* (cell) -> "facing=east,half=bottom" */
static int core_state(lua_State *lua)
{
    const nav_world *world = host_of(lua)->world;
    nav_cell cell = check_cell(lua);
    const char *state = is_on_blocks(lua)
                            ? nav_world_block_def(world, nav_world_block_at(world, cell)).state
                            : NULL;
    return give_string(lua, state ? state : "");
}

static int core_world_kind(lua_State *lua)
{
    static const char *const names[] = {[NAV_WORLD_BLOCKS] = "blocks",
                                        [NAV_WORLD_GRID] = "grid",
                                        [NAV_WORLD_SURFACES] = "surfaces"};
    return give_string(lua, names[nav_world_kind_of(host_of(lua)->world)]);
}

static int core_physics(lua_State *lua)
{
    const nav_world *world = host_of(lua)->world;
    return give_string(lua, is_on_blocks(lua) ? nav_physics_name(nav_world_physics(world)) : NULL);
}

/* ---- Scanning ---- */

typedef struct {
    nav_cell cell;
    double distance;
    size_t order;
} found_block;

typedef struct {
    const nav_world *world;
    const bool *wanted; /* by number */
    nav_vec3 centre;
    double radius;
    nav_cell min, max;
} scan;

static nav_vec3 middle_of(nav_cell cell)
{
    return box_centre(box_of_cells(cell, cell));
}

/* Returns how many there are. `finds` may be NULL. */
static size_t run_scan(const scan *self, found_block *finds)
{
    size_t count = 0;
    nav_cell cell;
    for (cell.y = self->min.y; cell.y <= self->max.y; cell.y++)
        for (cell.z = self->min.z; cell.z <= self->max.z; cell.z++)
            for (cell.x = self->min.x; cell.x <= self->max.x; cell.x++) {
                double distance = nav_distance(self->centre, vec3_raised(middle_of(cell), -0.5));
                if (distance > self->radius || !self->wanted[block_number(self->world, cell)])
                    continue;
                if (finds)
                    finds[count] = (found_block){cell, distance, count};
                count++;
            }
    return count;
}

static int nearest_first(const void *left, const void *right)
{
    const found_block *a = left;
    const found_block *b = right;
    if (a->distance != b->distance)
        return a->distance < b->distance ? -1 : 1;
    return (a->order > b->order) - (a->order < b->order);
}

static const bool *push_wanted(lua_State *lua, const name_list *names)
{
    const nav_world *world = host_of(lua)->world;
    uint32_t count = number_count(world);
    sandbox_spend(lua, 4 * (double)(count * (1 + names->count)));
    bool *wanted = lua_newuserdatauv(lua, count * sizeof *wanted, 0);
    for (uint32_t number = 0; number < count; number++) {
        block_facts facts;
        describe(world, number, &facts);
        wanted[number] = names->count == 0 && !facts.is_air;
        for (size_t i = 0; i < names->count; i++)
            wanted[number] |= nav_world_grid(world) ? strcmp(facts.name, names->items[i]) == 0
                                                    : name_contains(facts.name, names->items[i]);
    }
    return wanted;
}

/* (names, radius) -> the blocks, nearest first */
static int core_scan(lua_State *lua)
{
    const script_host *host = host_of(lua);
    name_list names = check_name_list(lua, 1);
    double radius = luaL_checknumber(lua, 2);
    scan job = {host->world, push_wanted(lua, &names), host->body->position, .radius = radius};
    nav_box box = box_shared(box_grown((nav_box){job.centre, job.centre}, job.radius),
                             box_grown(nav_world_bounds(job.world), -1e-6));
    job.min = nav_cell_at(box.min);
    job.max = nav_cell_at(box.max);
    if (nav_world_grid(job.world))
        job.min.y = job.max.y = 0;
    sandbox_spend(lua, (nav_world_surfaces(job.world) ? STEPS_PER_SHAPE_QUERY : 2) *
                           fabs(job.max.x - job.min.x + 1.0) * fabs(job.max.y - job.min.y + 1.0) *
                           fabs(job.max.z - job.min.z + 1.0));

    size_t count = run_scan(&job, NULL);
    found_block *finds = lua_newuserdatauv(lua, count * sizeof *finds, 0);
    run_scan(&job, finds);
    qsort(finds, count, sizeof *finds, nearest_first);
    lua_createtable(lua, (int)count, 0);
    for (size_t i = 0; i < count; i++) {
        push_block(lua, finds[i].cell);
        lua_rawseti(lua, -2, (lua_Integer)i + 1);
    }
    return 1;
}

/* ---- A grid's trees ---- */

static int core_fell(lua_State *lua)
{
    host_of(lua)->fell(host_of(lua)->user, check_cell(lua));
    return 0;
}

const luaL_Reg core_blocks[] = {{"world_kind", core_world_kind},
                                {"physics", core_physics},
                                {"block", core_block},
                                {"is_air", core_is_air},
                                {"traits", core_traits},
                                {"state", core_state},
                                {"scan", core_scan},
                                {"fell", core_fell},
                                {0}};
