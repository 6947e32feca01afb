/* MCEdit schematics, from before 1.13: a number and four bits of data for each cell. */
#include "sim/import/formats.h"
#include "sim/import/neighbours.h"

#include <stdio.h>

enum { ID_COUNT = 1 << 12 };

/* Until they are in the world's palette, cells hold states. Unknown ids follow the last state. */
static bool read_states(nbt schematic, const block_volume *volume, problem *why)
{
    byte_span ids = nbt_bytes(nbt_find(schematic, "Blocks"));
    byte_span data = nbt_bytes(nbt_find(schematic, "Data"));
    byte_span high_bits = nbt_bytes(nbt_find(schematic, "AddBlocks"));
    if (ids.size != volume->count || data.size != volume->count)
        return FAIL(why, "damaged: it has %zu blocks and %zu data values; its size calls for %zu",
                    ids.size, data.size, volume->count);
    for (size_t i = 0; i < volume->count; i++) {
        uint32_t id = ids.bytes[i];
        if (i / 2 < high_bits.size)
            id |= ((uint32_t)high_bits.bytes[i / 2] >> (i % 2 * 4) & 0xFU) << 8;
        block_state state;
        if (!block_from_legacy(id, data.bytes[i] & 0xFU, &state))
            state = block_state_count() + id;
        volume->blocks[i] = (nav_block_id)state;
    }
    return true;
}

static bool add_to_palette(world_builder *builder, const block_volume *volume, problem *why)
{
    nav_block_id unknown[ID_COUNT] = {0};
    for (nav_block_id *cell = volume->blocks; cell < volume->blocks + volume->count; cell++) {
        if (*cell < block_state_count()) {
            if (*cell != NAV_AIR && !palette_add_state(builder, *cell, cell, why))
                return false;
            continue;
        }
        uint32_t id = *cell - block_state_count();
        if (unknown[id] == NAV_AIR) {
            char name[32];
            snprintf(name, sizeof name, "legacy:%u", id);
            if (!palette_add_unknown(builder, name, &unknown[id], why))
                return false;
        }
        *cell = unknown[id];
    }
    return true;
}

bool legacy_read(world_builder *builder, nbt schematic, problem *why)
{
    nbt materials = nbt_find(schematic, "Materials");
    if (nbt_is_string(materials, "Classic") || nbt_is_string(materials, "Pocket"))
        return FAIL(why,
                    "unsupported: its blocks are numbered as in the Classic or Pocket edition");
    nav_cell size;
    if (!schematic_read_size(schematic, &size, why) ||
        !builder_make_volume(builder, (nav_cell){0}, size, why) ||
        !read_states(schematic, &builder->volume, why))
        return false;
    neighbours_complete(&builder->volume);
    return add_to_palette(builder, &builder->volume, why) && builder_place(builder, why);
}
