/* Anvil regions of 1.18 and later. A region is 32 by 32 chunks, each a compressed NBT document
 * that lists a column of sections. One file and one chunk are in memory at a time. */
#include "sim/import/formats.h"

#include "replay/base/file.h"

#include <dirent.h>
#include <stdlib.h>
#include <string.h>

enum {
    REGION_SIDE = 32, /* chunks */
    REGION_CHUNKS = REGION_SIDE * REGION_SIDE,
    SECTOR_BYTES = 4096,
    HEADER_BYTES = 2 * SECTOR_BYTES,
    CHUNK_HEADER_BYTES = 5,
    CHUNK_BYTE_LIMIT = 1 << 24,
    REGION_BYTE_LIMIT = 1 << 29, /* of all its chunks, unpacked */
    CHUNK_COORDINATE_LIMIT = NAV_COORDINATE_LIMIT / NAV_SECTION_SIZE,
    OVERWORLD_BOTTOM = -64,
    OVERWORLD_TOP = 319
};

enum { PACKED_GZIP = 1, PACKED_ZLIB, PACKED_NOT, PACKED_LZ4, PACKED_IN_OWN_FILE = 128 };

typedef struct {
    int32_t x, z;
} chunk_position;

typedef struct {
    world_builder *builder;
    LIST(chunk_position) ungenerated;
    size_t finished_count;
    size_t region_bytes; /* unpacked so far */
    int32_t bottom, top; /* of the walls */
} save_reader;

static cell_range columns_of(chunk_position first, int32_t chunks, int32_t bottom, int32_t top)
{
    int32_t x = first.x * NAV_SECTION_SIZE, z = first.z * NAV_SECTION_SIZE;
    int32_t last = chunks * NAV_SECTION_SIZE - 1;
    return (cell_range){{x, bottom, z}, {x + last, top, z + last}};
}

static bool is_wanted(const save_reader *reader, chunk_position first, int32_t chunks)
{
    cell_range range = columns_of(first, chunks, -NAV_HEIGHT_LIMIT, NAV_HEIGHT_LIMIT);
    return builder_clip(reader->builder, &range);
}

/* ---- Chunks ---------------------------------------------------------------------------------- */

static bool unpack_section(world_builder *builder, nbt states, problem *why)
{
    if (builder->palette.count == 1) {
        for (size_t i = 0; i < builder->volume.count; i++)
            builder->volume.blocks[i] = builder->palette.items[0];
        return true;
    }
    nbt longs;
    return nbt_require(states, "data", NBT_LONG_ARRAY, &longs, why) &&
           palette_unpack(builder, longs, (index_packing){.least_bits = 4}, why);
}

static bool read_section(save_reader *reader, nbt section, chunk_position position, problem *why)
{
    nbt states = nbt_find(section, "block_states");
    if (states.type == NBT_NONE)
        return true; /* it holds only light */
    int32_t level;
    if (!nbt_integer(nbt_find(section, "Y"), &level) || level < INT8_MIN || level > INT8_MAX)
        return FAIL(why, "damaged: a section has no valid Y");
    int32_t bottom = level * NAV_SECTION_SIZE, top = bottom + NAV_SECTION_SIZE - 1;
    reader->bottom = bottom < reader->bottom ? bottom : reader->bottom;
    reader->top = top > reader->top ? top : reader->top;

    world_builder *builder = reader->builder;
    builder->volume.origin = columns_of(position, 1, bottom, top).min;
    nbt names;
    return nbt_require(states, "palette", NBT_LIST, &names, why) &&
           palette_read(builder, names, why) && unpack_section(builder, states, why) &&
           builder_place(builder, why);
}

static bool read_chunk(save_reader *reader, nbt chunk, chunk_position position, problem *why)
{
    reader->region_bytes += (size_t)(chunk.document_end - chunk.payload);
    if (reader->region_bytes > REGION_BYTE_LIMIT)
        return FAIL(why, "the region unpacks to more than the limit of %d MiB",
                    REGION_BYTE_LIMIT >> 20);
    nbt status = nbt_find(chunk, "Status"), sections;
    if (!nbt_is_string(status, "full") && !nbt_is_string(status, "minecraft:full")) {
        *LIST_ADD(&reader->ungenerated) = position;
        return true;
    }
    if (!nbt_require(chunk, "sections", NBT_LIST, &sections, why))
        return false;
    if (nbt_count(sections) > UINT8_MAX + 1)
        return FAIL(why, "damaged: it has %zu sections", nbt_count(sections));
    reader->finished_count++;
    for (nbt_cursor section = nbt_entries(sections); nbt_next(&section);)
        if (!read_section(reader, section.value, position, why))
            return false;
    return true;
}

/* ---- Regions --------------------------------------------------------------------------------- */

/* 0 if the chunk is missing. */
static uint64_t chunk_offset(byte_span region, int32_t slot)
{
    return region.size ? read_big_endian(region.bytes + (size_t)slot * 4, 3) * SECTOR_BYTES : 0;
}

static bool find_chunk(byte_span region, int32_t slot, byte_span *packed, problem *why)
{
    uint64_t offset = chunk_offset(region, slot);
    if (offset < HEADER_BYTES || offset + CHUNK_HEADER_BYTES > region.size)
        return FAIL(why, "damaged: it lies outside the file");
    uint64_t length = read_big_endian(region.bytes + offset, 4);
    uint8_t method = region.bytes[offset + 4];
    if (length == 0 || offset + 4 + length > region.size)
        return FAIL(why, "damaged: it is cut short");
    if (method & PACKED_IN_OWN_FILE)
        return FAIL(why, "unsupported: it is kept in a .mcc file of its own");
    if (method == PACKED_LZ4)
        return FAIL(why, "unsupported: LZ4; save with region-file-compression=deflate");
    if (method < PACKED_GZIP || method > PACKED_NOT)
        return FAIL(why, "unsupported: compression method %d", method);
    *packed = (byte_span){region.bytes + offset + CHUNK_HEADER_BYTES, length - 1};
    return method == PACKED_NOT || is_compressed(*packed) ||
           FAIL(why, "damaged compressed data: it has no header");
}

static bool check_is_terrain(nbt chunk, problem *why)
{
    if (nbt_find(chunk, "Level").type != NBT_NONE)
        return FAIL(why, "unsupported: it was saved before 1.18; upgrade it with Optimize World");
    return nbt_find(chunk, "Status").type == NBT_STRING ||
           FAIL(why, "unsupported: it is not terrain; use the files in the folder \"region\"");
}

static bool open_chunk(byte_span region, int32_t slot, nbt_document *chunk, problem *why)
{
    byte_span packed;
    if (!find_chunk(region, slot, &packed, why) || !nbt_open(packed, CHUNK_BYTE_LIMIT, chunk, why))
        return false;
    if (check_is_terrain(chunk->root, why))
        return true;
    nbt_close(chunk);
    return false;
}

static bool read_corner(nbt chunk, const char *name, int32_t *corner, problem *why)
{
    if (!nbt_integer(nbt_find(chunk, name), corner) || llabs(*corner) >= CHUNK_COORDINATE_LIMIT)
        return FAIL(why, "damaged: it has no valid %s", name);
    *corner -= (int32_t)((uint32_t)*corner % REGION_SIDE);
    return true;
}

/* The first chunk says where the region lies, so the file may have any name. */
static bool locate_region(byte_span region, chunk_position *corner, problem *why)
{
    for (int32_t slot = 0; slot < REGION_CHUNKS; slot++) {
        if (!chunk_offset(region, slot))
            continue;
        nbt_document chunk = {0};
        bool ok = open_chunk(region, slot, &chunk, why) &&
                  read_corner(chunk.root, "xPos", &corner->x, why) &&
                  read_corner(chunk.root, "zPos", &corner->z, why);
        nbt_close(&chunk);
        return ok || FAIL_WITHIN(why, "its first chunk");
    }
    return true;
}

static bool read_slot(save_reader *reader, byte_span region, int32_t slot, chunk_position position,
                      problem *why)
{
    if (!chunk_offset(region, slot)) {
        *LIST_ADD(&reader->ungenerated) = position;
        return true;
    }
    nbt_document chunk = {0};
    bool ok =
        open_chunk(region, slot, &chunk, why) && read_chunk(reader, chunk.root, position, why);
    nbt_close(&chunk);
    return ok || FAIL_WITHIN(why, "chunk %d,%d", position.x, position.z);
}

/* `corner` is used only if the region has no chunks. The game leaves some such files empty. */
static bool read_region(save_reader *reader, byte_span region, chunk_position corner, problem *why)
{
    if (region.size != 0 && region.size < HEADER_BYTES)
        return FAIL(why, "damaged: it is too short to be a region");
    if (!locate_region(region, &corner, why))
        return false;
    reader->region_bytes = 0;
    for (int32_t slot = 0; slot < REGION_CHUNKS; slot++) {
        chunk_position position = {corner.x + slot % REGION_SIDE, corner.z + slot / REGION_SIDE};
        if (is_wanted(reader, position, 1) && !read_slot(reader, region, slot, position, why))
            return false;
    }
    return true;
}

/* ---- Saves ----------------------------------------------------------------------------------- */

static bool fill_ungenerated(const save_reader *reader, problem *why)
{
    loaded_world *loaded = reader->builder->loaded;
    for (size_t i = 0; i < reader->ungenerated.count; i++) {
        cell_range range = columns_of(reader->ungenerated.items[i], 1, reader->bottom, reader->top);
        nav_block_id wall;
        if (!builder_clip(reader->builder, &range))
            continue;
        if (!palette_add_solid(reader->builder, WORLD_UNGENERATED_BLOCK, &wall, why) ||
            !builder_check(nav_world_fill(loaded->world, range.min, range.max, wall), why))
            return false;
        loaded->ungenerated_chunks++;
    }
    return true;
}

static save_reader save_begin(world_builder *builder)
{
    builder->volume =
        section_volume((nav_cell){0}, allocate(NAV_SECTION_CELLS, sizeof(nav_block_id)));
    return (save_reader){.builder = builder, .bottom = OVERWORLD_BOTTOM, .top = OVERWORLD_TOP};
}

static bool save_end(save_reader *reader, bool ok, problem *why)
{
    if (ok && reader->finished_count == 0 && !reader->builder->options.crop)
        ok = FAIL(why, "it has no fully generated chunk");
    if (ok) {
        builder_count_blocks(reader->builder);
        ok = fill_ungenerated(reader, why);
    }
    free(reader->ungenerated.items);
    return ok;
}

bool anvil_read_region(world_builder *builder, byte_span region, problem *why)
{
    save_reader reader = save_begin(builder);
    return save_end(&reader, read_region(&reader, region, (chunk_position){0}, why), why);
}

/* Reads ".12", and moves on. */
static bool read_name_part(const char **at, int32_t *corner)
{
    char *end;
    if (**at != '.')
        return false;
    long number = strtol(*at + 1, &end, 10);
    long limit = CHUNK_COORDINATE_LIMIT / REGION_SIDE;
    if (end == *at + 1 || number < -limit || number >= limit)
        return false;
    *corner = (int32_t)number * REGION_SIDE;
    *at = end;
    return true;
}

/* A name such as r.-1.2.mca spares opening a file that is outside the crop. */
static bool read_region_file(save_reader *reader, const char *folder, const char *name,
                             problem *why)
{
    chunk_position corner = {0};
    const char *numbers = name + 1;
    bool placed = read_name_part(&numbers, &corner.x) && read_name_part(&numbers, &corner.z);
    if (placed && !is_wanted(reader, corner, REGION_SIDE))
        return true;
    char *path = text_format("%s/%s", folder, name);
    text contents = {0};
    bool ok = file_read(path, WORLD_BYTE_LIMIT, &contents, why);
    byte_span region = {(const uint8_t *)contents.bytes, contents.size};
    ok = ok && (read_region(reader, region, corner, why) || FAIL_WITHIN(why, "%s", name));
    free(contents.bytes);
    free(path);
    return ok;
}

static int is_region_file(const struct dirent *entry)
{
    return entry->d_name[0] != '.' && path_has_extension(entry->d_name, ".mca");
}

/* The part of a save that has region files, for the caller to free; or NULL. */
static char *find_regions(const char *save)
{
    static const char *const places[] = {"", "/region", "/dimensions/minecraft/overworld/region"};
    for (size_t i = 0; i < COUNT_OF(places); i++) {
        char *path = text_format("%s%s", save, places[i]);
        struct dirent **entries = NULL;
        int count = scandir(path, &entries, is_region_file, NULL);
        for (int entry = 0; entry < count; entry++)
            free(entries[entry]);
        free(entries);
        if (count > 0)
            return path;
        free(path);
    }
    return NULL;
}

bool is_game_save(const char *path)
{
    char *regions = find_regions(path);
    bool has_regions = regions != NULL;
    free(regions);
    return has_regions;
}

static bool read_region_files(save_reader *reader, const char *folder, problem *why)
{
    struct dirent **entries = NULL;
    int count = scandir(folder, &entries, is_region_file, alphasort);
    bool ok = true;
    for (int i = 0; i < count; i++) {
        ok = ok && read_region_file(reader, folder, entries[i]->d_name, why);
        free(entries[i]);
    }
    free(entries);
    return ok;
}

bool anvil_read_folder(world_builder *builder, const char *folder, problem *why)
{
    save_reader reader = save_begin(builder);
    char *regions = find_regions(folder);
    bool ok = regions
                  ? read_region_files(&reader, regions, why)
                  : FAIL(why, "this folder has no .mca files, and no folder \"region\" that has");
    free(regions);
    return save_end(&reader, ok, why);
}
