/* Sponge schematics, versions 1 to 3: a palette of texts, and a varint for each cell. */
#include "sim/import/formats.h"

#include <stdlib.h>

enum { NEWEST_VERSION = 3, UNLISTED = UINT16_MAX };

static bool read_side(nbt schematic, const char *name, int32_t *side, problem *why)
{
    nbt value = nbt_find(schematic, name);
    if (!nbt_integer(value, side))
        return FAIL(why, "damaged: it has no %s", name);
    if (value.type == NBT_SHORT)
        *side = (uint16_t)*side;
    return true;
}

bool schematic_read_size(nbt schematic, nav_cell *size, problem *why)
{
    return read_side(schematic, "Width", &size->x, why) &&
           read_side(schematic, "Height", &size->y, why) &&
           read_side(schematic, "Length", &size->z, why);
}

static bool read_palette(world_builder *builder, nbt names, problem *why)
{
    for (nbt_cursor entry = nbt_entries(names); nbt_next(&entry);) {
        int32_t index;
        if (!nbt_integer(entry.value, &index) || index < 0 || index >= PALETTE_LIMIT)
            return FAIL(why, "damaged: an index of its palette is not from 0 to %d",
                        PALETTE_LIMIT - 1);
        while (builder->palette.count <= (size_t)index)
            *LIST_ADD(&builder->palette) = UNLISTED;
        if (builder->palette.items[index] != UNLISTED)
            return FAIL(why, "damaged: two blocks of its palette have the index %d", index);
        char *written = text_format("%.*s", (int)entry.name.size, (const char *)entry.name.bytes);
        bool ok = palette_add_text(builder, written, &builder->palette.items[index], why);
        free(written);
        if (!ok)
            return false;
    }
    return true;
}

static bool read_varint(byte_span *data, uint64_t *value)
{
    *value = 0;
    for (unsigned shift = 0; shift < 32 && data->size > 0; shift += 7) {
        uint8_t byte = *data->bytes++;
        data->size--;
        *value |= (uint64_t)(byte & 0x7F) << shift;
        if (byte < 0x80)
            return true;
    }
    return false;
}

static bool read_cells(world_builder *builder, byte_span data, problem *why)
{
    const block_volume *volume = &builder->volume;
    for (size_t i = 0; i < volume->count; i++) {
        uint64_t index;
        if (!read_varint(&data, &index))
            return FAIL(why, "damaged: it has %zu of the %zu blocks that its size calls for", i,
                        volume->count);
        if (!palette_look_up(builder, index, &volume->blocks[i], why))
            return false;
        if (volume->blocks[i] == UNLISTED)
            return FAIL(why, "damaged: it uses block %d, which its palette lacks", (int)index);
    }
    return data.size == 0 ||
           FAIL(why, "damaged: it has more than the %zu blocks that its size calls for",
                volume->count);
}

bool sponge_read(world_builder *builder, nbt schematic, problem *why)
{
    int32_t version;
    if (nbt_integer(nbt_find(schematic, "Version"), &version) && version > NEWEST_VERSION)
        return FAIL(why, "unsupported: Sponge schematic version %d; 1 to %d can be read", version,
                    NEWEST_VERSION);
    /* Version 3 moved the blocks into a compound of their own. */
    nbt blocks = nbt_find(schematic, "Blocks");
    bool nested = blocks.type == NBT_COMPOUND;
    nbt holder = nested ? blocks : schematic;

    nav_cell size;
    nbt names, data;
    return schematic_read_size(schematic, &size, why) &&
           builder_make_volume(builder, (nav_cell){0}, size, why) &&
           nbt_require(holder, "Palette", NBT_COMPOUND, &names, why) &&
           nbt_require(holder, nested ? "Data" : "BlockData", NBT_BYTE_ARRAY, &data, why) &&
           read_palette(builder, names, why) && read_cells(builder, nbt_bytes(data), why) &&
           builder_place(builder, why);
}
