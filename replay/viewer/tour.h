/* What `view` is showing: one replay, or a folder's, of which one is open at a time. */
#ifndef REPLAY_VIEWER_TOUR_H
#define REPLAY_VIEWER_TOUR_H

#include "replay/format/playlist.h"
#include "replay/format/replay.h"

/* It owns all that it points to. For a lone replay, set `recording` and leave the rest zero. */
typedef struct {
    replay *recording;
    playlist stops;
    bool is_listed; /* as playlist_read has it */
    size_t at;
    char *position; /* "Spot 2 of 14, trap" */
} tour;

/* Opens the replay of that number among `stops`, or with 0 the first. Problems name `folder`. */
bool tour_start(tour *self, const char *folder, uint64_t number, problem *why);

/* Goes on or back, round the ends, to the next that opens. If none does, nothing changes. */
void tour_step(tour *self, bool forward);

void tour_close(tour *self);

#endif
