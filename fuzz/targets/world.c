/* The readers of world files and query tables. Each input goes to all of them. */
#include "fuzz/targets/target.h"
#include "sim/import/compression.h"
#include "sim/import/query_table.h"
#include "sim/import/world_file.h"

#include <string.h>

enum { SECTOR_BYTES = 4096, CHUNK_SECTOR = 2, CHUNK_HEADER_BYTES = 5, UNCOMPRESSED = 3 };

static void load(const char *name, const uint8_t *bytes, size_t size, const cell_range *crop)
{
    loaded_world loaded;
    problem why;
    if (world_load_bytes(name, bytes, size, (world_options){.crop = crop}, &loaded, &why))
        loaded_world_free(&loaded);
    else
        require(strstr(why.text, name), "the problem does not name the file");
}

/* Mutation would never make a region's 8 KB of header, so the input also stands as a chunk. */
static void load_as_chunk(const uint8_t *bytes, size_t size, const cell_range *crop)
{
    size_t start = (size_t)CHUNK_SECTOR * SECTOR_BYTES, length = size + 1;
    uint8_t *region = allocate(start + CHUNK_HEADER_BYTES + size, 1);
    region[2] = CHUNK_SECTOR;
    for (size_t i = 0; i < 4; i++)
        region[start + i] = (uint8_t)(length >> (24 - 8 * i));
    region[start + 4] = UNCOMPRESSED;
    if (size > 0)
        memcpy(region + start + CHUNK_HEADER_BYTES, bytes, size);
    load("r.0.0.mca", region, start + CHUNK_HEADER_BYTES + size, crop);
    free(region);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    static const cell_range crop = {{-3, -20, 1}, {20, 40, 18}};
    const cell_range *maybe_crop = size % 2 ? &crop : NULL;
    load("input.schem", bytes, size, maybe_crop);
    load("input.map", bytes, size, maybe_crop);
    load("r.0.0.mca", bytes, size, &crop);
    load_as_chunk(bytes, size, &crop);

    query_table table;
    problem why;
    if (query_table_load_bytes("input.scen", bytes, size, &table, &why))
        free(table.items);
    return 0;
}

/* A changed byte spoils a compressed file, so most mutations work on what it holds. */
size_t LLVMFuzzerCustomMutator(uint8_t *bytes, size_t size, size_t capacity, unsigned seed)
{
    byte_span input = {bytes, size};
    problem why;
    size_t plain_size;
    uint8_t *plain =
        seed % 8 && is_compressed(input) ? inflate_bytes(input, capacity, &plain_size, &why) : NULL;
    if (plain) {
        memcpy(bytes, plain, plain_size);
        size = plain_size;
    }
    free(plain);
    return LLVMFuzzerMutate(bytes, size, capacity);
}
