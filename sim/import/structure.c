/* What a structure block saves: a list of positions, each with an index into a palette. */
#include "sim/import/formats.h"

static bool read_triple(nbt holder, const char *name, nav_cell *cell, problem *why)
{
    nbt_cursor item = nbt_entries(nbt_find(holder, name));
    return (nbt_next(&item) && nbt_integer(item.value, &cell->x) && nbt_next(&item) &&
            nbt_integer(item.value, &cell->y) && nbt_next(&item) &&
            nbt_integer(item.value, &cell->z) && !nbt_next(&item)) ||
           FAIL(why, "damaged: \"%s\" is not a list of three integers", name);
}

/* Some structures offer several palettes, of which the game picks one. */
static bool find_palette(nbt root, nbt *palette, problem *why)
{
    nbt_cursor choice = nbt_entries(nbt_find(root, "palettes"));
    if (!nbt_next(&choice))
        return nbt_require(root, "palette", NBT_LIST, palette, why);
    *palette = choice.value;
    return true;
}

static bool read_blocks(world_builder *builder, nbt blocks, problem *why)
{
    for (nbt_cursor block = nbt_entries(blocks); nbt_next(&block);) {
        nav_cell cell;
        int32_t index;
        if (!read_triple(block.value, "pos", &cell, why))
            return false;
        if (!volume_holds(&builder->volume, cell))
            return FAIL(why, "damaged: the block at %d,%d,%d is outside its size", cell.x, cell.y,
                        cell.z);
        if (!nbt_integer(nbt_find(block.value, "state"), &index))
            return FAIL(why, "damaged: the block at %d,%d,%d has no state", cell.x, cell.y, cell.z);
        if (!palette_look_up(builder, (uint32_t)index, volume_at(&builder->volume, cell), why))
            return false;
    }
    return true;
}

bool structure_read(world_builder *builder, nbt root, problem *why)
{
    nav_cell size;
    nbt names, blocks;
    return read_triple(root, "size", &size, why) &&
           builder_make_volume(builder, (nav_cell){0}, size, why) &&
           find_palette(root, &names, why) && nbt_require(root, "blocks", NBT_LIST, &blocks, why) &&
           palette_read(builder, names, why) && read_blocks(builder, blocks, why) &&
           builder_place(builder, why);
}
