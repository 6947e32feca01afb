/* From a nav_world back to a description of it. */
#include "replay/base/vector.h"
#include "sim/blocks/blocks.h"
#include "sim/scenario/schema.h"
#include "sim/scenario/surfaces.h"
#include "sim/scenario/world.h"

#include <stdlib.h>

typedef struct {
    const nav_world *world;
    nav_cell min, max;
    nav_world *covered; /* holds `mark` wherever a fill has been made; sparse, as the world is */
    nav_block_id mark;
    char **names; /* by block id, made when first needed */
    scenario_fills *fills;
} capture;

static bool is_wanted(const capture *state, nav_cell cell, nav_block_id block)
{
    return cell.x >= state->min.x && cell.y >= state->min.y && cell.z >= state->min.z &&
           cell.x <= state->max.x && cell.y <= state->max.y && cell.z <= state->max.z &&
           nav_world_block_at(state->world, cell) == block &&
           nav_world_block_at(state->covered, cell) == NAV_AIR;
}

static bool all_wanted(const capture *state, nav_cell from, nav_cell to, nav_block_id block)
{
    for (int32_t y = from.y; y <= to.y; y++)
        for (int32_t z = from.z; z <= to.z; z++)
            for (int32_t x = from.x; x <= to.x; x++)
                if (!is_wanted(state, (nav_cell){x, y, z}, block))
                    return false;
    return true;
}

/* What the block table lacks, such as the wall of a missing chunk, is a plain solid. */
static char *name_block(nav_block_def def)
{
    char *written = text_format(def.state && *def.state ? "%s[%s]" : "%s", def.name, def.state);
    block_state state;
    problem unknown;
    bool known = block_parse(written, &state, &unknown);
    free(written);
    return copy_text(known ? block_format(state).text : "stone");
}

/* Grows a box from its lowest corner as far as it goes: east, then south, then up. */
static void cover_from(capture *state, nav_cell from, nav_block_id block)
{
    nav_cell to = from;
    while (is_wanted(state, (nav_cell){to.x + 1, to.y, to.z}, block))
        to.x++;
    while (all_wanted(state, (nav_cell){from.x, to.y, to.z + 1}, (nav_cell){to.x, to.y, to.z + 1},
                      block))
        to.z++;
    while (all_wanted(state, (nav_cell){from.x, to.y + 1, from.z}, (nav_cell){to.x, to.y + 1, to.z},
                      block))
        to.y++;
    if (nav_world_fill(state->covered, from, to, state->mark) != NAV_OK)
        out_of_memory();
    if (!state->names[block])
        state->names[block] = name_block(nav_world_block_def(state->world, block));
    scenario_add_fill(state->fills, from, to, state->names[block]);
}

static void cover_section(capture *state, nav_cell origin)
{
    enum { SIDE = NAV_SECTION_SIZE };
    if (origin.x > state->max.x || origin.y > state->max.y || origin.z > state->max.z ||
        origin.x + SIDE <= state->min.x || origin.y + SIDE <= state->min.y ||
        origin.z + SIDE <= state->min.z)
        return;
    nav_block_id blocks[NAV_SECTION_CELLS];
    nav_world_read_section(state->world, origin, blocks);
    for (int32_t i = 0; i < NAV_SECTION_CELLS; i++) {
        nav_cell cell = {origin.x + i % SIDE, origin.y + i / SIDE / SIDE,
                         origin.z + i / SIDE % SIDE};
        if (blocks[i] != NAV_AIR && is_wanted(state, cell, blocks[i]))
            cover_from(state, cell, blocks[i]);
    }
}

static int compare_origins(const void *left, const void *right)
{
    const nav_cell *a = left;
    const nav_cell *b = right;
    return a->y != b->y ? a->y - b->y : a->z != b->z ? a->z - b->z : a->x - b->x;
}

void scenario_fills_capture(const nav_world *world, nav_cell min, nav_cell max,
                            scenario_fills *fills)
{
    uint32_t palette_size = nav_world_palette_size(world);
    capture state = {.world = world,
                     .min = min,
                     .max = max,
                     .covered = must(nav_world_create_blocks(NULL)),
                     .names = allocate(palette_size, sizeof(char *)),
                     .fills = fills};
    if (nav_world_add_block(state.covered, &(nav_block_def){.name = "mark"}, &state.mark) != NAV_OK)
        out_of_memory();

    uint32_t count = nav_world_section_count(world);
    nav_cell *origins = allocate(count, sizeof *origins);
    for (uint32_t i = 0; i < count; i++)
        origins[i] = nav_world_section_origin(world, i);
    qsort(origins, count, sizeof *origins, compare_origins);
    for (uint32_t i = 0; i < count; i++)
        cover_section(&state, origins[i]);

    free(origins);
    for (uint32_t i = 0; i < palette_size; i++)
        free(state.names[i]);
    free(state.names);
    nav_world_destroy(state.covered);
}

/* These keep their letters, since a body's own terrain may open them. */
static bool is_named_wall(uint8_t letter)
{
    return letter == 'O' || letter == 'T' || letter == 'W';
}

static void capture_grid(const nav_grid_def *grid, scenario_world *description)
{
    nav_grid_def usual = nav_grid_defaults();
    description->diagonals = grid->diagonals;
    if (grid->straight_cost != usual.straight_cost || grid->diagonal_cost != usual.diagonal_cost)
        description->step_costs =
            (scenario_step_costs){true, grid->straight_cost, grid->diagonal_cost};
    for (int letter = ' '; letter <= '~'; letter++)
        if (grid->costs[letter] > 0 && grid->costs[letter] != usual.costs[letter])
            *LIST_ADD(&description->costs) =
                (scenario_terrain_cost){text_format("%c", letter), grid->costs[letter]};
    const uint8_t *cell = grid->cells;
    for (int32_t z = 0; z < grid->rows; z++) {
        char *row = allocate((size_t)grid->columns + 1, 1);
        for (int32_t x = 0; x < grid->columns; x++, cell++)
            row[x] = (char)(grid->costs[*cell] > 0 || is_named_wall(*cell) ? *cell : '@');
        *LIST_ADD(&description->rows) = row;
    }
}

void scenario_world_capture(const nav_world *world, nav_cell min, nav_cell max,
                            scenario_world *description)
{
    scenario_placement navmesh = scenario_navmesh_placement(description);
    value_release(&world_type, description);
    record_start(&world_type, description, (int)nav_world_kind_of(world));
    if (navmesh.given)
        description->navmesh = navmesh; /* the meshes that implied it are about to lose theirs */
    if (description->kind == NAV_WORLD_BLOCKS)
        description->physics = (scenario_physics){true, nav_world_physics(world)};
    uint32_t link_count;
    const nav_link *links = nav_world_links(world, &link_count);
    for (uint32_t i = 0; i < link_count; i++)
        if (!links[i].foreign)
            *LIST_ADD(&description->links) = links[i];
    if (description->kind == NAV_WORLD_GRID)
        capture_grid(nav_world_grid(world), description);
    else if (description->kind == NAV_WORLD_SURFACES)
        surfaces_capture(nav_world_surfaces(world), box_of_cells(min, max), description);
    else
        scenario_fills_capture(world, min, max, &description->fills);
}
