#include "replay/base/bundle.h"

#include "replay/base/output.h"

#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

static bool has_made(const saved_bundle *saved, const char *path)
{
    for (size_t i = 0; i < saved->made.count; i++)
        if (strcmp(saved->made.items[i], path) == 0)
            return true;
    return false;
}

static bool is_free(const char *path, const saved_bundle *earlier)
{
    struct stat status;
    return lstat(path, &status) != 0 || has_made(earlier, path);
}

static bool fits(const char *stem, const bundle_file *files, size_t count,
                 const saved_bundle *earlier)
{
    bool all_fit = true;
    for (size_t i = 0; i < count && all_fit; i++) {
        char *path = text_format("%s%s", stem, files[i].extension);
        all_fit = is_free(path, earlier) || output_equals(path, files[i].contents);
        free(path);
    }
    return all_fit;
}

static bool write_missing(const bundle_file *files, size_t count, const saved_bundle *earlier,
                          saved_bundle *now, problem *why)
{
    bool written = true;
    for (size_t i = 0; i < count && written; i++) {
        char *path = text_format("%s%s", now->stem, files[i].extension);
        if (is_free(path, earlier)) {
            written = file_write(path, files[i].contents->bytes, files[i].contents->size, why);
            *LIST_ADD(&now->made) = copy_text(path);
        }
        free(path);
    }
    return written;
}

bool bundle_save(const char *folder, const char *name, const bundle_file *files, size_t count,
                 saved_bundle *saved, problem *why)
{
    if (!folder_make(folder, why))
        return false;
    int lock = open(folder, O_RDONLY | O_CLOEXEC);
    flock(lock, LOCK_EX);
    saved_bundle now = {.stem = text_format("%s/%s", folder, name)};
    for (size_t number = 2; !fits(now.stem, files, count, saved); number++) {
        free(now.stem);
        now.stem = text_format("%s/%s-%zu", folder, name, number);
    }
    bool written = write_missing(files, count, saved, &now, why);
    for (size_t i = 0; written && i < saved->made.count; i++)
        if (!has_made(&now, saved->made.items[i]))
            remove(saved->made.items[i]);
    close(lock);
    saved_bundle_free(saved);
    *saved = now;
    return written;
}

void saved_bundle_free(saved_bundle *saved)
{
    for (size_t i = 0; i < saved->made.count; i++)
        free(saved->made.items[i]);
    free(saved->made.items);
    free(saved->stem);
    *saved = (saved_bundle){0};
}
