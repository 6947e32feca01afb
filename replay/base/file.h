/* Whole files in and out. Every problem names the file. */
#ifndef REPLAY_BASE_FILE_H
#define REPLAY_BASE_FILE_H

#include "replay/base/text.h"

#include <stdio.h>

/* Appends the file to `contents`, which the caller frees whether or not this succeeds. */
bool file_read(const char *path, size_t size_limit, text *contents, problem *why);

/* Whether this process has given that file to file_read, under any of its names. */
bool file_was_read(const char *path);

/* Replaces the file in one step, so that a failure leaves the old one whole. It replaces anything,
 * so results are written through output.h or bundle.h. */
bool file_write(const char *path, const void *bytes, size_t size, problem *why);

/* The same, a part at a time. Until it is closed, what has been written is in NAME.PID.part. */
typedef struct {
    FILE *file; /* NULL unless it is open */
    char *name, *target, *path;
    int error; /* the first errno, after which nothing more is written */
} draft;

typedef enum {
    DRAFT_ASIDE,
    DRAFT_IN_VIEW /* if it replaces nothing, it has its own name from the start */
} draft_kind;

/* Only one that has opened needs closing. */
bool draft_open(const char *path, draft_kind kind, draft *self, problem *why);
void draft_write(draft *self, const void *bytes, size_t size);
bool draft_close(draft *self, problem *why);

/* Makes the folder and those above it. */
bool folder_make(const char *path, problem *why);

/* `extension` includes its dot. Letter case is ignored. */
bool path_has_extension(const char *path, const char *extension);

/* The length of the ".json" or ".jsonc" that it ends with, or 0. */
size_t path_json_extension(const char *path);

/* Whether it ends with `inner` and then one of those, as "timid.model.json" does with ".model". */
bool path_is_json_of(const char *path, const char *inner);

/* Whether it is a plain file, and not a device, a pipe or another name for an open stream. */
bool path_is_plain_file(const char *path);

bool path_is_folder(const char *path);

/* `name` as seen from the folder that holds `file`. The caller frees it. */
char *path_beside(const char *file, const char *name);

/* The folder that holds `path`, from the root, with links followed and a slash at its end. The
 * caller frees it. */
char *path_real_folder(const char *path);

#endif
