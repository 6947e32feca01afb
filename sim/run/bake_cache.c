#include "sim/run/bake_cache.h"

#include "replay/base/file.h"
#include "replay/base/memory.h"

#include <dirent.h>
#include <fcntl.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <zstd.h>

#define EXTENSION ".bake"

enum { NAME_DIGITS = 16, BAKE_BYTE_LIMIT = 1 << 29, COMPRESSION_LEVEL = 1 };

const char *bake_cache_use_name(bake_cache_use use)
{
    static const char *const names[] = {"off", "reused", "saved", "repaired", "unsaved"};
    return names[use];
}

/* The caller frees it. NULL if the cache is off. */
static char *cache_folder(void)
{
    const char *chosen = getenv(BAKE_CACHE_VARIABLE);
    if (chosen && *chosen)
        return strcmp(chosen, "off") == 0 ? NULL : copy_text(chosen);
    const char *base = getenv("XDG_CACHE_HOME");
    if (base && *base == '/')
        return text_format("%s/wayproof", base);
    const char *home = getenv("HOME");
    return home && *home == '/' ? text_format("%s/.cache/wayproof", home) : NULL;
}

char *bake_cache_path(const nav_world *world)
{
    char *folder = cache_folder();
    char *path = folder ? text_format("%s/%0*" PRIx64 EXTENSION, folder, NAME_DIGITS,
                                      nav_world_fingerprint(world))
                        : NULL;
    free(folder);
    return path;
}

bool bake_afresh(nav_world *world, problem *why)
{
    nav_error error = nav_world_surfaces(world) ? nav_world_bake(world) : NAV_OK;
    if (error == NAV_ERROR_MEMORY)
        out_of_memory();
    if (error == NAV_OK)
        return true;
    return FAIL(why,
                "the world is too large to bake at a spacing of %g: the limits are %d columns, %d "
                "points and %d storeys; raise the profile's \"spacing\", or bake a part with "
                "\"volumes\" or --around",
                nav_world_surfaces(world)->profile.spacing, NAV_BAKE_SAMPLE_LIMIT,
                NAV_BAKE_POINT_LIMIT, NAV_BAKE_STOREY_LIMIT);
}

/* ---- Keeping the folder small ---------------------------------------------------------------- */

typedef struct {
    char *path;
    struct timespec used;
} cached_file;

static bool is_bake_name(const char *name)
{
    return strspn(name, "0123456789abcdef") == NAME_DIGITS &&
           strcmp(name + NAME_DIGITS, EXTENSION) == 0;
}

static int latest_first(const void *left, const void *right)
{
    const cached_file *a = left;
    const cached_file *b = right;
    if (a->used.tv_sec != b->used.tv_sec)
        return a->used.tv_sec > b->used.tv_sec ? -1 : 1;
    if (a->used.tv_nsec != b->used.tv_nsec)
        return a->used.tv_nsec > b->used.tv_nsec ? -1 : 1;
    return strcmp(a->path, b->path);
}

static void prune(const char *folder)
{
    DIR *listing = opendir(folder);
    if (!listing)
        return;
    LIST(cached_file) files = {0};
    struct stat status;
    for (const struct dirent *entry = readdir(listing); entry; entry = readdir(listing))
        if (is_bake_name(entry->d_name) && fstatat(dirfd(listing), entry->d_name, &status, 0) == 0)
            *LIST_ADD(&files) =
                (cached_file){text_format("%s/%s", folder, entry->d_name), status.st_mtim};
    closedir(listing);
    if (files.count > BAKE_CACHE_FILE_LIMIT)
        qsort(files.items, files.count, sizeof *files.items, latest_first);
    for (size_t i = 0; i < files.count; i++) {
        if (i >= BAKE_CACHE_FILE_LIMIT)
            remove(files.items[i].path);
        free(files.items[i].path);
    }
    free(files.items);
}

/* ---- Files ----------------------------------------------------------------------------------- */

/* A file is one zstd frame, with its checksum. */
static bool load(nav_world *world, const char *path)
{
    text packed = {0};
    problem unreadable;
    unsigned long long size = file_read(path, BAKE_BYTE_LIMIT, &packed, &unreadable)
                                  ? ZSTD_getFrameContentSize(packed.bytes, packed.size)
                                  : ZSTD_CONTENTSIZE_ERROR;
    uint8_t *bytes = size <= BAKE_BYTE_LIMIT ? reallocate(NULL, size, 1) : NULL;
    bool loaded = bytes && ZSTD_decompress(bytes, size, packed.bytes, packed.size) == size &&
                  nav_world_load_bake(world, bytes, size) == NAV_OK;
    free(bytes);
    free(packed.bytes);
    return loaded;
}

static bool save(const nav_world *world, const char *path, problem *why)
{
    size_t size = nav_world_save_bake(world, NULL, 0), room = ZSTD_compressBound(size);
    uint8_t *bytes = reallocate(NULL, size + room, 1), *packed = bytes + size;
    nav_world_save_bake(world, bytes, size);
    ZSTD_CCtx *compressor = must(ZSTD_createCCtx());
    ZSTD_CCtx_setParameter(compressor, ZSTD_c_compressionLevel, COMPRESSION_LEVEL);
    ZSTD_CCtx_setParameter(compressor, ZSTD_c_checksumFlag, 1);
    size_t packed_size = ZSTD_compress2(compressor, packed, room, bytes, size);
    ZSTD_freeCCtx(compressor);
    if (ZSTD_isError(packed_size))
        out_of_memory();

    char *folder = cache_folder();
    bool saved = folder_make(folder, why) && file_write(path, packed, packed_size, why);
    if (saved)
        prune(folder);
    free(folder);
    free(bytes);
    return saved;
}

bool bake_through_cache(nav_world *world, bool keep, bake_outcome *cache, problem *why)
{
    cache->use = BAKE_UNCACHED;
    char *path = bake_cache_path(world);
    struct stat status;
    bool exists = path && stat(path, &status) == 0 && S_ISREG(status.st_mode);
    bool baked = true;
    if (exists && load(world, path)) {
        cache->use = BAKE_REUSED;
        utimensat(AT_FDCWD, path, NULL, 0); /* marks it as used */
    } else {
        baked = bake_afresh(world, why);
        if (baked && path && (keep || exists))
            cache->use = !save(world, path, &cache->error) ? BAKE_UNSAVED
                         : exists                          ? BAKE_REPAIRED
                                                           : BAKE_SAVED;
    }
    free(path);
    return baked;
}
