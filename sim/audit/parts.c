/* A part is a signature and the shard's number, then each tile's place and a chunk of its visits,
 * and last a chunk that says that it is whole. */
#include "sim/audit/parts.h"

#include "replay/base/map.h"
#include "replay/base/version.h"
#include "replay/format/container.h"
#include "sim/outside/arguments.h"
#include "sim/outside/binding.h"

#include <inttypes.h>
#include <stdlib.h>

enum { WORD_SIZE = 4 };
#define PART_SIZE_LIMIT ((size_t)1 << 32)

/* ---- Which audit a part is of ---------------------------------------------------------------- */

static uint64_t digest_blocks(const nav_world *world, uint64_t digest)
{
    nav_block_id blocks[NAV_SECTION_CELLS];
    for (uint32_t i = 0; i < nav_world_section_count(world); i++) {
        nav_cell origin = nav_world_section_origin(world, i);
        nav_world_read_section(world, origin, blocks);
        digest = XXH3_64bits_withSeed(&origin, sizeof origin, digest);
        digest = XXH3_64bits_withSeed(blocks, sizeof blocks, digest);
    }
    return digest;
}

static uint64_t digest_of(const planning_setup *setup)
{
    const nav_world *world = setup->sim->world;
    scenario audited = setup->source;
    scenario_agent agent = setup->agent;
    audited.agents.items = &agent;
    audited.agents.count = 1;
    text all = {0};
    text_add(&all, WAYPROOF_FULL_VERSION);
    scenario_write(&audited, NULL, &all);
    arguments_repeat_with_models(&all);
    const pathfinder *outside = pathfinder_of_graph(setup->graph);
    problem unread; /* it has been read once already */
    if (outside && outside->navmesh)
        file_read(outside->navmesh->path, PART_SIZE_LIMIT, &all, &unread);
    const nav_grid_def *grid = nav_world_grid(world);
    if (grid)
        text_append(&all, grid->cells, (size_t)grid->columns * (size_t)grid->rows);
    for (uint32_t id = 0; id < nav_world_palette_size(world); id++) {
        nav_block_def block = nav_world_block_def(world, (nav_block_id)id);
        text_printf(&all, "%s[%s]", block.name, block.state ? block.state : "");
    }
    uint64_t digest = XXH3_64bits_withSeed(all.bytes, all.size, nav_world_fingerprint(world));
    free(all.bytes);
    return digest_blocks(world, digest);
}

static char *path_of_part(const char *folder, uint64_t digest, uint64_t index)
{
    return text_format("%s/%016" PRIx64 "-%" PRIu64 ".shard", folder, digest, index + 1);
}

/* ---- Writing --------------------------------------------------------------------------------- */

struct part_writer {
    draft file;
    ZSTD_CCtx *compressor;
};

static void write_chunk(part_writer *self, chunk_kind kind, tile which, const text *contents)
{
    text bytes = {0};
    uint8_t *at =
        put_fixed(bytes_reserve(&bytes, (size_t)2 * WORD_SIZE), (uint32_t)which.x, WORD_SIZE);
    bytes_commit(&bytes, put_fixed(at, (uint32_t)which.z, WORD_SIZE));
    chunk_write(&bytes, self->compressor, (chunk){.kind = kind}, contents);
    draft_write(&self->file, bytes.bytes, bytes.size);
    free(bytes.bytes);
}

part_writer *part_create(const char *folder, const planning_setup *setup, shard_number shard,
                         char **path, problem *why)
{
    *path = path_of_part(folder, digest_of(setup), shard.index);
    draft file;
    if (!folder_make(folder, why) || !output_open(*path, OUTPUT_SHARD, &file, why))
        return NULL;
    part_writer *self = allocate(1, sizeof *self);
    *self = (part_writer){file, must(ZSTD_createCCtx())};
    uint8_t count[WORD_SIZE];
    put_fixed(count, shard.count, WORD_SIZE);
    draft_write(&self->file, SHARD_MAGIC, strlen(SHARD_MAGIC));
    draft_write(&self->file, count, sizeof count);
    return self;
}

void part_add_tile(part_writer *self, tile which, const text *visits)
{
    if (visits->size > 0)
        write_chunk(self, CHUNK_RECORDS, which, visits);
}

bool part_close(part_writer *self, bool whole, problem *why)
{
    if (whole)
        write_chunk(self, CHUNK_INDEX, (tile){0}, &(text){0});
    bool closed = draft_close(&self->file, why);
    ZSTD_freeCCtx(self->compressor);
    free(self);
    return closed;
}

/* ---- Reading --------------------------------------------------------------------------------- */

typedef struct {
    tile key;
    chunk value; /* in one of the files */
} chunk_by_tile;

struct part_set {
    string_list files; /* their contents */
    chunk_by_tile *chunks;
};

/* Gives the count of shards that it is one of, or 0 if it is not whole. */
static uint64_t index_part(part_set *self, const text *contents)
{
    cursor in = {(const uint8_t *)contents->bytes, .left = contents->size};
    const uint8_t *magic = take_bytes(&in, strlen(SHARD_MAGIC));
    if (!magic || memcmp(magic, SHARD_MAGIC, strlen(SHARD_MAGIC)) != 0)
        return 0;
    uint64_t count = take_fixed(&in, WORD_SIZE);
    for (;;) {
        tile which = {.x = (int32_t)take_fixed(&in, WORD_SIZE)};
        which.z = (int32_t)take_fixed(&in, WORD_SIZE);
        chunk found;
        if (!chunk_read(&in, &found))
            return 0;
        if (found.kind == CHUNK_INDEX)
            return count;
        hmput(self->chunks, which, found);
    }
}

/* `count` is 0 for the first, which sets it. */
static bool load_part(part_set *self, const char *path, uint64_t index, uint64_t *count,
                      problem *why)
{
    if (!path_is_plain_file(path))
        return FAIL(why,
                    "%s is missing: make it with --shard %" PRIu64
                    "/N, and the same level, options and build",
                    path, index + 1);
    text contents = {0};
    bool read = file_read(path, PART_SIZE_LIMIT, &contents, why);
    *LIST_ADD(&self->files) = contents.bytes;
    if (!read)
        return false;
    uint64_t stated = index_part(self, &contents);
    if (stated == 0)
        return FAIL(why, "%s: it is damaged, or its shard did not finish", path);
    *count = *count ? *count : stated;
    return stated == *count ||
           FAIL(why, "%s is one of %" PRIu64 " parts, and the first of %" PRIu64, path, stated,
                *count);
}

part_set *parts_load(const char *folder, const planning_setup *setup, problem *why)
{
    part_set *self = allocate(1, sizeof *self);
    uint64_t digest = digest_of(setup), count = 0;
    bool loaded = true;
    for (uint64_t index = 0; loaded && (index == 0 || index < count); index++) {
        char *path = path_of_part(folder, digest, index);
        loaded = load_part(self, path, index, &count, why);
        free(path);
    }
    if (loaded)
        return self;
    parts_free(self);
    return NULL;
}

void parts_free(part_set *self)
{
    if (!self)
        return;
    string_list_free(&self->files);
    hmfree(self->chunks);
    free(self);
}

struct part_tile {
    text visits;
    index_by_point *offsets; /* of each place's first */
};

part_tile *parts_open_tile(const part_set *self, tile which)
{
    chunk_by_tile *chunks = self ? self->chunks : NULL;
    ptrdiff_t found = chunks ? hmgeti(chunks, which) : -1;
    if (found < 0)
        return NULL;
    part_tile *opened = allocate(1, sizeof *opened);
    cursor in = chunk_unpack(&chunks[found].value, &opened->visits);
    visit each = {0};
    for (size_t count = 0, offset = 0; visit_read(&each, &in); count++) {
        if (count % PASS_COUNT == 0)
            hmput(opened->offsets, point_key(each.from.at), offset);
        offset = opened->visits.size - in.left;
    }
    free(each.edges.items);
    return opened;
}

bool part_tile_recall(part_tile *self, visit_pass pass, place from, visit *made)
{
    ptrdiff_t found = self && from.is_stance ? hmgeti(self->offsets, point_key(from.at)) : -1;
    if (found < 0)
        return false;
    cursor in = visits_in(&self->visits);
    take_bytes(&in, self->offsets[found].value);
    bool read = true;
    for (visit_pass each = 0; read && each <= pass; each++)
        read = visit_read(made, &in);
    return read;
}

void part_tile_close(part_tile *self)
{
    if (!self)
        return;
    free(self->visits.bytes);
    hmfree(self->offsets);
    free(self);
}
