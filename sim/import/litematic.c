/* Litematica schematics: any number of boxes, each with its own palette. */
#include "sim/import/formats.h"

#include <stdlib.h>

static bool read_axis(nbt region, const char *axis, int32_t *low, int32_t *side, problem *why)
{
    if (!nbt_integer(nbt_find(nbt_find(region, "Position"), axis), low) ||
        !nbt_integer(nbt_find(nbt_find(region, "Size"), axis), side))
        return FAIL(why, "damaged: a region lacks its Position or its Size");
    if (llabs(*low) > NAV_COORDINATE_LIMIT || llabs(*side) > NAV_COORDINATE_LIMIT)
        return FAIL(why, "a region's place or size is over the limit of %d", NAV_COORDINATE_LIMIT);
    /* A negative size runs back from the position. The cells still start at the low corner. */
    if (*side < 0) {
        *low += *side + 1;
        *side = -*side;
    }
    return true;
}

static bool read_extent(nbt region, nav_cell *low, nav_cell *size, problem *why)
{
    return read_axis(region, "x", &low->x, &size->x, why) &&
           read_axis(region, "y", &low->y, &size->y, why) &&
           read_axis(region, "z", &low->z, &size->z, why);
}

static bool read_region(world_builder *builder, nbt region, nav_cell lowest, problem *why)
{
    nav_cell low, size;
    if (!read_extent(region, &low, &size, why))
        return false;
    nav_cell origin = {low.x - lowest.x, low.y - lowest.y, low.z - lowest.z};
    index_packing packing = {.least_bits = 2, .straddles = true};
    nbt names, longs;
    return builder_make_volume(builder, origin, size, why) &&
           nbt_require(region, "BlockStatePalette", NBT_LIST, &names, why) &&
           nbt_require(region, "BlockStates", NBT_LONG_ARRAY, &longs, why) &&
           palette_read(builder, names, why) && palette_unpack(builder, longs, packing, why) &&
           builder_place(builder, why);
}

bool litematic_read(world_builder *builder, nbt root, problem *why)
{
    nbt regions;
    if (!nbt_require(root, "Regions", NBT_COMPOUND, &regions, why))
        return false;
    cell_range corners = {0};
    for (nbt_cursor region = nbt_entries(regions); nbt_next(&region);) {
        nav_cell low, size;
        if (!read_extent(region.value, &low, &size, why))
            return false;
        if (region.visited == 1)
            corners = (cell_range){low, low};
        cell_range_include(&corners, low);
    }
    for (nbt_cursor region = nbt_entries(regions); nbt_next(&region);)
        if (!read_region(builder, region.value, corners.min, why))
            return false;
    return true;
}
