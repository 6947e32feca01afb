/* The replays of a folder, in the order in which the viewer goes through them. The folder may hold
 * those of earlier runs too, so the latest run leaves a list of its own there. */
#ifndef REPLAY_FORMAT_PLAYLIST_H
#define REPLAY_FORMAT_PLAYLIST_H

#include "replay/base/memory.h"
#include "replay/base/problem.h"

#include <stdint.h>

#define PLAYLIST_FILE "spots.txt"

typedef struct {
    uint32_t number; /* as in the report and on the map; from 1 */
    char *kind;      /* "trap"; may be empty */
    char *path;      /* of the replay */
} playlist_entry;

/* Empty when zeroed. */
typedef LIST(playlist_entry) playlist;

/* Copies the strings. */
void playlist_add(playlist *list, uint32_t number, const char *kind, const char *path);
void playlist_free(playlist *list);

/* Whether the guard would let it be written, for asking before the work is done. */
bool playlist_may_write(const char *folder, problem *why);

/* Each replay must be in `folder`, since only its name is kept. An empty list replaces an earlier
 * one, and otherwise makes neither a file nor the folder. */
bool playlist_write(const playlist *list, const char *folder, problem *why);

/* Adds what the folder's list names; with no list, its replays by name. `is_listed` tells which. */
bool playlist_read(const char *folder, playlist *list, bool *is_listed, problem *why);

#endif
