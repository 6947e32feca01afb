/* Files that share a name and differ in extension, saved in a folder that earlier commands may have
 * used too. Saving replaces nothing of theirs: the bundle takes the first of NAME, NAME-2, NAME-3
 * and so on under which each of its files is either missing or there already. */
#ifndef REPLAY_BASE_BUNDLE_H
#define REPLAY_BASE_BUNDLE_H

#include "replay/base/memory.h"
#include "replay/base/text.h"

typedef struct {
    const char *extension; /* with its dot */
    const text *contents;
} bundle_file;

/* Where a bundle was saved. Empty when zeroed. */
typedef struct {
    char *stem;        /* each file's path, less its extension */
    LIST(char *) made; /* the files that were not there before */
} saved_bundle;

/* Makes the folder, and writes the files in order. Any that `saved` made earlier are superseded.
 * Processes may share the folder. */
bool bundle_save(const char *folder, const char *name, const bundle_file *files, size_t count,
                 saved_bundle *saved, problem *why);

/* Leaves it zeroed, and the files where they are. */
void saved_bundle_free(saved_bundle *saved);

#endif
