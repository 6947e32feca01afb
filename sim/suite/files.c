/* Finding the scenario files that a command line names. */
#include "replay/base/file.h"
#include "replay/base/map.h"
#include "sim/scenario/scenario.h"
#include "sim/suite/suite.h"

#include <ctype.h>
#include <dirent.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

/* The folders that are being listed, innermost first: a link back to one of them is a loop. */
typedef struct ancestor {
    struct stat status;
    const struct ancestor *parent;
} ancestor;

static bool is_among(const struct stat *status, const ancestor *folders)
{
    for (; folders; folders = folders->parent)
        if (folders->status.st_dev == status->st_dev && folders->status.st_ino == status->st_ino)
            return true;
    return false;
}

static int is_visible(const struct dirent *entry)
{
    return entry->d_name[0] != '.';
}

static int in_byte_order(const struct dirent **a, const struct dirent **b)
{
    return strcmp((*a)->d_name, (*b)->d_name);
}

static bool is_model(const char *path)
{
    return path_is_json_of(path, ".model");
}

static bool is_schema(const char *path)
{
    return path_is_json_of(path, ".schema");
}

static void add_path(string_list *files, const char *path, const ancestor *parent, bool with_models)
{
    ancestor folder = {.parent = parent};
    bool is_folder = stat(path, &folder.status) == 0 && S_ISDIR(folder.status.st_mode);
    if (is_folder && is_among(&folder.status, parent))
        return;
    struct dirent **entries = NULL;
    int count = is_folder ? scandir(path, &entries, is_visible, in_byte_order) : -1;
    if (count < 0 && (is_folder || !parent || path_json_extension(path)) &&
        (with_models || !is_model(path)) && !is_schema(path))
        *LIST_ADD(files) = copy_text(path);
    for (int i = 0; i < count; i++) {
        char *inner = text_format("%s%s%s", path, path_has_extension(path, "/") ? "" : "/",
                                  entries[i]->d_name);
        add_path(files, inner, &folder, with_models);
        free(inner);
        free(entries[i]);
    }
    free(entries);
}

bool suite_gather(string_list *files, char *const *paths, size_t count, bool with_models,
                  problem *why)
{
    for (size_t i = 0; i < count; i++) {
        const char *path = paths[i];
        size_t before = files->count;
        add_path(files, path, NULL, with_models);
        if (files->count == before && is_model(path))
            return FAIL(why, "there is no scenario in %s, which is a model; did you mean --model?",
                        path);
        if (files->count == before && !is_schema(path))
            return FAIL(why, "there is no scenario in %s", path);
    }
    return files->count > 0 || FAIL(why, "there is no scenario in %s", paths[0]);
}

static bool matches(const char *path, const char *part)
{
    if (strstr(path, part))
        return true;
    scenario source;
    problem why;
    bool named = scenario_read(path, &source, &why) && strstr(source.name, part);
    scenario_free(&source);
    return named;
}

void suite_filter(string_list *files, const char *part)
{
    size_t kept = 0;
    for (size_t i = 0; i < files->count; i++) {
        if (matches(files->items[i], part))
            files->items[kept++] = files->items[i];
        else
            free(files->items[i]);
    }
    files->count = kept;
}

static char *stem_of(const char *path)
{
    const char *slash = strrchr(path, '/');
    const char *name = slash ? slash + 1 : path;
    size_t extension = path_json_extension(name);
    return text_format("%.*s", (int)(strlen(name) - extension), name);
}

string_list suite_unique_stems(const string_list *files)
{
    string_list stems = {0};
    index_by_name *counts = NULL; /* some file systems take no heed of case */
    sh_new_arena(counts);
    for (size_t i = 0; i < files->count; i++) {
        char *stem = stem_of(files->items[i]), *lowered = copy_text(stem);
        for (char *letter = lowered; *letter; letter++)
            *letter = (char)tolower((unsigned char)*letter);
        size_t number = shget(counts, lowered) + 1;
        shput(counts, lowered, number);
        /* A stem that has a plus of its own is always numbered, lest it pass for a namesake. */
        *LIST_ADD(&stems) =
            number > 1 || strchr(stem, '+') ? text_format("%s+%zu", stem, number) : copy_text(stem);
        free(stem);
        free(lowered);
    }
    shfree(counts);
    return stems;
}
