#include "replay/base/file.h"

#include "replay/base/map.h"
#include "replay/base/memory.h"

#include <errno.h>
#include <fnmatch.h>
#include <libgen.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>
#include <unistd.h>

/* One set for the process, so that no reader can forget to pass its files on to the guard. */
static struct {
    XXH128_hash_t key;
    bool value;
} * inputs;

static XXH128_hash_t key_of(const struct stat *status)
{
    const uint64_t identity[] = {status->st_dev, status->st_ino};
    return XXH3_128bits(identity, sizeof identity);
}

bool file_was_read(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0 && hmgeti(inputs, key_of(&status)) >= 0;
}

bool file_read(const char *path, size_t size_limit, text *contents, problem *why)
{
    FILE *file = fopen(path, "rb");
    if (!file)
        return FAIL(why, "%s: %s", path, strerror(errno));
    struct stat status;
    if (fstat(fileno(file), &status) == 0 && S_ISREG(status.st_mode))
        hmput(inputs, key_of(&status), true);
    char block[16384];
    size_t total = 0;
    size_t size;
    do {
        size = fread(block, 1, sizeof block, file);
        text_append(contents, block, size);
        total += size;
    } while (size == sizeof block && total <= size_limit);
    int error = ferror(file) ? errno : 0;
    fclose(file);
    if (error)
        return FAIL(why, "%s: %s", path, strerror(error));
    if (total > size_limit)
        return FAIL(why, "%s: the file is over the limit of %zu bytes", path, size_limit);
    return true;
}

static bool is_stream_name(const char *path)
{
    return fnmatch("/dev/std*", path, 0) == 0 || fnmatch("/dev/fd/*", path, 0) == 0 ||
           fnmatch("/proc/*/fd/*", path, 0) == 0;
}

bool path_is_folder(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0 && S_ISDIR(status.st_mode);
}

bool path_is_plain_file(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0 && S_ISREG(status.st_mode) && !is_stream_name(path);
}

/* Where a link leads, so that the link stays. NULL for what can only be written in place: a device,
 * a pipe, a link to nothing, or another name for an open stream. */
static char *replaceable(const char *path)
{
    struct stat status;
    if (lstat(path, &status) != 0)
        return copy_text(path);
    return path_is_plain_file(path) ? realpath(path, NULL) : NULL;
}

bool draft_open(const char *path, draft_kind kind, draft *self, problem *why)
{
    *self = (draft){.name = copy_text(path), .target = replaceable(path)};
    struct stat old;
    bool replaces = self->target && stat(self->target, &old) == 0;
    if (self->target && !replaces && kind == DRAFT_IN_VIEW) {
        self->path = copy_text(self->target);
    } else if (self->target) {
        const char *slash = strrchr(self->target, '/');
        char *name =
            text_format("%.200s.%ld.part", slash ? slash + 1 : self->target, (long)getpid());
        self->path = path_beside(self->target, name);
        free(name);
    }
    self->file = fopen(self->path ? self->path : path, "wb");
    self->error = self->file ? 0 : errno;
    if (self->file && replaces)
        fchmod(fileno(self->file), old.st_mode & 0777);
    return self->file || draft_close(self, why);
}

void draft_write(draft *self, const void *bytes, size_t size)
{
    if (!self->error && size > 0 &&
        (fwrite(bytes, 1, size, self->file) != size || fflush(self->file) != 0))
        self->error = errno;
}

bool draft_close(draft *self, problem *why)
{
    if (self->file && fclose(self->file) != 0 && !self->error)
        self->error = errno;
    if (self->path && !self->error && rename(self->path, self->target) != 0)
        self->error = errno;
    if (self->path && self->error)
        remove(self->path);
    bool written = !self->error || FAIL(why, "%s: %s", self->name, strerror(self->error));
    free(self->name);
    free(self->target);
    free(self->path);
    *self = (draft){0};
    return written;
}

bool file_write(const char *path, const void *bytes, size_t size, problem *why)
{
    draft out;
    if (!draft_open(path, DRAFT_ASIDE, &out, why))
        return false;
    draft_write(&out, bytes, size);
    return draft_close(&out, why);
}

bool folder_make(const char *path, problem *why)
{
    char *parent = copy_text(path);
    for (char *slash = strchr(parent, '/'); slash; slash = strchr(slash + 1, '/')) {
        *slash = '\0';
        mkdir(parent, 0777); /* a failure that matters shows again below */
        *slash = '/';
    }
    free(parent);
    if (mkdir(path, 0777) != 0 && errno != EEXIST)
        return FAIL(why, "%s: %s", path, strerror(errno));
    struct stat status;
    if (stat(path, &status) != 0 || !S_ISDIR(status.st_mode))
        return FAIL(why, "%s: it exists and is not a folder", path);
    return true;
}

bool path_has_extension(const char *path, const char *extension)
{
    size_t length = strlen(path);
    size_t tail = strlen(extension);
    return length >= tail && strcasecmp(path + length - tail, extension) == 0;
}

size_t path_json_extension(const char *path)
{
    const char *dot = strrchr(path, '.');
    return dot && (strcasecmp(dot, ".json") == 0 || strcasecmp(dot, ".jsonc") == 0) ? strlen(dot)
                                                                                    : 0;
}

bool path_is_json_of(const char *path, const char *inner)
{
    size_t extension = path_json_extension(path), stem = strlen(path) - extension;
    size_t length = strlen(inner);
    return extension > 0 && stem >= length && strncasecmp(path + stem - length, inner, length) == 0;
}

char *path_beside(const char *file, const char *name)
{
    const char *slash = strrchr(file, '/');
    if (name[0] == '/' || !slash)
        return copy_text(name);
    return text_format("%.*s%s", (int)(slash + 1 - file), file, name);
}

/* libgen's functions may change their argument, so this gives them a copy. */
static char *part_of(const char *path, char *(*take)(char *))
{
    char *scratch = copy_text(path);
    char *part = copy_text(take(scratch));
    free(scratch);
    return part;
}

char *path_real_folder(const char *path)
{
    char *folder = part_of(path, dirname);
    char *real = realpath(folder, NULL);
    char *result;
    if (real || strcmp(folder, path) == 0) {
        result = text_format("%s/", real && real[1] ? real : "");
    } else {
        char *above = path_real_folder(folder);
        char *name = part_of(folder, basename);
        result = text_format("%s%s/", above, name);
        free(above);
        free(name);
    }
    free(real);
    free(folder);
    return result;
}
