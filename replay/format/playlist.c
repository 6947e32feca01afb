#include "replay/format/playlist.h"

#include "replay/base/encoding.h"
#include "replay/base/output.h"

#include <ctype.h>
#include <dirent.h>
#include <stdlib.h>
#include <string.h>

enum { SIZE_LIMIT = 1 << 26 };

void playlist_add(playlist *list, uint32_t number, const char *kind, const char *path)
{
    *LIST_ADD(list) = (playlist_entry){number, copy_text(kind), copy_text(path)};
}

void playlist_free(playlist *list)
{
    for (size_t i = 0; i < list->count; i++) {
        free(list->items[i].kind);
        free(list->items[i].path);
    }
    free(list->items);
    *list = (playlist){0};
}

/* The caller frees it. */
static char *path_within(const char *folder, const char *name)
{
    size_t length = strlen(folder);
    return text_format("%s%s%s", folder, length && folder[length - 1] == '/' ? "" : "/", name);
}

/* ---- Writing --------------------------------------------------------------------------------- */

bool playlist_may_write(const char *folder, problem *why)
{
    char *path = path_within(folder, PLAYLIST_FILE);
    bool may = output_may_write(path, OUTPUT_PLAYLIST, why);
    free(path);
    return may;
}

bool playlist_write(const playlist *list, const char *folder, problem *why)
{
    text lines = {0};
    text_add(&lines, PLAYLIST_HEADING ", the worst first. `wayproof view FOLDER` plays them.\n");
    for (size_t i = 0; i < list->count; i++) {
        const playlist_entry *each = &list->items[i];
        const char *slash = strrchr(each->path, '/');
        text_printf(&lines, "%u %s: %s\n", each->number, each->kind,
                    slash ? slash + 1 : each->path);
    }
    char *path = path_within(folder, PLAYLIST_FILE);
    bool is_needed = list->count || output_is_earlier_result(path, OUTPUT_PLAYLIST);
    bool written = !is_needed ||
                   (folder_make(folder, why) && output_write(path, OUTPUT_PLAYLIST, &lines, why));
    free(path);
    free(lines.bytes);
    return written;
}

/* ---- Reading --------------------------------------------------------------------------------- */

static bool parse_entry(char *line, const char *folder, playlist *list)
{
    char *kind, *colon = strchr(line, ':');
    unsigned long long number = strtoull(line, &kind, 10);
    if (!isdigit((unsigned char)*line) || number == 0 || number > UINT32_MAX || !colon)
        return false;
    *colon = '\0';
    const char *name = trim_spaces(colon + 1);
    if (!*name)
        return false;
    *LIST_ADD(list) =
        (playlist_entry){(uint32_t)number, copy_text(trim_spaces(kind)), path_within(folder, name)};
    return true;
}

static bool read_list(const char *path, const char *folder, playlist *list, problem *why)
{
    char *contents = text_file_read(path, SIZE_LIMIT, why), *cursor = contents, *line;
    bool is_sound = contents != NULL;
    for (size_t number = 1; is_sound && (line = text_next_line(&cursor)); number++) {
        line = trim_spaces(line);
        is_sound = !*line || *line == '#' || parse_entry(line, folder, list) ||
                   FAIL(why, "%s:%zu: expected a number, a kind and a replay, as in \"%s\"", path,
                        number, "1 trap: pit.replay");
    }
    free(contents);
    return is_sound;
}

static int is_replay(const struct dirent *entry)
{
    return entry->d_name[0] != '.' && path_has_extension(entry->d_name, ".replay");
}

static void list_by_name(const char *folder, playlist *list)
{
    struct dirent **entries = NULL;
    int count = scandir(folder, &entries, is_replay, alphasort);
    for (int i = 0; i < count; i++) {
        *LIST_ADD(list) = (playlist_entry){(uint32_t)i + 1, copy_text(""),
                                           path_within(folder, entries[i]->d_name)};
        free(entries[i]);
    }
    free(entries);
}

bool playlist_read(const char *folder, playlist *list, bool *is_listed, problem *why)
{
    char *path = path_within(folder, PLAYLIST_FILE);
    *is_listed = path_is_plain_file(path);
    bool is_sound = !*is_listed || read_list(path, folder, list, why);
    if (!*is_listed)
        list_by_name(folder, list);
    free(path);
    return is_sound;
}
