#include "sim/import/builder.h"

#include "sim/blocks/rules.h"

#include <stdlib.h>
#include <string.h>

static int32_t lesser(int32_t a, int32_t b)
{
    return a < b ? a : b;
}

static int32_t greater(int32_t a, int32_t b)
{
    return a > b ? a : b;
}

bool cell_range_clip(cell_range *range, cell_range other)
{
    nav_cell min = {greater(range->min.x, other.min.x), greater(range->min.y, other.min.y),
                    greater(range->min.z, other.min.z)};
    nav_cell max = {lesser(range->max.x, other.max.x), lesser(range->max.y, other.max.y),
                    lesser(range->max.z, other.max.z)};
    *range = (cell_range){min, max};
    return min.x <= max.x && min.y <= max.y && min.z <= max.z;
}

void cell_range_include(cell_range *range, nav_cell cell)
{
    range->min = (nav_cell){lesser(range->min.x, cell.x), lesser(range->min.y, cell.y),
                            lesser(range->min.z, cell.z)};
    range->max = (nav_cell){greater(range->max.x, cell.x), greater(range->max.y, cell.y),
                            greater(range->max.z, cell.z)};
}

static cell_range range_of(const block_volume *volume)
{
    nav_cell origin = volume->origin, size = volume->size;
    return (cell_range){origin,
                        {origin.x + size.x - 1, origin.y + size.y - 1, origin.z + size.z - 1}};
}

block_volume section_volume(nav_cell origin, nav_block_id *blocks)
{
    nav_cell size = {NAV_SECTION_SIZE, NAV_SECTION_SIZE, NAV_SECTION_SIZE};
    return (block_volume){origin, size, NAV_SECTION_CELLS, blocks};
}

nav_block_id *volume_at(const block_volume *volume, nav_cell cell)
{
    size_t x = (size_t)(cell.x - volume->origin.x), y = (size_t)(cell.y - volume->origin.y),
           z = (size_t)(cell.z - volume->origin.z);
    return &volume->blocks[(y * (size_t)volume->size.z + z) * (size_t)volume->size.x + x];
}

nav_cell volume_cell(const block_volume *volume, size_t index)
{
    size_t width = (size_t)volume->size.x, length = (size_t)volume->size.z;
    return (nav_cell){volume->origin.x + (int32_t)(index % width),
                      volume->origin.y + (int32_t)(index / width / length),
                      volume->origin.z + (int32_t)(index / width % length)};
}

bool volume_holds(const block_volume *volume, nav_cell cell)
{
    cell_range range = {cell, cell};
    return cell_range_clip(&range, range_of(volume));
}

world_builder builder_begin(const char *name, world_options options, loaded_world *loaded)
{
    *loaded = (loaded_world){.world = must(nav_world_create_blocks(NULL))};
    rules_attach(loaded->world);
    return (world_builder){.loaded = loaded,
                           .name = name,
                           .options = options,
                           .ids_by_state = allocate(block_state_count(), sizeof(nav_block_id))};
}

void builder_end(world_builder *builder)
{
    free(builder->ids_by_state);
    free(builder->palette.items);
    free(builder->volume.blocks);
}

void builder_warn(world_builder *builder, const char *warning)
{
    text *warnings = &builder->loaded->warnings;
    text_add_printable(warnings, builder->name);
    text_add(warnings, ": warning: ");
    text_add_printable(warnings, warning);
    text_add(warnings, "\n");
}

bool builder_check(nav_error error, problem *why)
{
    if (error == NAV_ERROR_MEMORY)
        out_of_memory();
    if (error == NAV_ERROR_LIMIT)
        return FAIL(why, "the world is too large; crop it with --around or \"bounds\"");
    return error == NAV_OK || FAIL(why, "damaged: its blocks lie outside the range of coordinates");
}

bool builder_clip(const world_builder *builder, cell_range *range)
{
    return !builder->options.crop || cell_range_clip(range, *builder->options.crop);
}

static uint64_t sections_spanned(int32_t side)
{
    return ((uint64_t)side + NAV_SECTION_SIZE - 1) / NAV_SECTION_SIZE;
}

bool volume_check_size(nav_cell size, uint64_t *sections, problem *why)
{
    if (size.x < 0 || size.y < 0 || size.z < 0)
        return FAIL(why, "damaged: its size is %d by %d by %d", size.x, size.y, size.z);
    if (size.x > WORLD_SIDE_LIMIT || size.y > NAV_HEIGHT_LIMIT || size.z > WORLD_SIDE_LIMIT)
        return FAIL(why, "its size, %d by %d by %d, is over the limit of %d across or %d high",
                    size.x, size.y, size.z, WORLD_SIDE_LIMIT, NAV_HEIGHT_LIMIT);
    *sections += sections_spanned(size.x) * sections_spanned(size.y) * sections_spanned(size.z);
    if (*sections > WORLD_SECTION_LIMIT)
        return FAIL(why, "its size, %d by %d by %d, is over the limit of %d sections of 16 a side",
                    size.x, size.y, size.z, WORLD_SECTION_LIMIT);
    return true;
}

bool builder_make_volume(world_builder *builder, nav_cell origin, nav_cell size, problem *why)
{
    if (!volume_check_size(size, &builder->sections_read, why))
        return false;
    size_t count = (size_t)size.x * (size_t)size.y * (size_t)size.z;
    free(builder->volume.blocks);
    builder->volume = (block_volume){origin, size, count, allocate(count, sizeof(nav_block_id))};
    return true;
}

/* `range` lies within both the volume and the section at `origin`. */
static bool place_in_section(nav_world *world, const block_volume *volume, nav_cell origin,
                             cell_range range, problem *why)
{
    nav_block_id blocks[NAV_SECTION_CELLS];
    block_volume section = section_volume(origin, blocks);
    nav_world_read_section(world, origin, blocks);
    bool changed = false;
    for (nav_cell row = range.min; row.y <= range.max.y; row.y++) {
        for (row.z = range.min.z; row.z <= range.max.z; row.z++) {
            const nav_block_id *from = volume_at(volume, row);
            nav_block_id *to = volume_at(&section, row);
            for (int32_t x = 0; x <= range.max.x - range.min.x; x++) {
                if (from[x] != NAV_AIR) {
                    to[x] = from[x];
                    changed = true;
                }
            }
        }
    }
    if (changed && nav_world_section_count(world) > WORLD_SECTION_LIMIT)
        return builder_check(NAV_ERROR_LIMIT, why);
    return !changed || builder_check(nav_world_write_section(world, origin, blocks), why);
}

static int32_t section_start(int32_t coordinate)
{
    return coordinate - (int32_t)((uint32_t)coordinate % NAV_SECTION_SIZE);
}

bool builder_place(world_builder *builder, problem *why)
{
    const block_volume *volume = &builder->volume;
    cell_range whole = range_of(volume);
    if (volume->count == 0 || !builder_clip(builder, &whole))
        return true;
    nav_cell at;
    for (at.y = section_start(whole.min.y); at.y <= whole.max.y; at.y += NAV_SECTION_SIZE) {
        for (at.z = section_start(whole.min.z); at.z <= whole.max.z; at.z += NAV_SECTION_SIZE) {
            for (at.x = section_start(whole.min.x); at.x <= whole.max.x; at.x += NAV_SECTION_SIZE) {
                block_volume section = section_volume(at, NULL);
                cell_range part = range_of(&section);
                cell_range_clip(&part, whole);
                if (!place_in_section(builder->loaded->world, volume, at, part, why))
                    return false;
            }
        }
    }
    return true;
}

void builder_count_blocks(world_builder *builder)
{
    loaded_world *loaded = builder->loaded;
    nav_block_id blocks[NAV_SECTION_CELLS];
    for (uint32_t index = 0; index < nav_world_section_count(loaded->world); index++) {
        nav_cell origin = nav_world_section_origin(loaded->world, index);
        nav_world_read_section(loaded->world, origin, blocks);
        block_volume section = section_volume(origin, blocks);
        for (size_t i = 0; i < NAV_SECTION_CELLS; i++) {
            if (blocks[i] == NAV_AIR)
                continue;
            nav_cell cell = volume_cell(&section, i);
            if (loaded->block_count++ == 0)
                loaded->bounds = (cell_range){cell, cell};
            cell_range_include(&loaded->bounds, cell);
        }
    }
}
