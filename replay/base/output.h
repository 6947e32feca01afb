/* The guard under every result that is written to a name of the user's choosing. A result replaces
 * nothing that this process has read, and no file but an earlier result of its own kind. */
#ifndef REPLAY_BASE_OUTPUT_H
#define REPLAY_BASE_OUTPUT_H

#include "replay/base/file.h"

#define REPLAY_MAGIC "\x89WAY\r\n\x1a\n"
#define SHARD_MAGIC "\x89WAP\r\n\x1a\n"
#define PLAYLIST_HEADING "# The spots that Wayproof found last"

/* Pictures and schematics carry it as a comment, which tells them from the user's own. */
#define OUTPUT_SIGNATURE "Written by Wayproof"

typedef enum {
    OUTPUT_REPLAY,
    OUTPUT_PNG,
    OUTPUT_GIF,
    OUTPUT_SCHEMATIC,
    OUTPUT_JUNIT,
    OUTPUT_PAGE,
    OUTPUT_SCHEMA,
    OUTPUT_PLAYLIST,
    OUTPUT_SHARD,
    /* Users edit scenarios. So these gain a first key, "written_by", with a hash of the rest, and
     * count as results only for as long as that holds. */
    OUTPUT_SHRUNK,
    OUTPUT_TRIP,
    OUTPUT_REPORTED
} output_kind;

bool output_is_earlier_result(const char *path, output_kind kind);

/* Whether the guard would let it through, for asking before the work is done. */
bool output_may_write(const char *path, output_kind kind, problem *why);

/* As file_write and draft_open, behind the guard. */
bool output_write(const char *path, output_kind kind, const text *contents, problem *why);
bool output_open(const char *path, output_kind kind, draft *self, problem *why);

/* Whether that is all that the file holds. It does not make the file an input. */
bool output_equals(const char *path, const text *contents);

#endif
