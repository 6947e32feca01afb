/* Writes a block world as a Sponge schematic, version 2. */
#include "sim/import/builder.h"
#include "sim/import/nbt_writer.h"

#include <stdlib.h>
#include <string.h>

/* That of 1.21.9, the last version to rename a block of the table. The game upgrades from it. */
enum { DATA_VERSION = 4554 };

/* The game has no wall for ungenerated chunks, and a barrier acts the same. */
static void write_block_text(text *out, nav_block_def def)
{
    const char *name = strcmp(def.name, WORLD_UNGENERATED_BLOCK) == 0 ? "barrier" : def.name;
    text_printf(out, "%s%s", strchr(name, ':') ? "" : "minecraft:", name);
    if (def.state && *def.state)
        text_printf(out, "[%s]", def.state);
}

static void write_palette(text *out, const nav_world *world)
{
    uint32_t count = nav_world_palette_size(world);
    nbt_put_integer(out, NBT_INT, "PaletteMax", (int32_t)count);
    nbt_put_tag(out, NBT_COMPOUND, "Palette");
    text block = {0};
    for (uint32_t id = 0; id < count; id++) {
        block.size = 0;
        write_block_text(&block, nav_world_block_def(world, (nav_block_id)id));
        nbt_put_integer(out, NBT_INT, block.bytes, (int32_t)id);
    }
    nbt_put_end(out);
    free(block.bytes);
}

static void write_varint(text *out, uint32_t value)
{
    do {
        uint8_t byte = (uint8_t)((value & 0x7F) | (value > 0x7F ? 0x80 : 0));
        text_append(out, &byte, 1);
        value >>= 7;
    } while (value);
}

static void write_schematic(text *out, const nav_world *world, const block_volume *extent)
{
    nbt_put_tag(out, NBT_COMPOUND, "Schematic");
    nbt_put_integer(out, NBT_INT, "Version", 2);
    nbt_put_integer(out, NBT_INT, "DataVersion", DATA_VERSION);
    nbt_put_integer(out, NBT_SHORT, "Width", extent->size.x);
    nbt_put_integer(out, NBT_SHORT, "Height", extent->size.y);
    nbt_put_integer(out, NBT_SHORT, "Length", extent->size.z);
    write_palette(out, world);
    text cells = {0};
    for (size_t i = 0; i < extent->count; i++)
        write_varint(&cells, nav_world_block_at(world, volume_cell(extent, i)));
    nbt_put_bytes(out, "BlockData", cells.bytes, cells.size);
    free(cells.bytes);
    nbt_put_end(out);
}

bool world_encode_schematic(const nav_world *world, text *out, problem *why)
{
    if (nav_world_kind_of(world) != NAV_WORLD_BLOCKS)
        return FAIL(why, "only a block world can be saved as a schematic");
    nav_box bounds = nav_world_bounds(world);
    nav_cell low = nav_cell_at(bounds.min), high = nav_cell_at(bounds.max);
    nav_cell size = {high.x - low.x, high.y - low.y, high.z - low.z};
    if (size.x == 0)
        size = (nav_cell){1, 1, 1}; /* editors refuse a schematic with no cells */
    uint64_t sections = 0;
    if (!volume_check_size(size, &sections, why))
        return false;

    block_volume extent = {low, size, (size_t)size.x * (size_t)size.y * (size_t)size.z, NULL};
    text plain = {0};
    write_schematic(&plain, world, &extent);
    gzip_bytes(out, plain.bytes, plain.size);
    free(plain.bytes);
    return true;
}
