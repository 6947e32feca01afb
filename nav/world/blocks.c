/* Where the blocks of a block world are: sections of 16 by 16 by 16, made when first written. */
#include "nav/world/world.h"

enum { LAST = NAV_SECTION_SIZE - 1 };

nav_world *nav_world_create_blocks(const nav_allocator *allocator)
{
    nav_world *world = world_allocate(allocator, NAV_WORLD_BLOCKS);
    nav_block_id air;
    if (world && nav_world_add_block(world, &(nav_block_def){.name = "air"}, &air) != NAV_OK) {
        nav_world_destroy(world);
        return NULL;
    }
    return world;
}

static bool cell_is_valid(nav_cell cell)
{
    return in_range(cell.x, -NAV_COORDINATE_LIMIT, NAV_COORDINATE_LIMIT) &&
           in_range(cell.z, -NAV_COORDINATE_LIMIT, NAV_COORDINATE_LIMIT) &&
           in_range(cell.y, -NAV_HEIGHT_LIMIT, NAV_HEIGHT_LIMIT);
}

nav_block_id nav_world_block_at(const nav_world *world, nav_cell cell)
{
    return cell_is_valid(cell) ? section_block(world_section(world, cell), cell) : NAV_AIR;
}

static nav_cell origin_of(nav_cell cell)
{
    return (nav_cell){cell.x - (cell.x & LAST), cell.y - (cell.y & LAST), cell.z - (cell.z & LAST)};
}

static cell_range cells_of_section(nav_cell origin)
{
    return (cell_range){origin, {origin.x + LAST, origin.y + LAST, origin.z + LAST}};
}

static nav_error open_section(nav_world *world, nav_cell origin, block_section **section)
{
    NAV_ASSERT(section_index(origin) == 0);
    *section = world_section(world, origin);
    if (*section)
        return NAV_OK;
    uint32_t index = world->sections.count;
    if (index == NAV_SECTION_LIMIT)
        return NAV_ERROR_LIMIT;
    if (!ARRAY_RESERVE(&world->pool, &world->sections, index + 1) ||
        !table_insert(&world->pool, &world->sections_by_place, section_key(origin), index))
        return NAV_ERROR_MEMORY;
    *section = &world->sections.items[world->sections.count++];
    **section = (block_section){.origin = origin};
    return NAV_OK;
}

static void repeat_block(nav_block_id *cells, nav_block_id id)
{
    for (uint32_t i = 0; i < NAV_SECTION_CELLS; i++)
        cells[i] = id;
}

static inline void put_block(section_cells *cells, uint32_t index, nav_block_id id)
{
    uint8_t *eight = &cells->filled[index / 8];
    uint32_t bit = 1U << index % 8;
    cells->ids[index] = id;
    *eight = (uint8_t)(id == NAV_AIR ? *eight & ~bit : *eight | bit);
}

/* Gives each cell of the section an id of its own. False when memory runs out. */
static bool make_mixed(nav_world *world, block_section *section)
{
    if (section->cells)
        return true;
    section->cells = memory_zeroed(&world->pool, sizeof *section->cells);
    if (section->cells && section->uniform != NAV_AIR) {
        repeat_block(section->cells->ids, section->uniform);
        memset(section->cells->filled, UINT8_MAX, sizeof section->cells->filled);
    }
    return section->cells != NULL;
}

static void extend_bounds(nav_world *world, cell_range cells)
{
    nav_box box = box_of_cells(cells);
    world->bounds = world->bounds.max.x > world->bounds.min.x ? box_union(world->bounds, box) : box;
    world->occupied = cells_met(world->bounds);
}

/* Keeps the blocks that are there now, if a mark is open. False when memory runs out. */
static bool keep_replaced(nav_world *world, const block_section *section, cell_range cells)
{
    if (!world->open_marks)
        return true;
    FOR_CELLS (cell, cells) {
        nav_edit before = {cell, section_block(section, cell)};
        if (!ARRAY_PUSH(&world->pool, &world->replaced, before))
            return false;
    }
    return true;
}

static nav_error fill_section(nav_world *world, nav_cell origin, cell_range cells, nav_block_id id)
{
    block_section *section;
    if (id == NAV_AIR && !world_section(world, origin))
        return NAV_OK;
    nav_error error = open_section(world, origin, &section);
    if (error != NAV_OK || (!section->cells && section->uniform == id))
        return error;

    cell_range whole = cells_of_section(origin);
    cell_range part = cells_shared(whole, cells);
    if (!keep_replaced(world, section, part))
        return NAV_ERROR_MEMORY;
    if (section_index(part.min) == 0 && section_index(part.max) == NAV_SECTION_CELLS - 1) {
        memory_free(&world->pool, section->cells);
        *section = (block_section){origin, .uniform = id};
        return NAV_OK;
    }
    if (!make_mixed(world, section))
        return NAV_ERROR_MEMORY;
    FOR_CELLS (cell, part)
        put_block(section->cells, section_index(cell), id);
    return NAV_OK;
}

nav_error nav_world_fill(nav_world *world, nav_cell from, nav_cell to, nav_block_id id)
{
    if (id >= world->palette.count || !cell_is_valid(from) || !cell_is_valid(to))
        return NAV_ERROR_ARGUMENT;
    cell_range cells = cells_between(from, to);
    nav_cell first = origin_of(cells.min);
    cell_range steps = {.max = {(cells.max.x - first.x) / NAV_SECTION_SIZE,
                                (cells.max.y - first.y) / NAV_SECTION_SIZE,
                                (cells.max.z - first.z) / NAV_SECTION_SIZE}};
    if ((steps.max.x + 1.0) * (steps.max.y + 1.0) * (steps.max.z + 1.0) > NAV_SECTION_LIMIT)
        return NAV_ERROR_LIMIT;

    world_note_edit(world, cells);
    if (id != NAV_AIR)
        extend_bounds(world, cells);
    FOR_CELLS (step, steps) {
        nav_cell origin = {first.x + step.x * NAV_SECTION_SIZE, first.y + step.y * NAV_SECTION_SIZE,
                           first.z + step.z * NAV_SECTION_SIZE};
        nav_error error = fill_section(world, origin, cells, id);
        if (error != NAV_OK)
            return error;
    }
    return NAV_OK;
}

nav_error nav_world_write_section(nav_world *world, nav_cell origin,
                                  const nav_block_id blocks[NAV_SECTION_CELLS])
{
    if (!cell_is_valid(origin) || section_index(origin) != 0)
        return NAV_ERROR_ARGUMENT;
    cell_range whole = cells_of_section(origin);
    if (memcmp(blocks, blocks + 1, (NAV_SECTION_CELLS - 1) * sizeof *blocks) == 0)
        return nav_world_fill(world, whole.min, whole.max, blocks[0]);

    cell_range occupied = {whole.max, whole.min};
    FOR_CELLS (cell, whole) {
        nav_block_id id = blocks[section_index(cell)];
        if (id >= world->palette.count)
            return NAV_ERROR_ARGUMENT;
        if (id != NAV_AIR)
            occupied = cells_including(occupied, cell);
    }
    block_section *section;
    nav_error error = open_section(world, origin, &section);
    if (error != NAV_OK)
        return error;
    if (!keep_replaced(world, section, whole) || !make_mixed(world, section))
        return NAV_ERROR_MEMORY;
    for (uint32_t i = 0; i < NAV_SECTION_CELLS; i++)
        put_block(section->cells, i, blocks[i]);
    world_note_edit(world, whole);
    extend_bounds(world, occupied);
    return NAV_OK;
}

void nav_world_read_section(const nav_world *world, nav_cell origin,
                            nav_block_id blocks[NAV_SECTION_CELLS])
{
    const block_section *section = cell_is_valid(origin) ? world_section(world, origin) : NULL;
    if (section && section->cells)
        memcpy(blocks, section->cells->ids, sizeof section->cells->ids);
    else
        repeat_block(blocks, section ? section->uniform : NAV_AIR);
}

uint32_t nav_world_section_count(const nav_world *world)
{
    return world->sections.count;
}

nav_cell nav_world_section_origin(const nav_world *world, uint32_t index)
{
    return index < world->sections.count ? world->sections.items[index].origin : (nav_cell){0};
}

nav_mark nav_world_mark(nav_world *world)
{
    world->open_marks++;
    return (nav_mark){world->replaced.count, world->bounds};
}

nav_error nav_world_rewind(nav_world *world, nav_mark mark)
{
    if (!world->open_marks || mark.edit_count > world->replaced.count)
        return NAV_ERROR_ARGUMENT;
    world->open_marks--;
    if (mark.edit_count == world->replaced.count)
        return NAV_OK;
    nav_cell newest = world->replaced.items[world->replaced.count - 1].cell;
    cell_range edited = {newest, newest};
    bool room = true;
    while (world->replaced.count > mark.edit_count) {
        nav_edit before = world->replaced.items[--world->replaced.count];
        block_section *section = world_section(world, before.cell);
        room = room && make_mixed(world, section);
        if (room)
            put_block(section->cells, section_index(before.cell), before.block);
        edited = cells_including(edited, before.cell);
    }
    world->bounds = mark.bounds;
    world->occupied = cells_met(world->bounds);
    world_note_edit(world, edited);
    return room ? NAV_OK : NAV_ERROR_MEMORY;
}
