/* Usage: block_counts DATA
 * Real worlds must load, with no warning, to the block counts that independent readers give. */
#include "replay/base/memory.h"
#include "sim/import/world_file.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

static const struct {
    const char *file;
    uint64_t blocks;
} worlds[] = {
    {"smallhouse.schem", 3201},  {"furniture-yard.schem", 36281},
    {"cottage-v3.schem", 627},   {"island.litematic", 73269},
    {"mansion.litematic", 7815}, {"viking-house.schematic", 2492},
    {"watchtower.nbt", 1158},    {"forest-1.19.4/r.0.0.mca", 4371676},
    {"forest-1.19.4", 4371676},
};

static bool has_count(const char *path, uint64_t expected)
{
    loaded_world loaded;
    problem why;
    if (!world_load(path, (world_options){0}, &loaded, &why)) {
        printf("FAIL  %s\n", why.text);
        return false;
    }
    bool ok = loaded.block_count == expected && loaded.warnings.size == 0;
    printf("%s  %s: %" PRIu64 " blocks of %" PRIu64 "\n%s", ok ? "ok  " : "FAIL", path,
           loaded.block_count, expected, text_string(&loaded.warnings));
    loaded_world_free(&loaded);
    return ok;
}

int main(int argc, char **argv)
{
    if (argc != 2) {
        fputs("usage: make conformance DATA=FOLDER\n", stderr);
        return 2;
    }
    bool ok = true;
    for (size_t i = 0; i < COUNT_OF(worlds); i++) {
        char *path = text_format("%s/worlds/%s", argv[1], worlds[i].file);
        ok &= has_count(path, worlds[i].blocks);
        free(path);
    }
    return ok ? 0 : 1;
}
